#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/results/gives_submapping.hpp>
#include <dimlit/support/arithmetic.hpp>
#include <dimlit/views/composite/masking.hpp>
#include <dimlit/views/vectors/aligned.hpp>

// The same bytes as elements of another size. Each old element is cut into `Cuts` pieces, and `Joins` pieces make a new
// one. The handle stays where it is, so it is the mapping that counts in the new size.
namespace dimlit {
namespace detail {
/// An edge that does not change along the axis keeps its offsets. One that does counts pieces, as the memory does.
template <std::int64_t Cuts, std::int64_t Joins, bool IsEdge>
struct recast_mapping_rule : gives_dimensions_and_modes<max_modes> {
  static constexpr const char* name = "recast";
  static constexpr kinds takes = kind::mapping;
  static constexpr bool runs_on_integers = false;
  static constexpr bool checks_strides = true;

  template <class First, class... Rest>
  using untyped = type_if<all_typed<First, Rest...>, First, basic_dyn_mapping<max_mapping_modes>>;

  template <class Rule, class Number>
  static constexpr extra_of<Rule, Number> evaluate(rule_context<Number>& context, const mapping_ref& source,
                                                   const axis_ref& along, const input_number& past,
                                                   std::int64_t alignment) {
    const mode_list<Number> modes{context, source};
    mode_list<Number> out{context};
    const std::size_t axis = context.find(source, along);
    if (!context.failed()) apply(out, modes, source, axis);
    check_address(context, past, alignment);
    return describe_modes(out, context.result().extents);
  }

 private:
  template <class Number>
  static constexpr void apply(mode_list<Number>& out, const mode_list<Number>& modes, const mapping_ref& source,
                              std::size_t axis) noexcept {
    rule_context<Number>& context = out.context;
    const dimension<Number> whole = context.at(source, axis);
    const Number pieces = context.multiply(whole.extent, Cuts);
    if (!context.divides(pieces, Joins)) {
      context.fail(errc::not_divisible) << whole << " is not divisible by " << Joins
                                        << ", the old elements in a new one";
    }
    append_with(context, source, axis, context.divide_down(pieces, Joins));
    context.check_size();
    if (context.failed()) return;

    bool is_level = IsEdge;
    for (std::size_t place = modes.axes[axis].first; place <= modes.axes[axis].last; ++place)
      is_level = is_level && modes.modes[place].stride.is(0);
    for (std::size_t other = 0; other != modes.rank; ++other) {
      if (is_level && other == axis) {
        out.push(context.result_extent(axis), 0);
      } else if (other == axis) {
        push_recast(out, modes, axis);
      } else {
        out.extend(modes, other);
        for (std::size_t place = out.current.first; place != out.count && !is_level; ++place)
          rescale(out.modes[place], modes);
      }
      out.close();
    }
    out.origin = is_level ? modes.origin : rescaled(modes.origin, IsEdge ? passes_through(modes) : 1, modes, "origin");
    out.is_packed = source.is_packed && context.is_result_typed() && axis + 1 == source.rank;
    if (modes.swizzle.is_on()) move_swizzle(out, modes);
    if (Cuts != 1) check_offsets(context, context.result().ref(), out);
  }

  /// The condition that an edge has elements on both sides.
  template <class Number>
  static constexpr Number passes_through(const mode_list<Number>& edge) noexcept {
    rule_context<Number>& context = edge.context;
    const Number highest = context.add_within(edge.origin, reach_of(edge, edge.is_empty(), 1), INT64_MAX);
    return context.both(context.is_less(edge.origin, reach_of(edge, edge.is_empty(), -1)),
                        context.is_less(-1, highest));
  }

  /// A distance in the new elements. It must be a whole number of them, if it is used.
  template <class Number>
  static constexpr Number rescaled(const Number& distance, converted<Number> is_used, const mode_list<Number>& modes,
                                   const char* what) noexcept {
    rule_context<Number>& context = modes.context;
    const Number used = unless_empty(context, modes.is_empty(), context.select(is_used, distance, 0));
    if (!context.divides(context.magnitude(used), Joins)) {
      if (IsEdge)
        context.fail(errc::not_divisible)
            << "a new element would straddle the edge of a masked view of " << *modes.names;
      context.fail(errc::not_divisible) << "the " << what << " " << distance << " of " << *modes.names
                                        << " is not divisible by " << Joins << ", the old elements in a new one";
    }
    const Number size = context.multiply(context.divide_down(context.magnitude(distance), Joins), Cuts);
    return context.select(context.is_less(distance, 0), context.subtract(0, size), size);
  }

  template <class Number>
  static constexpr void rescale(mode_of<Number>& next, const mode_list<Number>& modes) noexcept {
    next.stride = rescaled(next.stride, modes.context.is_less(1, next.extent), modes, "stride");
  }

  template <class Number>
  static constexpr void push_recast(mode_list<Number>& out, const mode_list<Number>& modes, std::size_t axis) noexcept {
    rule_context<Number>& context = out.context;
    std::size_t place = modes.axes[axis].first;
    while (place != modes.axes[axis].last && modes.modes[place].extent.is(1)) ++place;
    const auto [extent, stride] = modes.modes[place];
    if (Joins == 1 && !stride.is(1) && !extent.is(1)) {
      out.push(Cuts, 1);  // The pieces of one element are neighbours, wherever the next element lies.
    } else {
      const Number is_apart = context.both(context.is_less(1, extent), context.negation(context.is_equal(stride, 1)));
      const bool is_whole = place == modes.axes[axis].last || context.divides(extent, Joins);
      if (!context.holds(context.negation(unless_empty(context, modes.is_empty(), is_apart))) || !is_whole) {
        context.fail(errc::needs_copy) << "the " << Joins << " elements that make a new one are not neighbours in "
                                       << context.at(*modes.names, axis) << " with strides " << modes;
      }
      out.push(context.divide_down(context.multiply(extent, Cuts), Joins), 1);
      ++place;
    }
    for (; place <= modes.axes[axis].last; ++place) {
      mode_of<Number> next = modes.modes[place];
      rescale(next, modes);
      out.push(next.extent, next.stride);
    }
    if (modes.axes[axis].is_padded) out.resize(context.result_extent(axis));
  }

  template <class Number>
  static constexpr void move_swizzle(mode_list<Number>& out, const mode_list<Number>& modes) noexcept {
    out.swizzle = modes.swizzle;
    out.swizzle.base += bit_width(Cuts) - bit_width(Joins);
    const bool are_powers_of_two = is_power_of_two(Cuts) && is_power_of_two(Joins);
    if (out.swizzle.base < 0 || !are_powers_of_two) {
      out.context.fail(errc::needs_copy) << "the swizzle of " << *modes.names << " keeps "
                                         << counted{std::size_t{1} << modes.swizzle.base, "element"}
                                         << " together, and so would split a new one";
    }
  }
};

/// What follows from the two types of element.
template <class Given, class Old>
struct recast_to {
  using old_elements = elements<Old>;
  using made = type_if<std::is_const_v<typename old_elements::plain>, const Given, Given>;
  using new_elements = elements<made>;
  static constexpr std::int64_t piece = greatest_common_divisor(old_elements::bits, new_elements::bits);
  static constexpr std::size_t needed = alignof(typename new_elements::unit);
  static constexpr std::size_t promised = larger(
      old_elements::alignment, points_to_bits<typename old_elements::data> ? 0 : alignof(typename old_elements::unit));
  using kept = type_if<old_elements::alignment != 0, aligned_if_useful<made, old_elements::alignment>, made>;

  template <bool IsEdge>
  using plain_rule =
      recast_mapping_rule<std::int64_t{old_elements::bits} / piece, std::int64_t{new_elements::bits} / piece, IsEdge>;

  template <bool IsEdge, class Mapping>
  using rule = type_if<!IsEdge && old_elements::alignment != 0 && !has_promises<Mapping>,
                       with_promises<plain_rule<IsEdge>>, plain_rule<IsEdge>>;

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto past([[maybe_unused]]
                                                                typename old_elements::data data) noexcept {
    if constexpr (promised >= needed) {
      return fixed_number<0>{};
    } else {
      return detail::bits_past(data, needed);
    }
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr typename new_elements::data data(
      typename old_elements::data old) noexcept {
    if constexpr (std::is_same_v<decltype(detail::first_byte(old)), typename new_elements::unit*>) {
      return {detail::first_byte(old)};
    } else {
      return {reinterpret_cast<typename new_elements::unit*>(detail::first_byte(old))};
    }
  }
};

/// A plain view goes in as a composite one with no edges, and `IsPlain` makes it come out plain again.
template <class Given, bool IsPlain>
struct recast_rule : gives_submapping {
  static constexpr const char* name = "recast";
  static constexpr kinds takes = kind::view | kind::composite_view;

  /// Only a view with a mapping of its user's own type gets here, and fails before it.
  static constexpr void apply(const auto&... /*arguments*/) noexcept {}
};

template <class Given, class Old, bool IsPlain, class Axis, class Places, class... Mappings>
struct recast_call;

template <class Given, class Old, bool IsPlain, class Axis, std::size_t... Place, class... Mappings>
struct recast_call<Given, Old, IsPlain, Axis, std::index_sequence<Place...>, Mappings...> {
  using to = recast_to<Given, Old>;
  using alignment = constant<static_cast<std::int64_t>(to::needed)>;
  using whole_type = composite_view<Old, 1, Mappings...>;
  using each = call_on_each<std::index_sequence<Place...>, call<typename to::template rule<Place != 0, Mappings>,
                                                                Mappings, Axis, decltype(to::past({})), alignment>...>;

  struct type : each {
    [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto run(const whole_type& whole, Axis axis) {
      return unwrapped(each::run(with_new_data(whole), axis, to::past(whole.data()), alignment{}));
    }

    static constexpr auto try_run(const whole_type& whole, Axis axis) {
      return each::try_run(with_new_data(whole), axis, to::past(whole.data()), alignment{})
          .transform([](const auto& made) { return unwrapped(made); });
    }
  };

 private:
  DIMLIT_DETAIL_INLINE static constexpr auto with_new_data(const whole_type& whole) noexcept {
    return detail::make_composite<typename to::kept, 1>(to::data(whole.data()),
                                                        nth_mapping<Place>(whole.detail_mappings)...);
  }

  template <class Made>
  DIMLIT_DETAIL_INLINE static constexpr auto unwrapped(const Made& made) noexcept {
    if constexpr (!IsPlain || is_placeholder<Made>) {
      return made;
    } else if constexpr (typed_mapping<typename Made::mapping_type>) {
      return view<typename to::kept, typename Made::mapping_type>{valid_tag{}, made.data(), made.mapping()};
    } else {
      return dyn_view<typename to::made>{valid_tag{}, made.data(), made.mapping()};
    }
  }
};

template <class Given>
constexpr error explain_no_bytes() {
  return {errc::invalid_argument, "recast: the view's elements are not in memory, or cannot be copied as bytes"};
}

template <class T>
concept lies_in_bytes =
    has_address<typename elements<T>::data> && std::is_trivially_copyable_v<typename elements<T>::unit>;

template <class Given, bool IsPlain, class Old, std::size_t Places, class... Mappings, class Axis>
struct composite_call<recast_rule<Given, IsPlain>, composite_view<Old, Places, Mappings...>, Axis>
    : impossible_call<explain_no_bytes<Given>> {};

template <class Given, bool IsPlain, lies_in_bytes Old, std::size_t Places, class... Mappings, class Axis>
struct composite_call<recast_rule<Given, IsPlain>, composite_view<Old, Places, Mappings...>, Axis>
    : recast_call<Given, Old, IsPlain, Axis, std::index_sequence_for<Mappings...>, Mappings...>::type {};
}  // namespace detail

/// The same bytes as wider or narrower elements, of which `Axis` has fewer or more.
template <detail::lies_in_bytes Element, detail::axis_literal Axis = detail::last_axis, detail::any_operand View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto recast(View&& v) {
  using rule = detail::recast_rule<Element, detail::view_like<View>>;
  const auto& whole = detail::as_composite(detail::operand<true>(static_cast<View&&>(v)));
  return detail::run<rule>({}, whole, detail::constant<Axis>{});
}

/// `recast`, returning its error in place of raising it.
template <detail::lies_in_bytes Element, detail::axis_literal Axis = detail::last_axis, detail::any_operand View>
constexpr auto try_recast(View&& v) {
  using rule = detail::recast_rule<Element, detail::view_like<View>>;
  const auto& whole = detail::as_composite(detail::operand<true>(static_cast<View&&>(v)));
  return detail::try_run<rule>(whole, detail::constant<Axis>{});
}
}  // namespace dimlit
