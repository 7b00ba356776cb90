#pragma once
#include <cstddef>
#include <dimlit/runtime/rules/labelled.hpp>

namespace dimlit::detail {
/// Checks shapes against a signature, and gives each label's extent in the order of first use.
struct match_rule {
  static constexpr const char* name = "match";

  static constexpr void apply(auto& rule, text_ref text, const auto&... shapes) noexcept {
    pattern labels{text, false};
    for (std::size_t i = 0; i < labels.count(); ++i) {
      if (labels.is(i, token_kind::open) || labels.is(i, token_kind::close) || labels.is(i, token_kind::arrow)) {
        labels.fail_at(i, errc::syntax, "expected a label, a number, '_' or '...' but found");
      }
    }
    labelled_operand operands[] = {{&shapes}...};
    if (!accept(rule, labels) || !bind_operands(rule, labels, labels.count(), operands)) return;
    for (const labelled_operand& operand : operands) {
      for (std::size_t i = operand.first; i < operand.last; ++i) {
        if (labels.is(i, token_kind::number)) {
          same_extent(rule, operand.at(rule, labels, i), dimension{labels.value(i)});
        } else if (labels.is(i, token_kind::label) && labels.find(labels.spelling(i), 0, i) == i) {
          rule.append(resolve_label(rule, labels, labels.spelling(i), operands, false));
        }
      }
    }
  }
};
}  // namespace dimlit::detail
