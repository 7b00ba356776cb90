#pragma once
#include <dimlit/engine/rule.hpp>
#include <dimlit/errors/raise.hpp>
#include <dimlit/errors/result.hpp>

namespace dimlit::detail {
/// A call that runs its rule at run time, for a result of any kind. It tries plain integers first, which is quick. If
/// that fails, a second run on intervals either gets past a `?` or words the failure.
template <class Rule, class... Arguments>
class value_call {
  using type = typename Rule::template untyped<Arguments...>;
  using extra = typename Rule::extra;

  /// A copy of a run-time shape costs about as much as the rule that made it.
  static constexpr bool builds_in_place = kind_of<type> == kind::dyn_shape;

 public:
  // These are overloads, because g++ 12 returns in place only what a function's outermost block declares.

  [[nodiscard]] static constexpr type run(const Arguments&... arguments)
    requires builds_in_place
  {
    type out;
    if (extra none; !on_integers(access::table(out), none, arguments...)) [[unlikely]]
      on_intervals_or_raise(access::table(out), arguments...);
    return out;
  }

  static constexpr result<type> try_run(const Arguments&... arguments)
    requires builds_in_place
  {
    result<type> out;
    if (extra none; !on_integers(access::table(*out), none, arguments...)) [[unlikely]] {
      if (error failure{no_error}; !on_intervals(access::table(*out), none, failure, arguments...)) out = failure;
    }
    return out;
  }

  [[nodiscard]] static constexpr type run(const Arguments&... arguments)
    requires(!builds_in_place)
  {
    return try_run(arguments...).value();
  }

  static constexpr result<type> try_run(const Arguments&... arguments)
    requires(!builds_in_place)
  {
    extra found;
    shape_table<larger(default_capacity, most_dimensions<type>())> shape;
    if (!on_integers(shape, found, arguments...)) [[unlikely]] {
      if (error failure{no_error}; !on_intervals(shape, found, failure, arguments...)) return failure;
    }
    return Rule::template from_values<type>(shape.names.ref(shape.extents.at), found, arguments...);
  }

 private:
  DIMLIT_DETAIL_INLINE static constexpr result_limits limits() noexcept {
    if constexpr ((kind_of<type> & kind::typed) != 0) return value_of<limits_of<typename type::index_type>>;
    return {};
  }

  DIMLIT_DETAIL_INLINE static constexpr bool on_integers([[maybe_unused]] auto& shape, [[maybe_unused]] extra& found,
                                                         [[maybe_unused]] const Arguments&... arguments) {
    if constexpr (Rule::runs_on_integers) {
      shape_builder built = shape.builder();
      if (!evaluate_on_integers<Rule, lowered<Arguments>...>(built, found, limits(),
                                                             argument<Arguments>::lower(arguments)...))
        return false;
      shape.names.commit(built);
    }
    return Rule::runs_on_integers;
  }

  static constexpr bool on_intervals(auto& shape, extra& found, error& failure, const Arguments&... arguments) {
    shape_builder built = shape.builder();
    if (!evaluate_on_intervals<Rule, lowered<Arguments>...>(built, found, limits(), failure,
                                                            argument<Arguments>::lower(arguments)...))
      return false;
    shape.names.commit(built);
    return true;
  }

  DIMLIT_DETAIL_OUTLINE static constexpr void on_intervals_or_raise(auto& shape, const Arguments&... arguments) {
    extra none;
    if (error failure{no_error}; !on_intervals(shape, none, failure, arguments...)) raise_error(failure);
  }
};
}  // namespace dimlit::detail
