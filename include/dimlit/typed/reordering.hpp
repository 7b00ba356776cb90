#pragma once
#include <cstddef>
#include <dimlit/runtime/engine/evaluate.hpp>
#include <dimlit/typed/arguments.hpp>
#include <dimlit/typed/description.hpp>

// A rule that only reorders needs running once a layout, not once a shape: given extents that count 0, 1, 2, ..., its
// result says where each axis came from.
namespace dimlit::detail {
[[nodiscard]] constexpr shape_ref with_positions(shape_ref layout, std::int64_t (&positions)[max_rank]) noexcept {
  for (std::size_t axis = 0; axis < layout.rank; ++axis) positions[axis] = static_cast<std::int64_t>(axis);
  layout.extents = positions;
  return layout;
}

template <class Rule, class Names>
[[nodiscard]] constexpr bool find_order(shape_builder& out, error& failure, const shape_ref& layout,
                                        const Names& names) {
  std::int64_t positions[max_rank];
  return evaluate<Rule>(out, failure, {}, with_positions(layout, positions), names);
}

#if defined(__NVCC__)
template <std::size_t Size>
[[nodiscard]] constexpr std::int64_t nth(std::size_t index, const std::int64_t (&all)[Size]) noexcept {
  return all[index];
}
#endif

/// What becomes of the shapes of one form: their new `Form`, and for each of its axes the old one that it takes.
/// `Spelling` holds the old extents. `KeepsBytes` says that the old and the new shape store the same one `?`.
template <class Form, class Spelling, bool KeepsBytes, std::size_t... From>
struct order {
  static constexpr bool exists = true;
  static constexpr bool keeps_bytes = KeepsBytes;

#if defined(__NVCC__)
  // It would print the other form for the host compiler without the dots after `Extents`.
  template <std::int64_t... Extents>
  using shape = basic_shape<Form, detail::nth<sizeof...(Extents) + 1>(From, {Extents...})...>;
#else
  template <std::int64_t... Extents>
  using shape = basic_shape<Form, Spelling{Extents...}.at[From]...>;
#endif

  template <class Old, std::int64_t... Extents>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto apply(const basic_shape<Old, Extents...>& from) noexcept {
    [[maybe_unused]] const auto all = from.template detail_all<typename Form::index_type>(Extents...);
    const typename Form::index_type picked[] = {all.at[From]..., 0};
    return trusted<shape<Extents...>>(picked);
  }
};

struct no_order {
  static constexpr bool exists = false;
  static constexpr bool keeps_bytes = false;
};

/// Spares the compiler the full engine and its messages, if `quick_context` can do the job.
template <class Rule, class Layout, class Names>
[[nodiscard]] constexpr description find_order_quickly() noexcept {
  description found{};
  if constexpr (quick_rule<Rule>) {
    std::int64_t positions[max_rank];
    const shape_ref layout = with_positions(Layout::detail_names(), positions);
    const auto given = argument<Names>::get();
    const lowered<Names> names = given;
    name_key keys[max_rank];
    quick_context<true, true> context{{found.extents, keys, nullptr, max_rank}};
    if (layout.has_words || is_flagged<&shape_ref::has_words>(names)) return found;
    Rule::apply(context, layout, names);
    if (context.succeeded()) found.settle(context.built());
  }
  return found;
}

template <class Rule, class Layout, class Names>
struct quick_reordering {
  static constexpr description value = find_order_quickly<Rule, Layout, Names>();
};

template <class Rule, class Layout, class Names, bool = quick_reordering<Rule, Layout, Names>::value.is_valid>
struct reordering : quick_reordering<Rule, Layout, Names> {};

template <class Rule, class Layout, class Names>
struct reordering<Rule, Layout, Names, false> {
  struct outcome : description {
    error failure{errc::invalid_argument};
  };

  static constexpr outcome value = [] {
    outcome found{};
    name_key keys[max_rank];
    name_word words[max_rank];
    shape_builder out{found.extents, keys, words, max_rank};
    if (find_order<Rule, lowered<Names>>(out, found.failure, Layout::detail_names(), argument<Names>::get()))
      found.settle(out);
    return found;
  }();

  static constexpr verdict failure() { return value.failure; }
};

template <class Found, class Index, class Layout, bool... Open, std::size_t... Axis>
DIMLIT_DETAIL_HOST_DEVICE auto to_order(bases::form<Index, Layout, Open...>* /*old*/,
                                        std::index_sequence<Axis...> /*axes*/) {
  if constexpr (Found::value.is_valid) {
    [[maybe_unused]] constexpr bool is_open[] = {Open..., false};
    using form = bases::form<Index, typename described<Found, Index>::layout, is_open[Found::value.extents[Axis]]...>;
    return order<form, plain_array<std::int64_t, sizeof...(Open) + 1>,
                 (Open + ... + 0) == 1 && form::rank_dynamic() == 1,
                 static_cast<std::size_t>(Found::value.extents[Axis])...>{};
  } else {
    return no_order{};
  }
}

/// The `order` that a rule gives shapes of a form, or `no_order` if it fails or they are not typed.
template <class Rule, class Form, auto Text>
struct order_for {
  using found = reordering<Rule, typename Form::layout_type, constant<Text>>;
  using type =
      decltype(detail::to_order<found>(static_cast<Form*>(nullptr), std::make_index_sequence<found::value.rank>{}));
};

template <class Rule, auto Text>
struct order_for<Rule, void, Text> {
  using type = no_order;
};
}  // namespace dimlit::detail
