#pragma once
#include <string>
#include <vector>

#include "drawn_expression.hpp"

// NOLINTBEGIN(misc-no-recursion): it is a tree
/// A random condition, which is evaluated here with no simplifying.
class drawn_condition {
 public:
  drawn_condition(const chooser& below, unsigned depth)
      : kind_(depth == 0 ? below(comparisons) : comparisons + below(3)) {
    for (int i = 0; i != 2; ++i) {
      if (depth == 0) sides_.emplace_back(below, below(3), "++-*/%<>");
      if (depth != 0) parts_.emplace_back(below, below(depth));
    }
  }

  /// Nothing if a divisor is not positive.
  [[nodiscard]] std::optional<bool> value(const sizes& given) const {
    if (kind_ >= comparisons) {
      const auto a = parts_[0].value(given);
      const auto b = parts_[1].value(given);
      if (!a || !b) return std::nullopt;
      return std::array{*a && *b, *a || *b, !*a}[kind_ - comparisons];
    }
    bool has_negative_divisor = false;
    const auto a = sides_[0].value(given, has_negative_divisor);
    const auto b = sides_[1].value(given, has_negative_divisor);
    if (!a || !b || has_negative_divisor) return std::nullopt;
    return std::array{(*a < *b), *a <= *b, (*a > *b), *a >= *b, *a == *b, *a != *b}[kind_];
  }

  [[nodiscard]] std::string text(const chooser& below) const {
    const unsigned dialect = below(3);
    if (kind_ < comparisons) {
      const std::string a = sides_[0].text(below);
      const std::string b = sides_[1].text(below);
      if (dialect == 0) return std::array{"Lt(", "Le(", "Gt(", "Ge(", "Eq(", "Ne("}[kind_] + a + ", " + b + ")";
      return a + std::array{" < ", "<=", ">", " >= ", " == ", " != "}[kind_] + b;
    }
    const std::string a = "(" + parts_[0].text(below) + ")";
    if (kind_ == comparisons + 2) return std::array{"not ", "~", "!"}[dialect] + a;
    const auto signs = kind_ == comparisons ? std::array{" and ", " & ", "&&"} : std::array{" or ", " | ", "||"};
    return a + signs[dialect] + "(" + parts_[1].text(below) + ")";
  }

 private:
  static constexpr unsigned comparisons = 6;  ///< Then come `and`, `or` and `not`.

  unsigned kind_;
  std::vector<drawn_expression> sides_;
  std::vector<drawn_condition> parts_;
};
// NOLINTEND(misc-no-recursion)
