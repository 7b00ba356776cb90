#pragma once
#include <cstddef>
#include <dimlit/engine/checks.hpp>
#include <dimlit/engine/door.hpp>
#include <dimlit/views/for_each_index.hpp>
#include <dimlit/views/nested_copy.hpp>
#include <dimlit/views/view.hpp>

namespace dimlit {
namespace detail {
struct copy_rule : gives_nothing {
  static constexpr const char* name = "copy";

  static constexpr void apply(auto& context, const shape_ref& from, const shape_ref& to) noexcept {
    if (!same_rank(context, from, to)) return;
    const matching order = match_layouts<deferred<void, decltype(context)>>(from, to);
    if (order.failed()) {
      context.fail(order.failure.code()) << text_ref{order.failure.message()};
      return;
    }
    for (std::size_t axis = 0; axis < from.rank; ++axis)
      same_extent(context, context.at(from, axis), context.at(to, order.source[axis]));
  }
};

template <class View>
concept has_plain_strides =
    own_mapping<typename View::mapping_type> && mapping_access<typename View::mapping_type>::is_strided;

/// Up to this many elements, a static shape is copied with no loop, so that an array can stay in registers.
inline constexpr std::int64_t max_unrolled = 64;

template <class S>
concept is_small = std::is_empty_v<S> && S{}.size() <= max_unrolled;

template <class S, class From, class To, std::size_t... Axis, int... Place>
DIMLIT_DETAIL_INLINE constexpr void copy_unrolled([[maybe_unused]] const From& from, [[maybe_unused]] const To& to,
                                                  std::index_sequence<Axis...> /*axes*/,
                                                  std::integer_sequence<int, Place...> /*places*/) {
  using index_type = typename S::index_type;
  [[maybe_unused]] const auto copy_one = [&]([[maybe_unused]] int place) DIMLIT_DETAIL_INLINE_LAMBDA {
    const basic_index<index_type, typename S::layout_type> index{
        {},
        {static_cast<index_type>(place /
                                 value_of<larger<std::int64_t>(mode_table<S, packed_modes>::value.at[Axis].stride, 1)> %
                                 value_of<larger<std::int64_t>(S::static_extent(Axis), 1)>)...}};
    to(index) = from(index);
  };
  (copy_one(Place), ...);
}

template <class Form, std::int64_t... Extents>
[[nodiscard]] constexpr likely_extents short_extents(basic_shape<Form, Extents...>* /*type*/) noexcept {
  return ((vectorises_loops && Extents >= 2 && Extents <= 4 ? 1U << (Extents & 7) : 0U) | ... | 0U);
}

template <class From, class To, std::size_t... Axis>
constexpr void copy_in_loops(const From& from, const To& to, std::index_sequence<Axis...> /*axes*/) {
  using order =
      indexing<typename From::shape_type, basic_index<typename To::index_type, typename To::shape_type::layout_type>>;
  constexpr likely_extents likely = short_extents(static_cast<typename From::shape_type*>(nullptr)) |
                                    short_extents(static_cast<typename To::shape_type*>(nullptr));
  if (to.size() == 0) return;
  if constexpr (has_plain_strides<From> && has_plain_strides<To>) {
    copy_loop loops[sizeof...(Axis) + 2] = {
        {static_cast<std::ptrdiff_t>(from.shape().template get<Axis>()),
         static_cast<std::ptrdiff_t>(from.mapping().strides()[Axis]),
         static_cast<std::ptrdiff_t>(to.mapping().strides()[value_of<order::value.source[Axis]>])}...};
    strided_copy<likely>(detail::data_at_origin(from), detail::data_at_origin(to), loops, sizeof...(Axis));
  } else {
    using source = mapping_access<typename From::mapping_type>;
    using target = mapping_access<typename To::mapping_type>;
    nested_copy<source::table::count + target::table::count, likely> loops{source::lower(from.mapping()),
                                                                           target::lower(to.mapping()), order::value};
    if (loops.is_possible()) return loops.run(detail::data_at_origin(from), detail::data_at_origin(to));
    dimlit::for_each_index(to.shape(), [&](const auto& index) { to(index) = from(index); });
  }
}

/// For views whose shapes match.
template <any_view From, any_view To>
DIMLIT_DETAIL_INLINE constexpr void copy_elements(const From& from, const To& to) {
  using axes = std::make_index_sequence<To::rank()>;
  if constexpr (is_small<typename To::shape_type> || is_small<typename From::shape_type>) {
    using unrolled = typename type_if<is_small<typename To::shape_type>, To, From>::shape_type;
    copy_unrolled<unrolled>(from, to, axes{}, std::make_integer_sequence<int, static_cast<int>(unrolled{}.size())>{});
  } else if constexpr (is_device_pass || !own_mapping<typename From::mapping_type> ||
                       !own_mapping<typename To::mapping_type> || !has_pointer<From> || !has_pointer<To>) {
    // A device thread has no cache of its own to plan for, and sorting the loops would take a stack.
    dimlit::for_each_index(to.shape(), [&](const auto& index) { to(index) = from(index); });
  } else {
    copy_in_loops(from, to, axes{});
  }
}

/// The same, if either is a `dyn_view`.
template <class From, class To>
constexpr void copy_elements(const From& from, const To& to) {
  const auto source = argument<From>::lower(from);
  const auto target = argument<To>::lower(to);
  static_assert(own_mapping<typename From::mapping_type> && own_mapping<typename To::mapping_type>,
                "dimlit: to copy between a dyn_view and a mapping of your own, cast the dyn_view first");
  if (to.size() == 0) return;
  const matching order = match_layouts<From>(source, target);
  if constexpr (has_pointer<From> && has_pointer<To>) {
    if (nested_copy<2 * max_rank, 0b11100> loops{source, target, order}; loops.is_possible())
      return loops.run(detail::data_at_origin(from), detail::data_at_origin(to));
  }
  std::int64_t weights[max_rank + 1] = {1};
  for (std::size_t axis = 0; axis != target.rank; ++axis) weights[axis + 1] = weights[axis] * target.extents[axis];
  for (std::int64_t i = 0; i != weights[target.rank]; ++i) {
    std::int64_t place = 0;
    std::int64_t rest = i;
    for (std::size_t axis = 0; axis != source.rank; ++axis)
      place += take_digit(rest, source.extents[axis]) * weights[order.source[axis]];
    to.data()[to.mapping().flat(place)] = from.data()[from.mapping().flat(i)];
  }
}

template <class From, class To>
concept assigns_elements = requires(From& from, To& to) { to.data()[0] = from.data()[0]; };

template <class From, class To>
constexpr error explain_unassignable() {
  return {errc::invalid_argument,
          std::is_const_v<std::remove_reference_t<decltype(std::declval<To&>().data()[0])>>
              ? "copy: the target's elements are const; the source comes first, and the target second"
              : "copy: the source's elements cannot be assigned to the target's"};
}

/// Whether the types leave room for two shapes to match.
template <class From, class To>
concept may_match = !typed<From> || !typed<To> || plan<copy_rule, From, To>::value.is_valid;
}  // namespace detail

/// Copies elements between views of any layouts, matching dimensions by name. The views must not overlap.
template <detail::any_operand From, detail::any_operand To>
DIMLIT_DETAIL_INLINE constexpr void copy([[maybe_unused]] From&& from, [[maybe_unused]] To&& to) {
  if constexpr (!detail::view_like<From> || !detail::view_like<To>) {
    refuse(detail::wrong_operand<"copy", detail::kind::view, From, To>);
  } else if constexpr (!detail::assigns_elements<From, To>) {
    refuse(detail::mistake<detail::explain_unassignable<From, To>>);
  } else {
    [[maybe_unused]] auto checked = detail::run<detail::copy_rule>({}, from.shape(), to.shape());
    if constexpr (!detail::is_placeholder<decltype(checked)>)
      detail::copy_elements(detail::operand(from), detail::operand(to));
  }
}

/// `copy`, returning its error in place of raising it.
template <detail::any_operand From, detail::any_operand To>
constexpr result<void> try_copy([[maybe_unused]] From&& from, [[maybe_unused]] To&& to) {
  if constexpr (!detail::view_like<From> || !detail::view_like<To>) {
    refuse(detail::wrong_operand<"copy", detail::kind::view, From, To>);
  } else if constexpr (!detail::assigns_elements<From, To>) {
    refuse(detail::mistake<detail::explain_unassignable<From, To>>);
  } else {
    const auto checked = detail::try_run<detail::copy_rule>(from.shape(), to.shape());
    if (!checked) return checked.error();
    if constexpr (detail::may_match<decltype(from.shape()), decltype(to.shape())>) {
      detail::copy_elements(detail::operand(from), detail::operand(to));
    }
  }
  return {};
}
}  // namespace dimlit
