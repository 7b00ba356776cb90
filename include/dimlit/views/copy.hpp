#pragma once
#include <cstddef>
#include <dimlit/engine/checks.hpp>
#include <dimlit/engine/door.hpp>
#include <dimlit/mappings/results/gives_submapping.hpp>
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
    nested_copy<source::table::count + target::table::count, likely> loops{
        source::lower(from.mapping()), target::lower(to.mapping()), order::value.source};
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

/// Calls `visit` with each element's numbers in two shapes that match, counting with the first dimension fastest.
template <class Visit>
constexpr void for_each_matched(const shape_ref& source, const shape_ref& target, const Visit& visit) {
  const matching order = match_layouts<Visit>(source, target);
  std::int64_t weights[max_rank + 1] = {1};
  for (std::size_t axis = 0; axis != target.rank; ++axis) weights[axis + 1] = weights[axis] * target.extents[axis];
  for (std::int64_t i = 0; i != weights[target.rank]; ++i) {
    std::int64_t place = 0;
    std::int64_t rest = i;
    for (std::size_t axis = 0; axis != source.rank; ++axis)
      place += take_digit(rest, source.extents[axis]) * weights[order.source[axis]];
    visit(i, place);
  }
}

/// `copy_elements`, if either is a `dyn_view`.
template <class From, class To>
constexpr void copy_elements(const From& from, const To& to) {
  const auto source = argument<From>::lower(from);
  const auto target = argument<To>::lower(to);
  static_assert(own_mapping<typename From::mapping_type> && own_mapping<typename To::mapping_type>,
                "dimlit: to copy between a dyn_view and a mapping of your own, cast the dyn_view first");
  if (to.size() == 0) return;
  if constexpr (has_pointer<From> && has_pointer<To>) {
    const matching order = match_layouts<From>(source, target);
    if (nested_copy<2 * max_rank, 0b11100> loops{source, target, order.source}; loops.is_possible())
      return loops.run(detail::data_at_origin(from), detail::data_at_origin(to));
  }
  for_each_matched(source, target, [&](std::int64_t i, std::int64_t place) {
    to.data()[to.mapping().flat(place)] = from.data()[from.mapping().flat(i)];
  });
}

/// Whether the types leave room for two shapes to match.
template <class From, class To>
concept may_match = !typed<From> || !typed<To> || plan<copy_rule, From, To>::value.is_valid;

/// Whether an axis has a static extent of 1, and no name that the other side has.
[[nodiscard]] constexpr bool is_lone_one(const shape_ref& shape, std::size_t axis, const shape_ref& other) noexcept {
  return shape.extents[axis] == 1 && (!shape.name(axis) || other.find(shape.name(axis)) == not_found);
}

template <class Other>
struct without_lone_ones_rule : gives_submapping {
  static constexpr const char* name = "copy";
  static constexpr bool only_cuts = true;

  static constexpr void apply(auto& context, auto& out, const mapping_ref& mapping, const auto& modes) noexcept {
    for (std::size_t axis = 0; axis != mapping.rank; ++axis) {
      if (is_lone_one(mapping, axis, access::pattern<Other>())) continue;
      context.carry(mapping, axis);
      out.push_axis(modes, axis);
    }
  }
};

template <class View>
using shape_type_of = typename std::remove_reference_t<View>::shape_type;

/// One side of a copy, as a view. Shapes that cannot match as they are lose their lone extents of 1.
template <class Other, bool MovesVectors, class View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr decltype(auto) copied_side(View& v) noexcept {
  if constexpr (may_match<shape_type_of<View>, shape_type_of<Other>> || foreign_mapping<typename View::mapping_type>) {
    return detail::operand<MovesVectors>(v);
  } else {
    return detail::run<without_lone_ones_rule<shape_type_of<Other>>>({}, detail::operand<MovesVectors>(v));
  }
}

/// See vector_copy.hpp.
template <class From, class To>
struct vector_copy;

/// Only vectors.hpp and edges.hpp make a view for which this holds.
template <class View>
concept needs_vector_copy = of_kind<View, kind::composite_view> ||
                            elements<typename std::remove_reference_t<View>::detail_elements>::alignment != 0 ||
                            (owns_elements<View> && has_promises<std::remove_cvref_t<View>>);

template <class From, class To, class... Mover>
concept moves_vectors = needs_vector_copy<From> || needs_vector_copy<To> || sizeof...(Mover) != 0;

template <class T>
concept is_fill = requires { typename std::remove_reference_t<T>::detail_fill_tag; };

template <bool MovesVectors, class From, class To>
DIMLIT_DETAIL_INLINE constexpr void copy_matched(const From& from, const To& to, auto&... mover) {
  if constexpr (MovesVectors) {
    vector_copy<From, To>::run(from, to, mover...);
  } else {
    detail::copy_elements(from, to);
  }
}

inline constexpr kinds copied_kinds = kind::view | kind::composite_view;

template <class From, class To>
concept assigns_elements = requires(From& from, To& to) { to.data()[0] = from.data()[0]; };

/// A function that moves vectors does the assigning.
template <class From, class To, class... Mover>
concept can_copy = (assigns_elements<From, To> || (sizeof...(Mover) != 0 && !(is_fill<Mover> || ...))) &&
                   (sizeof...(Mover) == 0 || is_defined<vector_copy<From, To>>);

template <class From, class To>
constexpr error explain_copy() {
  return {errc::invalid_argument,
          std::is_const_v<std::remove_reference_t<decltype(std::declval<To&>().data()[0])>>
              ? "copy: the target's elements are const; the source comes first, and the target second"
          : assigns_elements<From, To> ? "copy: a third argument needs <dimlit/vectors.hpp> or <dimlit/edges.hpp>"
                                       : "copy: the source's elements cannot be assigned to the target's"};
}
}  // namespace detail

/// Copies elements between views of any layouts, matching dimensions by name. The views must not overlap. A third
/// argument is a `fill`, or a function that moves each vector.
template <detail::any_operand From, detail::any_operand To, class... Mover>
  requires(sizeof...(Mover) <= 1)
DIMLIT_DETAIL_INLINE constexpr void copy([[maybe_unused]] From&& from, [[maybe_unused]] To&& to,
                                         [[maybe_unused]] Mover&&... mover) {
  if constexpr (!detail::of_kind<From, detail::copied_kinds> || !detail::of_kind<To, detail::copied_kinds>) {
    refuse(detail::wrong_operand<"copy", detail::copied_kinds, From, To>);
  } else if constexpr (!detail::can_copy<From, To, Mover...>) {
    refuse(detail::mistake<detail::explain_copy<From, To>>);
  } else {
    constexpr bool moves_vectors = detail::moves_vectors<From, To, Mover...>;
    const auto& source = detail::copied_side<To, moves_vectors>(from);
    const auto& target = detail::copied_side<From, moves_vectors>(to);
    [[maybe_unused]] auto checked = detail::run<detail::copy_rule>({}, source.shape(), target.shape());
    if constexpr (!detail::is_placeholder<decltype(checked)>)
      detail::copy_matched<moves_vectors>(source, target, mover...);
  }
}

/// `copy`, returning its error in place of raising it.
template <detail::any_operand From, detail::any_operand To, class... Mover>
  requires(sizeof...(Mover) <= 1)
constexpr result<void> try_copy([[maybe_unused]] From&& from, [[maybe_unused]] To&& to,
                                [[maybe_unused]] Mover&&... mover) {
  if constexpr (!detail::of_kind<From, detail::copied_kinds> || !detail::of_kind<To, detail::copied_kinds>) {
    refuse(detail::wrong_operand<"copy", detail::copied_kinds, From, To>);
  } else if constexpr (!detail::can_copy<From, To, Mover...>) {
    refuse(detail::mistake<detail::explain_copy<From, To>>);
  } else {
    constexpr bool moves_vectors = detail::moves_vectors<From, To, Mover...>;
    const auto& source = detail::copied_side<To, moves_vectors>(from);
    const auto& target = detail::copied_side<From, moves_vectors>(to);
    const auto checked = detail::try_run<detail::copy_rule>(source.shape(), target.shape());
    if (!checked) return checked.error();
    if constexpr (detail::may_match<decltype(source.shape()), decltype(target.shape())>) {
      detail::copy_matched<moves_vectors>(source, target, mover...);
    }
  }
  return {};
}
}  // namespace dimlit
