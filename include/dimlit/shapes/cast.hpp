#pragma once
#include <cstddef>
#include <dimlit/shapes/gives_shape.hpp>
#include <dimlit/shapes/try_make.hpp>

namespace dimlit {
namespace detail {
/// A type that a result must have.
template <class S>
struct target {};

template <class S>
struct argument<target<S>> : fixed_argument<argument<target<S>>, shape_ref> {
  using index_type = typename S::index_type;
  static constexpr auto get() noexcept { return access::pattern<S>(); }
};

struct cast_rule : gives_shape {
  static constexpr const char* name = "cast";

  template <class S, class Target>
  using index_type = typename argument<Target>::index_type;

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
};

template <class Target, any_shape S>
[[nodiscard]] constexpr bool can_cast(const S& value) noexcept {
  if constexpr (!typed<S>) {
    shape_table<S::capacity()> scratch;
    shape_builder out = scratch.builder();
    return evaluate_on_integers<cast_rule, shape_ref, shape_ref>(out, value_of<limits_of<typename Target::index_type>>,
                                                                 access::ref(value), access::pattern<Target>());
  } else if constexpr (plan<cast_rule, S, target<Target>>::value.is_valid) {
    return typed_call<plan<cast_rule, S, target<Target>>>::template run<on_failure::give_false>(value, {});
  } else {
    return false;
  }
}
}  // namespace detail

/// `cast`, returning its error in place of raising it.
template <any_shape Target, any_shape S>
constexpr auto try_cast(const S& value) {
  if constexpr (detail::is_placeholder<Target>) {
    return Target{};
  } else if constexpr (!detail::typed<Target>) {
    return dimlit::try_make<Target>(value);
  } else if constexpr (detail::typed<S>) {
    return detail::try_run<detail::cast_rule>(value, detail::target<Target>{});
  } else {
    if (detail::can_cast<Target>(value)) return result<Target>{detail::make_unchecked<Target>(value.extents().data())};
    return result<Target>{
        detail::explain_values<detail::cast_rule, S::capacity(), detail::shape_ref, detail::shape_ref>(
            detail::value_of<detail::limits_of<typename Target::index_type>>, detail::access::ref(value),
            detail::access::pattern<Target>())};
  }
}

/// Checks a compatible shape, every extent of which is known, and gives it the target's type and names. Never reorders.
template <any_shape Target, any_shape S>
[[nodiscard]] constexpr auto cast(const S& value) {
  if constexpr (detail::is_placeholder<Target> || detail::is_placeholder<S>) {
    return detail::placeholder{};
  } else if constexpr (detail::typed<Target> && detail::typed<S>) {
    return detail::run<detail::cast_rule>({}, value, detail::target<Target>{});
  } else {
    return dimlit::try_cast<Target>(value).value();
  }
}
}  // namespace dimlit
