#pragma once
#include <cstddef>
#include <dimlit/shapes/gives_shape.hpp>
#include <dimlit/shapes/try_make.hpp>

namespace dimlit {
namespace detail {
/// A type that a result must have.
template <class S>
struct target {
  using type = S;
};

template <class S>
struct argument<target<S>> : fixed_argument<argument<target<S>>, shape_ref> {
  using index_type = typename S::index_type;
  static constexpr auto get() noexcept { return access::pattern<S>(); }
};

struct cast_rule : gives_shape {
  static constexpr const char* name = "cast";
  static constexpr bool runs_on_expressions = false;  // It gives the type that it is asked for.

  template <class S, class Target>
  using index_type = typename argument<Target>::index_type;
  template <class S, class Target>
  using untyped = type_if<typed<S>, dynamic_result<S>, typename Target::type>;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& shape, const shape_ref& target) noexcept {
    if (!same_rank(context, shape, target)) return;
    for (std::size_t axis = 0; axis < shape.rank; ++axis) {
      const dimension<Number> given = context.at(shape, axis);
      const bool is_fixed = target.extents[axis] != dynamic;
      // On integers, reading the target's `?` would fail the rule, so it is read only where it is needed.
      const name_ref new_name = target.name(axis);
      if (given.name && new_name && given.name != new_name)
        aligned<Number>{given}.agree(context, context.at(target, axis));
      if (!given.extent.known() && !context.is_tracing()) {
        context.fail(errc::unknown_extent) << given << " is unknown, but a typed shape needs every extent";
      }
      context.append(
          {is_fixed ? same_extent(context, given, context.at(target, axis)).extent : given.extent, new_name});
    }
  }

  template <class Plan, class S, class Target>
  DIMLIT_DETAIL_INLINE static constexpr auto make(const std::int64_t* /*outputs*/, const S& shape,
                                                  target<Target> /*type*/) noexcept {
    return make_unchecked<Target>(shape.extents().data());
  }

  template <class Target>
  DIMLIT_DETAIL_INLINE static constexpr Target from_values(const shape_ref& /*checked*/, extra /*none*/,
                                                           const auto& shape, target<Target> /*type*/) noexcept {
    return make_unchecked<Target>(shape.extents().data());
  }
};

template <class Target, any_shape S>
[[nodiscard]] constexpr bool can_cast(const S& value) noexcept {
  if constexpr (!typed<S>) {
    dimension_table<S::capacity()> scratch;
    shape_builder out = scratch.builder();
    cast_rule::extra none;
    return evaluate_on_integers<cast_rule, shape_ref, shape_ref>(
        out, none, value_of<limits_of<typename Target::index_type>>, access::ref(value), access::pattern<Target>());
  } else if constexpr (plan<cast_rule, S, target<Target>>::value.is_valid) {
    return traced_call<plan<cast_rule, S, target<Target>>>::template run<on_failure::give_false>(value, {});
  } else {
    return false;
  }
}
}  // namespace detail

/// Checks a compatible shape, every extent of which is known, and gives it the target's type and names. Never reorders.
template <any_shape Target, detail::any_operand S>
[[nodiscard]] constexpr auto cast(DIMLIT_DETAIL_IN(S) value) {
  if constexpr (detail::is_placeholder<Target>) {
    return Target{};
  } else if constexpr (!detail::typed<Target> && any_shape<S> && !detail::is_placeholder<S>) {
    return dimlit::try_make<Target>(value).value();
  } else {
    return detail::run<detail::cast_rule>({}, value, detail::target<Target>{});
  }
}

/// `cast`, returning its error in place of raising it.
template <any_shape Target, detail::any_operand S>
constexpr auto try_cast(DIMLIT_DETAIL_IN(S) value) {
  if constexpr (detail::is_placeholder<Target>) {
    return Target{};
  } else if constexpr (!detail::typed<Target> && any_shape<S> && !detail::is_placeholder<S>) {
    return dimlit::try_make<Target>(value);
  } else {
    return detail::try_run<detail::cast_rule>(value, detail::target<Target>{});
  }
}
}  // namespace dimlit
