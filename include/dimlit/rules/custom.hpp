#pragma once
#include <cstddef>
#include <dimlit/rules/window.hpp>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail::bases {
template <class Term>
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
  template <class Term>
  friend class detail::bases::rule_steps;
  const detail::shape_ref* shape_;
};

/// An extent or other integer inside a user's rule. It may not be known yet, so only a `rule_builder` can work with it.
class rule_extent {
 public:
  template <detail::integer Value>
  constexpr rule_extent(Value value) noexcept : value_{detail::number{value}.saturated()} {}
  constexpr explicit rule_extent(const detail::dimension<detail::term>& value) noexcept : value_(value) {}

 private:
  template <class Term>
  friend class detail::bases::rule_steps;
  detail::dimension<detail::term> value_;
};

namespace detail::bases {
/// The members of `rule_builder`. As a template, they cost nothing to a program that has no rule of its own.
template <class Term>
class rule_steps {
 public:
  constexpr explicit rule_steps(rule_context<Term>& context) noexcept : context_(context) {}

  [[nodiscard]] constexpr bool failed() const noexcept { return context_.failed(); }

  constexpr void fail(errc code, text_ref reason) noexcept { context_.fail(code) << reason; }

  constexpr void expect_rank(rule_operand given, std::size_t rank) noexcept {
    if (given.rank() != rank) {
      context_.fail(errc::rank_mismatch) << *given.shape_ << " has " << counted{given.rank(), "dimension"}
                                         << " but must have " << rank;
    }
  }

  /// A dimension by name or position.
  [[nodiscard]] constexpr rule_extent at(rule_operand given, const axis_ref& axis) noexcept {
    const std::size_t found = context_.find(*given.shape_, axis);
    return found == not_found ? rule_extent{1} : rule_extent{context_.at(*given.shape_, found)};
  }

  /// Checks that the extents are equal, and gives the first with what the second adds.
  constexpr rule_extent same(const rule_extent& a, const rule_extent& b) noexcept {
    return named_as(a, same_extent(context_, a.value_, b.value_));
  }

  /// Checks that the extents are equal or that one is 1, and gives the other.
  constexpr rule_extent broadcast(const rule_extent& a, const rule_extent& b) noexcept {
    return named_as(a, broadcast_extent(context_, natural(a), natural(b)));
  }

  /// Checks that `from` is 1 or equals `to`, and gives `to`.
  constexpr rule_extent broadcast_to(const rule_extent& from, const rule_extent& to) noexcept {
    return named_as(to, {stretched_extent(context_, from.value_, to.value_)});
  }

  /// Checks that `value` is at least `least`, and gives it.
  constexpr rule_extent at_least(const rule_extent& value, const rule_extent& least) noexcept {
    dimension<Term> checked = value.value_;
    if (context_.at_least(checked.extent, least.value_.extent)) return rule_extent{checked};
    context_.fail(errc::invalid_argument) << value.value_ << " must be at least " << least.value_;
    return least;
  }

  // Arithmetic is checked for overflow, and only `add` takes negative numbers. Results have no name.

  [[nodiscard]] constexpr rule_extent add(const rule_extent& a, const rule_extent& b) noexcept {
    return unnamed(context_.add(a.value_.extent, b.value_.extent));
  }

  [[nodiscard]] constexpr rule_extent subtract(const rule_extent& a, const rule_extent& b) noexcept {
    const Term left = natural(a).extent;
    return unnamed(context_.subtract(left, natural(b).extent));
  }

  [[nodiscard]] constexpr rule_extent multiply(const rule_extent& a, const rule_extent& b) noexcept {
    const Term left = natural(a).extent;
    return unnamed(context_.multiply(left, natural(b).extent));
  }

  /// With `rounding::exact`, a remainder is an error.
  [[nodiscard]] constexpr rule_extent divide(const rule_extent& a, const rule_extent& b,
                                             rounding direction = rounding::exact) noexcept {
    const dimension<Term> whole = natural(a);
    const dimension<Term> divisor = at_least(b, 1).value_;
    if (direction == rounding::exact) return unnamed(divide_exactly(context_, whole, divisor));
    return unnamed(direction == rounding::floor ? context_.divide_down(whole.extent, divisor.extent)
                                                : context_.divide_up(whole.extent, divisor.extent));
  }

  /// Adds a last dimension to the result, with the name it has unless that is taken.
  constexpr void append(const rule_extent& next) noexcept { context_.append(resolved(next)); }

  constexpr void append(text_ref name, const rule_extent& next) noexcept {
    append_new(context_, {resolved(next).extent, read_one_name(context_, name)});
  }

 private:
  /// A rule may spell an unknown extent as `dynamic`.
  [[nodiscard]] constexpr dimension<Term> resolved(const rule_extent& value) noexcept {
    return value.value_.extent.is(dynamic) ? dimension<Term>{context_.extent({dynamic})} : value.value_;
  }
  [[nodiscard]] constexpr dimension<Term> natural(const rule_extent& value) noexcept {
    return at_least(value, 0).value_;
  }
  [[nodiscard]] static constexpr rule_extent unnamed(const Term& value) noexcept {
    return rule_extent{dimension<Term>{value}};
  }

  [[nodiscard]] static constexpr rule_extent named_as(const rule_extent& first, dimension<Term> merged) noexcept {
    if (first.value_.name && first.value_.name != merged.name) merged = {merged.extent, first.value_.name};
    return rule_extent{merged};
  }

  rule_context<Term>& context_;
};
}  // namespace detail::bases

/// The checks and arithmetic of a user's rule, and its result. After the first failure, further calls are ignored.
class rule_builder : public detail::bases::rule_steps<detail::term> {
 public:
  using rule_steps::rule_steps;
};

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
  static constexpr bool takes_any_number = false;  // `rule_builder` is no template.

  static constexpr rule_operand pass(auto& /*context*/, const shape_ref& given) noexcept { return rule_operand{given}; }
  static constexpr rule_extent pass(auto& context, const input_number& given) noexcept {
    return rule_extent{dimension<term>{context.extent(given, -INT64_MAX)}};
  }

  static constexpr void apply(auto& context, const auto&... arguments) {
    rule_builder builder{context};
    Rule::apply(builder, pass(context, arguments)...);
  }
};

template <class T>
concept rule_argument = any_shape<T> || integer_like<T>;
}  // namespace detail

/// Runs a user's rule. The result is typed if the shapes are; an integer is static if it is a std::integral_constant.
template <shape_rule Rule, any_shape First, detail::rule_argument... Rest>
[[nodiscard]] constexpr auto apply_rule(const First& first, const Rest&... rest) {
  return detail::run<detail::custom_rule<Rule>>({}, first, rest...);
}

template <shape_rule Rule, any_shape First, detail::rule_argument... Rest>
constexpr auto try_apply_rule(const First& first, const Rest&... rest) {
  return detail::try_run<detail::custom_rule<Rule>>(first, rest...);
}
}  // namespace dimlit
