#pragma once
#include <cstddef>
#include <dimlit/runtime/rules/broadcast.hpp>
#include <dimlit/runtime/rules/labelled.hpp>

namespace dimlit::detail {
struct einsum_rule {
  static constexpr const char* name = "einsum";

  static constexpr void apply(auto& rule, text_ref text, const auto&... shapes) noexcept {
    pattern labels{text, true};
    const std::size_t arrow = labels.find(token_kind::arrow, 0, labels.count());
    check_syntax(labels, arrow);
    labelled_operand operands[] = {{&shapes}...};
    if (!accept(rule, labels) || !bind_operands(rule, labels, arrow, operands)) return;

    const auto append_ellipsis = [&]<std::size_t... I>(std::index_sequence<I...>) {
      append_broadcast(
          rule, axis_run{*operands[I].shape, operands[I].ellipsis - operands[I].first + operands[I].ellipsis_rank(),
                         operands[I].ellipsis_rank()}...);
    };
    const bool is_implicit = arrow == labels.count();
    for (std::size_t i = 0; i < arrow; ++i) {
      if (!labels.is(i, token_kind::label) || labels.find(labels.spelling(i), 0, i) != i) continue;
      const bool is_summed = is_implicit ? labels.find(labels.spelling(i), i + 1, arrow) != arrow
                                         : labels.find(labels.spelling(i), arrow, labels.count()) == labels.count();
      if (is_summed) resolve_label(rule, labels, labels.spelling(i), operands, true);
    }
    if (is_implicit) {
      append_ellipsis(std::make_index_sequence<sizeof...(shapes)>{});
      for (text_ref label = next_single(labels, {}); label.size != 0 && !rule.failed();
           label = next_single(labels, label)) {
        rule.append(resolve_label(rule, labels, label, operands, true));
      }
      return;
    }
    for (std::size_t i = arrow + 1; i < labels.count(); ++i) {
      if (labels.is(i, token_kind::ellipsis)) {
        append_ellipsis(std::make_index_sequence<sizeof...(shapes)>{});
      } else {
        rule.append(resolve_label(rule, labels, labels.spelling(i), operands, true));
      }
    }
    for (const labelled_operand& operand : operands) {
      if (operand.ellipsis_rank() != 0 && labels.find(token_kind::ellipsis, arrow, labels.count()) == labels.count()) {
        rule.fail(errc::rank_mismatch) << "the output of " << quoted{text, '"'} << " has no '...' for "
                                       << counted{operand.ellipsis_rank(), "dimension"} << " of " << *operand.shape;
      }
    }
  }

 private:
  static constexpr void check_syntax(pattern& labels, std::size_t arrow) noexcept {
    for (std::size_t i = 0; i < labels.count(); ++i) {
      if (labels.is(i, token_kind::ellipsis) || i == arrow || (i < arrow && labels.is(i, token_kind::comma))) continue;
      if (!labels.is(i, token_kind::label)) {
        labels.fail_at(i, errc::syntax, "expected a label but found");
      } else if (i > arrow && labels.find(labels.spelling(i), arrow, i) != i) {
        labels.fail_at(i, errc::repeated_name, "repeated output label");
      } else if (i > arrow && labels.find(labels.spelling(i), 0, arrow) == arrow) {
        labels.fail_at(i, errc::unknown_name, "no operand has the output label");
      }
    }
    labels.only_ellipsis(arrow, labels.count());
  }

  [[nodiscard]] static constexpr bool precedes(text_ref a, text_ref b) noexcept {
    for (std::size_t i = 0; i < a.size && i < b.size; ++i) {
      if (a.data[i] != b.data[i]) return a.data[i] < b.data[i];
    }
    return a.size < b.size;
  }

  /// The next label after `previous`, in ASCII order, that is used just once.
  [[nodiscard]] static constexpr text_ref next_single(const pattern& labels, text_ref previous) noexcept {
    text_ref next;
    for (std::size_t i = 0; i < labels.count(); ++i) {
      const text_ref label = labels.spelling(i);
      if (labels.is(i, token_kind::label) && precedes(previous, label) && (next.size == 0 || precedes(label, next)) &&
          labels.find(label, 0, i) == i && labels.find(label, i + 1, labels.count()) == labels.count()) {
        next = label;
      }
    }
    return next;
  }
};
}  // namespace dimlit::detail
