#pragma once
#include <algorithm>
#include <array>
#include <cstdint>
#include <dimlit/symbolic.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <string>

/// Gives a number below its argument, from a seeded generator or a fuzzer's bytes.
using chooser = std::function<unsigned(unsigned)>;

inline constexpr std::array<const char*, 3> symbol_names{"a", "b", "past_length"};
using sizes = std::array<std::int64_t, 3>;

inline std::string text_of(const sizes& values) {
  std::string text;
  for (std::size_t i = 0; i != values.size(); ++i) text += symbol_names[i] + ("=" + std::to_string(values[i])) + ",";
  return text;
}

inline sizes draw_sizes(const chooser& below) {
  sizes values{};
  for (std::int64_t& value : values) value = below(3) == 0 ? 4 * below(16) : below(2) == 0 ? below(4) : below(14);
  return values;
}

/// Such text reads back with the same values, but not always in the same form.
inline bool divides_by_symbols(std::string_view text) {
  for (std::size_t at = 2; at < text.size(); ++at) {
    const std::string_view before = text.substr(at - 2, 2);
    if ((before == "//" || before == "% ") && (text[at] < '0' || text[at] > '9')) return true;
  }
  return false;
}

/// A `where` clause, and what it means.
struct drawn_conditions {
  const char* text;
  bool (*allows)(std::int64_t a, std::int64_t b, std::int64_t p);
};

inline drawn_conditions draw_conditions(const chooser& below) {
  using n = std::int64_t;
  const drawn_conditions all[] = {
      {"", [](n, n, n p) { return p >= 1; }},
      {"", [](n, n, n p) { return p >= 1; }},
      {" where past_length >= 0", [](n, n, n) { return true; }},
      {" where a <= 8, b >= 3", [](n a, n b, n p) { return a <= 8 && b >= 3 && p >= 1; }},
      {" where a % 4 == 0, b % 2 == 0", [](n a, n b, n p) { return a % 4 == 0 && b % 2 == 0 && p >= 1; }},
      {" where a >= b, past_length >= 0", [](n a, n b, n) { return a >= b; }},
      {" where a + past_length <= 12 and a % b == 0",
       [](n a, n b, n p) { return a + p <= 12 && a % b == 0 && p >= 1; }},
      {" where 2 <= b < 4, (a + 1) % 2 == 0, past_length == 2",
       [](n a, n b, n p) { return b >= 2 && b < 4 && a % 2 == 1 && p == 2; }},
  };
  return all[below(static_cast<unsigned>(std::size(all)))];
}

// NOLINTBEGIN(misc-no-recursion): it is a tree
/// A random expression, which is evaluated here as Python would, with no simplifying.
class drawn_expression {
 public:
  /// `signs` has a character for each operation that it may use, with `<` for min and `>` for max.
  drawn_expression(const chooser& below, unsigned depth, std::string_view signs = "++--**//%<>") {
    if (depth == 0 || below(6) == 0) {
      sign_ = below(3) == 0 ? '#' : 's';
      value_ = below(sign_ == '#' ? 9 : 3);
      return;
    }
    sign_ = signs[below(static_cast<unsigned>(signs.size()))];
    const drawn_expression a{below, depth - 1, signs};
    drawn_expression b{below, depth - 1, signs};
    if ((sign_ == '/' || sign_ == '%') && below(4) != 0) b = {'#', 2 + below(7)};
    *this = {sign_, a, b};
  }

  /// Nothing if a divisor is 0. `has_negative_divisor` is set if one is below that.
  std::optional<std::int64_t> value(const sizes& given, bool& has_negative_divisor) const {
    if (!left_) return sign_ == '#' ? value_ : given[static_cast<std::size_t>(value_)];
    const auto a = left_->value(given, has_negative_divisor);
    const auto b = right_->value(given, has_negative_divisor);
    if (!a || !b) return std::nullopt;
    if (sign_ == '<' || sign_ == '>') return sign_ == '<' ? std::min(*a, *b) : std::max(*a, *b);
    if (sign_ != '/' && sign_ != '%') return sign_ == '+' ? *a + *b : sign_ == '-' ? *a - *b : *a * *b;
    if (*b == 0) return std::nullopt;
    has_negative_divisor = has_negative_divisor || *b < 0;
    const std::int64_t quotient = *a / *b - (*a % *b != 0 && (*a < 0) != (*b < 0) ? 1 : 0);
    return sign_ == '/' ? quotient : *a - quotient * *b;
  }

  /// In the spelling of Python, JAX or SymPy.
  [[nodiscard]] std::string text(const chooser& below) const {
    if (!left_) return sign_ == '#' ? std::to_string(value_) : symbol_names[static_cast<std::size_t>(value_)];
    const std::string a = left_->text(below);
    const std::string b = right_->text(below);
    const unsigned dialect = below(3);
    if (sign_ == '<' || sign_ == '>')
      return (dialect == 0 ? "M" : "m") + ((sign_ == '<' ? "in(" : "ax(") + a) + ", " + b + ")";
    if (sign_ == '/' && dialect != 0)
      return dialect == 1 ? "floordiv(" + a + ", " + b + ")" : "floor(" + a + "/" + b + ")";
    if (sign_ == '%' && dialect != 0) return (dialect == 1 ? "mod(" : "Mod(") + a + ", " + b + ")";
    return "(" + a + (sign_ == '/' ? "//" : std::string{' ', sign_, ' '}) + b + ")";
  }

  /// The same value, by commuting, regrouping and distributing.
  [[nodiscard]] drawn_expression shuffled(const chooser& below) const {
    if (!left_) return *this;
    drawn_expression a = left_->shuffled(below);
    drawn_expression b = right_->shuffled(below);
    const bool commutes = sign_ == '+' || sign_ == '*' || sign_ == '<' || sign_ == '>';
    if (commutes && below(2) == 0) std::swap(a, b);
    if (commutes && a.sign_ == sign_ && below(2) == 0) return {sign_, *a.left_, {sign_, *a.right_, b}};
    if (sign_ == '*' && (a.sign_ == '+' || a.sign_ == '-') && below(2) == 0) {
      return {a.sign_, {'*', *a.left_, b}, {'*', b, *a.right_}};
    }
    return {sign_, a, b};
  }

 private:
  drawn_expression(char sign, std::int64_t value) : sign_(sign), value_(value) {}
  drawn_expression(char sign, const drawn_expression& a, const drawn_expression& b)
      : sign_(sign), left_(std::make_shared<drawn_expression>(a)), right_(std::make_shared<drawn_expression>(b)) {}

  char sign_;
  std::int64_t value_ = 0;
  std::shared_ptr<const drawn_expression> left_;
  std::shared_ptr<const drawn_expression> right_;
};
// NOLINTEND(misc-no-recursion)

/// Draws an expression and holds its simplified form to plain evaluation. It returns what is wrong, if anything is.
inline std::string check_drawn_expression(const chooser& below, unsigned depth, int& compared) {
  const drawn_expression drawn{below, depth};
  const drawn_conditions where = draw_conditions(below);
  const std::string text = drawn.text(below) + where.text;
  const auto parsed = dimlit::try_parse_expr(text);
  if (!parsed && parsed.error().code() == dimlit::errc::limit_exceeded) return {};
  const std::string shown = text + " as " + (parsed ? dimlit::to_string(*parsed).c_str() : parsed.error().c_str());
  for (int attempt = 0; attempt != 12; ++attempt) {
    const sizes given = draw_sizes(below);
    if (!where.allows(std::max<std::int64_t>(given[0], 1), std::max<std::int64_t>(given[1], 1), given[2])) continue;
    bool has_negative_divisor = false;
    const auto expected = drawn.value(given, has_negative_divisor);
    const auto bound = parsed ? dimlit::try_bind(*parsed, text_of(given)) : parsed.error();
    // A divisor whose sign is open is taken to be positive, so a negative one may be refused.
    // A symbol is taken to be at least 1, so 0 may be refused too, but must not give a wrong value.
    const bool has_zero = given[0] == 0 || given[1] == 0;
    if (!expected || (!bound && (has_negative_divisor || has_zero)) || (has_zero && *where.text != '\0')) continue;
    ++compared;
    if (bound != *expected) return shown + " is not " + std::to_string(*expected) + " for " + text_of(given);
  }
  return {};
}
