#pragma once
#include <dimlit/engine/rule.hpp>
#include <dimlit/errors/raise.hpp>
#include <dimlit/errors/result.hpp>

namespace dimlit::detail {
/// A typed operand that no run-time one could hold.
template <class T>
concept outgrows_run_time =
    argument<T>::is_typed && (T::rank() > default_capacity || argument<T>::table::count > 2 * default_capacity);

/// A call that runs its rule at run time, for a result of any kind. It tries plain integers first, which is quick. If
/// that fails, a second run on intervals either gets past a `?` or words the failure.
template <class Rule, class... Arguments>
class value_call {
  using type = typename Rule::template untyped<Arguments...>;
  static constexpr bool has_modes = (kinds_of<type, Arguments...> & kind::mapping_or_view) != 0;
  static constexpr bool is_huge = has_modes && !all_of({!outgrows_run_time<Arguments>...});
  static constexpr bool tries_integers = Rule::runs_on_integers && !is_huge;
  using number = type_if<has_modes, roomy_interval<is_huge ? max_rank : default_capacity>, interval>;
  using extra = extra_of<Rule, number>;

  /// A copy of a run-time shape costs about as much as the rule that made it.
  static constexpr bool builds_in_place = kind_of<type> == kind::dyn_shape;

 public:
  // These are overloads, because g++ 12 returns in place only what a function's outermost block declares.

  [[nodiscard]] static constexpr type run(const Arguments&... arguments)
    requires builds_in_place
  {
    type out;
    if (extra none; !on_integers(access::table(out), none, arguments...)) [[unlikely]]
      on_intervals_or_raise(access::table(out), none, arguments...);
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
    extra found;
    scratch shape;
    if (!on_integers(shape, found, arguments...)) [[unlikely]]
      on_intervals_or_raise(shape, found, arguments...);
    return make<type>(shape, found, arguments...);
  }

  static constexpr result<type> try_run(const Arguments&... arguments)
    requires(!builds_in_place)
  {
    extra found;
    scratch shape;
    if (!on_integers(shape, found, arguments...)) [[unlikely]] {
      if (error failure{no_error}; !on_intervals(shape, found, failure, arguments...)) return failure;
    }
    return make<result<type>>(shape, found, arguments...);
  }

 private:
  using scratch = dimension_table<larger(default_capacity, most_dimensions<type>())>;

  /// Out of line, so that its copies of a mapping are not on the stack while the rule runs.
  template <class Made>
  DIMLIT_DETAIL_OUTLINE static constexpr Made make(const scratch& shape, const extra& found,
                                                   const Arguments&... arguments)
    requires has_modes
  {
    return Rule::template from_values<type>(shape.names.ref(shape.extents.at), found, arguments...);
  }

  template <class Made>
  DIMLIT_DETAIL_INLINE static constexpr Made make(const scratch& shape, const extra& found,
                                                  const Arguments&... arguments) {
    return Rule::template from_values<type>(shape.names.ref(shape.extents.at), found, arguments...);
  }

  DIMLIT_DETAIL_INLINE static constexpr result_limits limits() noexcept {
    if constexpr ((kind_of<type> & kind::typed) != 0) return value_of<limits_of<typename type::index_type>>;
    return {};
  }

  DIMLIT_DETAIL_INLINE static constexpr bool on_integers([[maybe_unused]] auto& shape, [[maybe_unused]] extra& found,
                                                         [[maybe_unused]] const Arguments&... arguments) {
    if constexpr (tries_integers) {
      shape_builder built = shape.builder();
      if (!evaluate_on_integers<Rule, lowered<Arguments>...>(built, found, limits(),
                                                             argument<Arguments>::lower(arguments)...))
        return false;
      shape.names.commit(built);
    }
    return tries_integers;
  }

  static constexpr bool on_intervals(auto& shape, extra& found, error& failure, const Arguments&... arguments) {
    shape_builder built = shape.builder();
    if (!evaluate_on_intervals<Rule, number, lowered<Arguments>...>(built, found, limits(), failure,
                                                                    argument<Arguments>::lower(arguments)...))
      return false;
    shape.names.commit(built);
    return true;
  }

  DIMLIT_DETAIL_OUTLINE static constexpr void on_intervals_or_raise(auto& shape, extra& found,
                                                                    const Arguments&... arguments) {
    if (error failure{no_error}; !on_intervals(shape, found, failure, arguments...)) raise_error(failure);
  }
};
}  // namespace dimlit::detail
