#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/results/gives_mapping.hpp>

// Giving a mapping another type. If that takes no check at run time, a view converts by itself; otherwise by `cast`.
// Where the new type has neither an origin nor a swizzle, a view's handle moves by the old origin.
namespace dimlit::detail {
/// What a mapping stores, with `dynamic` for a program's outputs.
template <std::size_t Capacity>
struct stored_numbers {
  std::int64_t values[Capacity];
  std::size_t count;
};

template <std::size_t Capacity, class Number>
struct sized_extra<stored_numbers<Capacity>, Number> {
  using type = stored_numbers<Number::most_axes + 2 * Number::most_modes>;
};

struct convert_rule : gives_nothing {
  static constexpr const char* name = "cast";
  static constexpr kinds takes = kind::mapping;
  static constexpr bool has_handle = true;
  static constexpr bool runs_on_integers = false;

  using extra = stored_numbers<max_rank + 2 * max_modes>;

  template <class Source, class Target, class... Rest>
  using index_type = typename Target::index_type;

  template <class Rule, class Number>
  static constexpr extra_of<Rule, Number> evaluate(rule_context<Number>& context, const mapping_ref& source,
                                                   const mapping_ref& target, bool narrows) {
    extra_of<Rule, Number> found{};
    const auto store = [&](const Number& value) { found.values[found.count++] = context.output(value); };
    const shape_ref& shape = source;
    if (!same_rank(context, source, target)) return found;
    mode_list<Number> modes{context, source};
    if (modes.rank != source.rank) return found;
    Number size = 1;
    for (std::size_t axis = 0; axis != source.rank; ++axis) {
      const dimension<Number> given = context.at(source, axis);
      const dimension<Number> wanted{target.extents[axis] < 0 ? Number::arithmetic::unknown(0) : target.extents[axis],
                                     target.name(axis), &target, axis};
      aligned<Number>{given}.agree(context, wanted);
      target.extents[axis] < 0 ? store(given.extent) : static_cast<void>(same_extent(context, given, wanted));
      if (narrows) size = context.multiply_within(size, context.larger(given.extent, 1), INT64_MAX);
    }
    if (Number limit = context.largest(); !context.at_least(limit, size)) {
      context.fail(errc::overflow) << "the non-zero extents of " << shape << too_many_elements{context.largest()};
    }
    if (context.failed()) return found;
    if (Rule::has_handle && target.origin == 0 && !target.swizzle.is_on()) modes.origin = 0;
    if (narrows && !source.is_packed) {
      clear_unused_strides(modes);
      check_offsets(context, source, modes);
    }
    if (context.failed()) return found;
    if (modes.count == target.mode_count) check_promises(modes, source, target);
    if (target.is_packed ? !source.is_packed && !context.holds(contiguous_rule::counts_up(modes))
                         : !store_modes(modes, target, store)) {
      const auto out = context.fail(errc::needs_copy) << with_modes{source};
      target.is_packed ? out << " is not packed" : out << " does not have the modes of " << with_modes{target};
    }
    return found;
  }

  template <class Plan, class Source, class Target>
  DIMLIT_DETAIL_INLINE static constexpr auto make([[maybe_unused]] const std::int64_t* outputs,
                                                  const Source& /*source*/, pattern_of<Target> /*type*/,
                                                  const auto&... /*rest*/) noexcept {
    return [&]<std::size_t... Slot>(std::index_sequence<Slot...>) DIMLIT_DETAIL_INLINE_LAMBDA {
      const std::int64_t values[] = {
          (value_of<Plan::value.extra.values[Slot]> == dynamic ? *outputs++
                                                               : value_of<Plan::value.extra.values[Slot]>)...,
          0};
      return from_stored(static_cast<Target*>(nullptr), values);
    }(std::make_index_sequence<Plan::value.extra.count>{});
  }

 private:
  /// A stride that is never used need not fit the new index type. It becomes 0 if it does not.
  template <class Number>
  static constexpr void clear_unused_strides(mode_list<Number>& modes) noexcept {
    rule_context<Number>& context = modes.context;
    const Number empty = modes.is_empty();
    for (std::size_t place = 0; place != modes.count; ++place) {
      auto& [extent, stride] = modes.modes[place];
      const Number is_unused = context.either(empty, context.is_less(extent, 2));
      if (is_unused.is(0)) continue;
      const Number is_wide = context.either(context.is_less(context.largest(), stride),
                                            context.is_less(stride, context.is_signed() ? -context.largest() : 0));
      if (stride.known() && is_wide.is(0)) continue;
      stride = context.select(context.both(is_unused, is_wide), 0, stride);
    }
  }

  /// Checks each `?{div=n}` of the target, unless the source promises as much. A stride that is never used becomes 0.
  template <class Number>
  static constexpr void check_promises(mode_list<Number>& modes, const mapping_ref& source,
                                       const mapping_ref& target) noexcept {
    rule_context<Number>& context = modes.context;
    const auto check = [&](const char* what, const Number& value, int promised, int wanted) {
      if (promised % wanted == 0 || context.divides(context.magnitude(value), wanted)) return;
      context.fail(errc::not_divisible) << "the " << what << " " << value << " of " << with_modes{source}
                                        << " is not a multiple of " << wanted;
    };
    for (std::size_t place = 0; place != modes.count; ++place) {
      auto& [extent, stride] = modes.modes[place];
      const int promised = source.modes[place].stride_multiple;
      const int wanted = target.modes[place].stride_multiple;
      if (promised % wanted != 0 && !(stride.known() && stride.value() % wanted == 0)) {
        const Number is_odd = context.is_less(0, context.remainder(context.magnitude(stride), wanted));
        stride = context.select(context.both(is_odd, context.either(modes.is_empty(), context.is_less(extent, 2))), 0,
                                stride);
      }
      check("stride", stride, promised, wanted);
      check("extent", extent, source.modes[place].extent_multiple, target.modes[place].extent_multiple);
    }
    check("origin", modes.origin, source.origin_multiple, target.origin_multiple);
  }

  /// Whether there are the target's modes, with the numbers that it fixes. A stride that is never used may differ.
  template <class Number>
  static constexpr bool store_modes(const mode_list<Number>& modes, const mapping_ref& target, auto store) noexcept {
    rule_context<Number>& context = modes.context;
    if (modes.count != target.mode_count || modes.swizzle != target.swizzle) return false;
    const Number empty = modes.is_empty();
    for (std::size_t place = 0; place != modes.count; ++place) {
      const mode& wanted = target.modes[place];
      const mode_span<Number>& axis = modes.axes[wanted.axis];
      auto [extent, stride] = modes.modes[place];
      if (wanted.is_last != (place == axis.last)) return false;
      if (wanted.stores_extent()) store(extent);
      if (wanted.extent >= 0 && modes.is_nested(wanted.axis) && !context.equal(extent, wanted.extent)) return false;
      if (wanted.is_last && axis.is_padded && !wanted.is_padded && !context.divides(axis.size, modes.block(axis)))
        return false;
      if (wanted.stride == dynamic) {
        store(stride);
      } else if (const Number differs = context.both(context.is_less(1, extent),
                                                     context.negation(context.is_equal(stride, wanted.stride)));
                 !context.holds(context.negation(unless_empty(context, empty, differs)))) {
        return false;
      }
    }
    if (target.origin == dynamic) store(modes.origin);
    Number origin = modes.origin;
    return target.origin == dynamic || context.equal(origin, target.origin);
  }
};

/// Tells the rule whether the source's numbers may not fit the target's index type.
template <class From, class To>
using narrowing =
    constant<(largest_index<typename To::index_type> < largest_index<typename From::index_type> ||
              (std::is_signed_v<typename From::index_type> && !std::is_signed_v<typename To::index_type>))>;

template <class From, class To>
using conversion_plan = plan<convert_rule, From, pattern_of<To>, narrowing<From, To>>;

/// Whether each name of `To` is that of `From`. Only `cast` gives a dimension a name.
template <class From, class To>
[[nodiscard]] constexpr bool has_names_of() noexcept {
  bool all = From::rank() == To::rank();
  for (std::size_t axis = 0; all && axis != To::rank(); ++axis) {
    const name_ref wanted = access::pattern<To>().name(axis);
    all = !wanted || wanted == access::pattern<From>().name(axis);
  }
  return all;
}

template <class From, class To>
concept promises_as_much =
    typed_mapping<From> && typed_mapping<To> && has_names_of<typename From::shape_type, typename To::shape_type>() &&
    conversion_plan<From, To>::value.is_valid && conversion_plan<From, To>::value.code.checks == 0;

template <class To, class From>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr To converted_mapping(const From& from) noexcept {
  if constexpr (std::is_same_v<From, To>) {
    return from;
  } else {
    return traced_call<conversion_plan<From, To>>::run(from, {}, {});
  }
}

template <class Mapping>
concept may_have_origin =
    own_mapping<Mapping> && (!typed_mapping<Mapping> || mapping_access<Mapping>::table::origin != 0);

/// The handle at a view's first element. Its mapping must have no swizzle.
template <class View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto data_at_origin(View& v) noexcept {
  if constexpr (may_have_origin<typename View::mapping_type>) {
    return decltype(v.data()){v.data() + (v.size() == 0 ? 0 : static_cast<std::ptrdiff_t>(v.mapping().origin()))};
  } else {
    return v.data();
  }
}

/// The handle for a view that takes the mapping type `To`.
template <class To, class View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto converted_data(View& v) noexcept {
  if constexpr (may_have_origin<typename View::mapping_type>) {
    if constexpr (!may_have_origin<To> && !To::swizzle().is_on()) return detail::data_at_origin(v);
  }
  return v.data();
}
}  // namespace dimlit::detail
