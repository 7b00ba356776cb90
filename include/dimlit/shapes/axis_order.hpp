#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/shapes/gives_shape.hpp>
#include <utility>

// A rule that only picks and renames dimensions does the same to every shape of one form. So the compiler runs it once
// for the form, on extents that count 0, 1, 2, ..., and the result says where each axis came from. That is kept in
// front of the door, whose instantiations are one set for each shape. Every other call goes on to the door.

namespace dimlit::detail {
template <class Rule, class Layout, class Names>
struct traced_order {
  static constexpr description value = [] {
    std::int64_t positions[max_rank];
    shape_ref shape = access::pattern<Layout>();
    for (std::size_t axis = 0; axis != shape.rank; ++axis) positions[axis] = static_cast<std::int64_t>(axis);
    shape.extents = positions;
    shape.is_layout = false;
    description found{};
    name_buffer names;
    shape_builder out = names.builder(found.extents);
    typename Rule::extra none;
    if (evaluate_on_integers<Rule, shape_ref, lowered<Names>>(out, none, {}, shape, argument<Names>::get()))
      found.take(out);
    return found;
  }();
};

#if defined(DIMLIT_DETAIL_REPRINTS_SOURCE)
template <std::size_t Size>
[[nodiscard]] constexpr std::int64_t nth(std::size_t index, const std::int64_t (&all)[Size]) noexcept {
  return all[index];
}
#endif

/// Ignores an argument, such as the names of a permutation that is already in the type.
struct unread {
  DIMLIT_DETAIL_INLINE constexpr unread(const auto&... /*anything*/) noexcept {}
};

/// For shapes of the form `Old`. Each axis of the `New` form takes the old one that `From` says.
template <class Old, class New, std::size_t... From>
struct by_order {
#if defined(DIMLIT_DETAIL_REPRINTS_SOURCE)
  // nvcc would print the other spelling without the dots after `Extents`.
  template <std::int64_t... Extents>
  using shape = basic_shape<New, detail::nth<sizeof...(Extents) + 1>(From, {Extents...})...>;
#else
  template <std::int64_t... Extents>
  using shape = basic_shape<New, plain_array<std::int64_t, Old::rank() + 1>{Extents...}.at[From]...>;
#endif

  template <std::int64_t... Extents>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto run(
      run_tag /*tag*/, [[maybe_unused]] const basic_shape<Old, Extents...>& from, unread /*names*/) noexcept {
    if constexpr (New::rank_dynamic() == 0) {
      return shape<Extents...>{};
    } else {
      return DIMLIT_DETAIL_BIT_CAST(stored(from), shape<Extents...>);
    }
  }

  static constexpr auto try_run(const auto& from, unread names) noexcept { return result{run({}, from, names)}; }

 private:
  DIMLIT_DETAIL_INLINE static constexpr auto stored(const Old& from) noexcept {
    return shape_maker::reorder<Old, New, From...>(from);
  }
};

/// These mirror the functions of door.hpp.
template <class Rule, class Names>
struct by_door {
  template <class S>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto run(run_tag /*tag*/, const S& from, const Names& names) {
    return call<Rule, S, Names>::run(from, names);
  }

  template <class S>
  static void run(typename call<Rule, S, Names>::refused_type, const S&, const Names&);

  template <class S>
  static constexpr auto try_run(const S& from, const Names& names) {
    return call<Rule, S, Names>::try_run(from, names);
  }
};

template <class Rule, class Names, class Order, class Index, class Layout, bool... IsDynamic, std::size_t... Axis>
DIMLIT_DETAIL_HOST_DEVICE auto choose_reordering(bases::form<Index, Layout, IsDynamic...>* /*old*/,
                                                 std::index_sequence<Axis...> /*axes*/) {
  if constexpr (Order::value.is_valid) {
    [[maybe_unused]] constexpr bool is_dynamic[] = {IsDynamic..., false};
    using form =
        bases::form<Index, typename described<Order, Index>::layout, is_dynamic[Order::value.extents[Axis]]...>;
    return by_order<bases::form<Index, Layout, IsDynamic...>, form,
                    static_cast<std::size_t>(Order::value.extents[Axis])...>{};
  } else {
    return by_door<Rule, Names>{};
  }
}

template <class Rule, class Form, class Names>
struct reordering_of : by_door<Rule, Names> {};

template <class Rule, typed Form, class Names>
  requires((kind_of<Names> & ~kind::layout) == 0 && argument<Names>::is_typed)
struct reordering_of<Rule, Form*, Names>
    : decltype(detail::choose_reordering<Rule, Names, traced_order<Rule, typename Form::layout_type, Names>>(
          static_cast<Form*>(nullptr),
          std::make_index_sequence<traced_order<Rule, typename Form::layout_type, Names>::value.rank>{})) {};

template <class Form, std::int64_t... Extents>
DIMLIT_DETAIL_HOST_DEVICE Form* form_of(const basic_shape<Form, Extents...>* shape);
DIMLIT_DETAIL_HOST_DEVICE void* form_of(const void* other);

/// Has `run` and `try_run` for a rule that takes a shape and one more argument, and only carries dimensions over.
template <class Rule, class S, class Names>
using reordering = reordering_of<Rule, decltype(detail::form_of(static_cast<S*>(nullptr))), Names>;
}  // namespace dimlit::detail
