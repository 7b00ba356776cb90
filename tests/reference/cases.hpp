#pragma once
#include <dimlit/dimlit.hpp>
#include <string>
#include <string_view>
#include <vector>

/// One line of cases.txt.
struct reference_case {
  std::string line;
  std::string rule;
  std::vector<dimlit::dyn_shape> operands;
  std::vector<std::string> arguments;
  std::string expected;

  explicit reference_case(std::string_view text);

  /// Runs the rule on these operands, with the run-time engine.
  [[nodiscard]] dimlit::result<dimlit::dyn_shape> run(const std::vector<dimlit::dyn_shape>& shapes) const;
};

/// What a typed call gave.
struct typed_outcome {
  dimlit::result<dimlit::dyn_shape> value;
  std::string_view type;  ///< The text of the result's type; "error" if the types prove one.

  template <class S>
  typed_outcome(const dimlit::result<S>& outcome)
      : value(outcome ? dimlit::result<dimlit::dyn_shape>{*outcome} : outcome.error()), type("error") {
    if constexpr (dimlit::typed_shape<S>) type = dimlit::text<S>;
  }
};

/// Checks a typed call against the run-time engine. `patterns` are its operands' types, between bars.
void check_typed(std::string_view line, std::string_view patterns, const typed_outcome& typed);
