#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/linear_equation.hpp>
#include <dimlit/syntax/expression_reader.hpp>

namespace dimlit::detail {
/// Evaluates an expression of `match` as `slope * x + offset`, where x is the one label that has no extent yet.
/// Its larger parts are not inlined, or nvcc takes a minute over a `match` of run-time shapes.
template <class Number, class Labels>
class label_arithmetic {
 public:
  /// Whether x is only added and scaled. If not, the value means nothing.
  bool is_linear = true;

  DIMLIT_DETAIL_OUTLINE constexpr label_arithmetic(rule_context<Number>& context, const Labels& labels,
                                                   text_ref text) noexcept
      : context_(context), labels_(labels) {
    scanner in{text.data, text.size};
    expression_reader<label_arithmetic>{in, *this}.read();
  }

  [[nodiscard]] constexpr const line<Number>& value() const noexcept { return stack_[0]; }

  // What an `expression_reader` calls.

  constexpr void number(std::int64_t given) noexcept { stack_[count_++] = {given, 0}; }

  constexpr void symbol(text_ref name) noexcept {
    const auto& label = labels_[to_name(name)];
    stack_[count_++] = label.is_found ? line<Number>{label.extent, 0} : line<Number>{0, 1};
  }

  DIMLIT_DETAIL_OUTLINE constexpr void apply(op what) noexcept {
    const line<Number> b = stack_[count_ - 1];
    if (what < op::negate) --count_;
    line<Number>& a = stack_[count_ - 1];
    if (what == op::add || what == op::subtract) {
      const line<Number> added = what == op::add ? b : line<Number>{negated(b.offset), negated(b.slope)};
      a = {context_.add(a.offset, added.offset), context_.add(a.slope, added.slope)};
    } else if (what == op::negate) {
      a = {negated(a.offset), negated(a.slope)};
    } else if (what == op::multiply && (a.slope.is(0) || b.slope.is(0))) {
      a = {product(a.offset, b.offset), a.slope.is(0) ? product(a.offset, b.slope) : product(a.slope, b.offset)};
    } else if (is_linear = is_linear && a.slope.is(0) && b.slope.is(0); is_linear && !context_.failed()) {
      a.offset = applied(what, a.offset, b.offset);
    }
  }

 private:
  [[nodiscard]] constexpr Number negated(const Number& a) const noexcept { return detail::negated(context_, a); }

  [[nodiscard]] constexpr Number size_of(Number a) const noexcept {
    if (!context_.at_least(a, -INT64_MAX)) context_.fail(errc::overflow) << "an expression overflows 64 bits";
    return context_.failed() ? Number{0} : context_.magnitude(a);
  }

  [[nodiscard]] DIMLIT_DETAIL_OUTLINE constexpr Number product(const Number& a, const Number& b) const noexcept {
    if constexpr (rule_context<Number>::has_expressions) return context_.multiply(a, b);
    const Number size = context_.multiply(size_of(a), size_of(b));
    return context_.select(context_.is_equal(context_.is_less(a, 0), context_.is_less(b, 0)), size, negated(size));
  }

  [[nodiscard]] DIMLIT_DETAIL_OUTLINE constexpr Number quotient(const Number& a, const Number& b) const noexcept {
    const Number divisor = at_least(context_, "a divisor", b, 1);
    if constexpr (rule_context<Number>::has_expressions) return context_.divide_down(a, divisor);
    const Number size = size_of(a);
    return context_.select(context_.is_less(a, 0), negated(context_.divide_up(size, divisor)),
                           context_.divide_down(size, divisor));
  }

  [[nodiscard]] constexpr Number power(const Number& base, const Number& exponent) const noexcept {
    if (!exponent.known() || exponent.value() < 0 || exponent.value() > 63) {
      context_.fail(errc::invalid_argument)
          << "an exponent is " << exponent << " but must be a fixed number from 0 to 63";
      return 1;
    }
    Number total = 1;
    for (std::int64_t i = 0; i != exponent.value(); ++i) total = product(total, base);
    return total;
  }

  [[nodiscard]] constexpr Number applied(op what, const Number& a, const Number& b) const noexcept {
    if (what == op::floor_divide) return quotient(a, b);
    if (what == op::ceil_divide) return negated(quotient(negated(a), b));
    if (what == op::remainder) return context_.add(a, negated(product(quotient(a, b), b)));
    if (what == op::power) return power(a, b);
    if (what == op::max) return context_.larger(a, b);
    if (what == op::min) return negated(context_.larger(negated(a), negated(b)));
    return what == op::magnitude ? size_of(a) : a;
  }

  rule_context<Number>& context_;
  const Labels& labels_;
  line<Number> stack_[max_pending_ops + 2];
  std::size_t count_ = 0;
};
}  // namespace dimlit::detail
