#pragma once
#include <cstddef>
#include <dimlit/rules/window.hpp>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail::bases {
template <class Number>
class rule_steps;
}  // namespace detail::bases

/// A shape, as a user's rule sees it.
class rule_operand {
 public:
  constexpr explicit rule_operand(const detail::shape_ref& given) noexcept : shape_(&given) {}
  [[nodiscard]] constexpr std::size_t rank() const noexcept { return shape_->rank; }
  [[nodiscard]] constexpr bool contains(detail::text_ref name) const noexcept {
    return shape_->find(detail::to_name(name)) != detail::not_found;
  }

 private:
  template <class Number>
  friend class detail::bases::rule_steps;
  const detail::shape_ref* shape_;
};

/// An extent or other integer inside a user's rule. It may not be known yet, so only a `rule_builder` can work with it.
class rule_extent {
 public:
  template <detail::integer Value>
  constexpr rule_extent(Value value) noexcept : value_{detail::number{value}.saturated()} {}
  constexpr explicit rule_extent(const detail::dimension<detail::interval>& value) noexcept : value_(value) {}

 private:
  template <class Number>
  friend class detail::bases::rule_steps;
  detail::dimension<detail::interval> value_;
};

/// The checks and arithmetic of a user's rule, and its result. After the first failure, further calls are ignored.
/// It is an interface, so that one rule that is no template serves plain and symbolic shapes.
class rule_builder {
 public:
  [[nodiscard]] virtual constexpr bool failed() const noexcept = 0;
  virtual constexpr void fail(errc code, detail::text_ref reason) noexcept = 0;
  virtual constexpr void expect_rank(rule_operand given, std::size_t rank) noexcept = 0;

  /// A dimension by name or position.
  [[nodiscard]] virtual constexpr rule_extent at(rule_operand given, const detail::axis_ref& axis) noexcept = 0;

  /// Checks that the extents are equal, and gives the first with what the second adds.
  virtual constexpr rule_extent same(const rule_extent& a, const rule_extent& b) noexcept = 0;

  /// Checks that the extents are equal or that one is 1, and gives the other.
  virtual constexpr rule_extent broadcast(const rule_extent& a, const rule_extent& b) noexcept = 0;

  /// Checks that `from` is 1 or equals `to`, and gives `to`.
  virtual constexpr rule_extent broadcast_to(const rule_extent& from, const rule_extent& to) noexcept = 0;

  /// Checks that `value` is at least `least`, and gives it.
  virtual constexpr rule_extent at_least(const rule_extent& value, const rule_extent& least) noexcept = 0;

  // Arithmetic is checked for overflow, and only `add` takes negative numbers. Results have no name.

  [[nodiscard]] virtual constexpr rule_extent add(const rule_extent& a, const rule_extent& b) noexcept = 0;
  [[nodiscard]] virtual constexpr rule_extent subtract(const rule_extent& a, const rule_extent& b) noexcept = 0;
  [[nodiscard]] virtual constexpr rule_extent multiply(const rule_extent& a, const rule_extent& b) noexcept = 0;

  /// With `rounding::exact`, a remainder is an error.
  [[nodiscard]] virtual constexpr rule_extent divide(const rule_extent& a, const rule_extent& b,
                                                     rounding direction = rounding::exact) noexcept = 0;

  /// Adds a last dimension to the result, with the name it has unless that is taken.
  virtual constexpr void append(const rule_extent& next) noexcept = 0;
  virtual constexpr void append(detail::text_ref name, const rule_extent& next) noexcept = 0;

 protected:
  ~rule_builder() = default;
};

namespace detail::bases {
template <class Number>
class rule_steps final : public rule_builder {
 public:
  constexpr explicit rule_steps(rule_context<Number>& context) noexcept : context_(context) {}

  [[nodiscard]] constexpr bool failed() const noexcept override { return context_.failed(); }

  constexpr void fail(errc code, text_ref reason) noexcept override { context_.fail(code) << reason; }

  constexpr void expect_rank(rule_operand given, std::size_t rank) noexcept override {
    if (given.rank() != rank) {
      context_.fail(errc::rank_mismatch) << *given.shape_ << " has " << counted{given.rank(), "dimension"}
                                         << " but must have " << rank;
    }
  }

  [[nodiscard]] constexpr rule_extent at(rule_operand given, const axis_ref& axis) noexcept override {
    const std::size_t found = context_.find(*given.shape_, axis);
    return found == not_found ? rule_extent{1} : wrapped(context_.at(*given.shape_, found));
  }

  constexpr rule_extent same(const rule_extent& a, const rule_extent& b) noexcept override {
    return named_as(a, same_extent(context_, value_of(a), value_of(b)));
  }

  constexpr rule_extent broadcast(const rule_extent& a, const rule_extent& b) noexcept override {
    return named_as(a, broadcast_extent(context_, natural(a), natural(b)));
  }

  constexpr rule_extent broadcast_to(const rule_extent& from, const rule_extent& to) noexcept override {
    return named_as(to, {stretched_extent(context_, value_of(from), value_of(to))});
  }

  constexpr rule_extent at_least(const rule_extent& value, const rule_extent& least) noexcept override {
    dimension<Number> checked = value_of(value);
    if (context_.at_least(checked.extent, value_of(least).extent)) return wrapped(checked);
    context_.fail(errc::invalid_argument) << value_of(value) << " must be at least " << value_of(least);
    return least;
  }

  [[nodiscard]] constexpr rule_extent add(const rule_extent& a, const rule_extent& b) noexcept override {
    return wrapped({context_.add(value_of(a).extent, value_of(b).extent)});
  }

  [[nodiscard]] constexpr rule_extent subtract(const rule_extent& a, const rule_extent& b) noexcept override {
    const Number left = natural(a).extent;
    return wrapped({context_.subtract(left, natural(b).extent)});
  }

  [[nodiscard]] constexpr rule_extent multiply(const rule_extent& a, const rule_extent& b) noexcept override {
    const Number left = natural(a).extent;
    return wrapped({context_.multiply(left, natural(b).extent)});
  }

  [[nodiscard]] constexpr rule_extent divide(const rule_extent& a, const rule_extent& b,
                                             rounding direction) noexcept override {
    const dimension<Number> whole = natural(a);
    const dimension<Number> divisor = value_of(at_least(b, 1));
    if (direction == rounding::exact) return wrapped({divide_exactly(context_, whole, divisor)});
    return wrapped({direction == rounding::floor ? context_.divide_down(whole.extent, divisor.extent)
                                                 : context_.divide_up(whole.extent, divisor.extent)});
  }

  constexpr void append(const rule_extent& next) noexcept override { context_.append(resolved(next)); }

  constexpr void append(text_ref name, const rule_extent& next) noexcept override {
    append_new(context_, {resolved(next).extent, read_one_name(context_, name)});
  }

 private:
  // Every kind of number that gets here is an interval.

  [[nodiscard]] static constexpr dimension<Number> value_of(const rule_extent& given) noexcept {
    return {Number{given.value_.extent}, given.value_.name, given.value_.source, given.value_.axis};
  }
  [[nodiscard]] static constexpr rule_extent wrapped(const dimension<Number>& value) noexcept {
    return rule_extent{dimension<interval>{value.extent, value.name, value.source, value.axis}};
  }

  /// A rule may spell an unknown extent as `dynamic`.
  [[nodiscard]] constexpr dimension<Number> resolved(const rule_extent& value) noexcept {
    return value.value_.extent.is(dynamic) ? dimension<Number>{context_.extent({dynamic})} : value_of(value);
  }
  [[nodiscard]] constexpr dimension<Number> natural(const rule_extent& value) noexcept {
    return value_of(at_least(value, 0));
  }

  [[nodiscard]] static constexpr rule_extent named_as(const rule_extent& first, dimension<Number> merged) noexcept {
    if (first.value_.name && first.value_.name != merged.name) merged = {merged.extent, first.value_.name};
    return wrapped(merged);
  }

  rule_context<Number>& context_;
};
}  // namespace detail::bases

/// A type with a `name` and a static function `apply(rule_builder&, ...)`, which takes a `rule_operand` for each shape
/// and a `rule_extent` for each integer.
template <class Rule>
concept shape_rule = requires {
  { Rule::name } -> std::convertible_to<const char*>;
};

namespace detail {
template <class Rule>
struct custom_rule : gives_shape {
  static constexpr const char* name = Rule::name;
  static constexpr bool runs_on_integers = false;  // A `rule_extent` holds an interval.

  static constexpr rule_operand pass(auto& /*context*/, const shape_ref& given) noexcept { return rule_operand{given}; }
  static constexpr rule_extent pass(auto& context, const input_number& given) noexcept {
    return rule_extent{dimension<interval>{context.extent(given, -INT64_MAX)}};
  }

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const auto&... arguments) {
    bases::rule_steps<Number> steps{context};
    rule_builder& builder = steps;
    Rule::apply(builder, pass(context, arguments)...);
  }
};

template <class T>
concept rule_argument = any_operand<T> || extent_like<T>;
}  // namespace detail

/// Runs a user's rule. The result is typed if the shapes are; an integer is static if it is a std::integral_constant.
template <shape_rule Rule, detail::any_operand First, detail::rule_argument... Rest>
[[nodiscard]] constexpr auto apply_rule(DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::run<detail::custom_rule<Rule>>({}, first, rest...);
}

/// `apply_rule`, returning its error in place of raising it.
template <shape_rule Rule, detail::any_operand First, detail::rule_argument... Rest>
constexpr auto try_apply_rule(DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::try_run<detail::custom_rule<Rule>>(first, rest...);
}
}  // namespace dimlit
