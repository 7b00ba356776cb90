#pragma once
#include <cstddef>
#include <dimlit/engine/checks.hpp>
#include <dimlit/syntax/pattern.hpp>

// What einsum, match and rearrange share: binding a pattern's labels to operands by position.

namespace dimlit::detail {
/// Whether the pattern is free of faults so far; if not, the rule fails.
constexpr bool accept(auto& context, const pattern& labels) noexcept {
  if (labels.fault.cause != nullptr) context.fail(labels.fault, labels.source());
  return !context.failed();
}

/// Checks that `count` labels, and an ellipsis if there is one, account for a shape's dimensions.
constexpr bool covers(auto& context, const pattern& labels, const shape_ref& shape, std::size_t count,
                      bool has_ellipsis) noexcept {
  if (has_ellipsis ? shape.rank < count : shape.rank != count) {
    context.fail(errc::rank_mismatch) << quoted{labels.source(), '"'} << " expects "
                                      << (has_ellipsis ? "at least " : "") << counted{count, "dimension"} << " of "
                                      << shape << ", which has " << shape.rank;
  }
  return !context.failed();
}

/// A label that is also one of the shape's names must stand at that dimension.
constexpr void check_label_place(auto& context, const shape_ref& shape, const name_ref& label,
                                 std::size_t axis) noexcept {
  const std::size_t named = shape.find(label);
  if (named != not_found && named != axis) {
    context.fail(errc::name_mismatch) << "the label " << label << " stands at axis " << axis
                                      << " but is the name of axis " << named << " of " << shape;
  }
}

/// An operand and its run of tokens.
struct labelled_operand {
  const shape_ref* shape;
  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t ellipsis = 0;  ///< `last` if there is none.

  [[nodiscard]] constexpr std::size_t ellipsis_rank() const noexcept {
    return ellipsis == last ? 0 : shape->rank - (last - first - 1);
  }

  [[nodiscard]] constexpr std::size_t axis_of(std::size_t token_index) const noexcept {
    return token_index <= ellipsis ? token_index - first : shape->rank - (last - token_index);
  }

  /// A dimension under its label, which is how a message about it reads best.
  template <class Number>
  [[nodiscard]] constexpr dimension<Number> at(rule_context<Number>& context, const pattern& labels,
                                               std::size_t token_index) const noexcept {
    dimension<Number> found = context.at(*shape, axis_of(token_index));
    if (labels.is(token_index, token_kind::label)) found.name = labels.name(token_index);
    return found;
  }
};

/// Gives each operand one of the comma-separated runs before token `end`.
template <std::size_t Count>
constexpr bool bind_operands(auto& context, pattern& labels, std::size_t end,
                             labelled_operand (&operands)[Count]) noexcept {
  std::size_t runs = 0;
  for (std::size_t first = 0; first <= end; ++runs) {
    const std::size_t last = labels.find(token_kind::comma, first, end);
    const std::size_t ellipsis = labels.only_ellipsis(first, last);
    if (runs < Count) operands[runs] = {operands[runs].shape, first, last, ellipsis};
    first = last + 1;
  }
  if (!accept(context, labels)) return false;
  if (runs != Count) {
    context.fail(errc::invalid_argument) << quoted{labels.source(), '"'} << " describes " << counted{runs, "operand"}
                                         << " but got " << Count;
    return false;
  }
  for (const labelled_operand& operand : operands) {
    const bool has_ellipsis = operand.ellipsis != operand.last;
    if (!covers(context, labels, *operand.shape, operand.last - operand.first - (has_ellipsis ? 1 : 0), has_ellipsis))
      return false;
    for (std::size_t i = operand.first; i < operand.last; ++i) {
      // A diagonal repeats its label, and only one use can be at the name.
      if (!labels.is(i, token_kind::label) || operand.shape->find(labels.name(i)) == not_found) continue;
      bool is_placed = false;
      for (std::size_t use = operand.first; (use = labels.find(labels.spelling(i), use, operand.last)) < operand.last;
           ++use) {
        is_placed = is_placed || operand.shape->name(operand.axis_of(use)) == labels.name(i);
      }
      if (!is_placed) check_label_place(context, *operand.shape, labels.name(i), operand.axis_of(i));
    }
  }
  return !context.failed();
}

/// The extent of a label. Its uses in one operand must be equal; between operands, 1 stretches if `broadcasts`.
template <class Number, std::size_t Count>
constexpr dimension<Number> resolve_label(rule_context<Number>& context, const pattern& labels, text_ref label,
                                          const labelled_operand (&operands)[Count], bool broadcasts) noexcept {
  dimension<Number> all{1};
  for (const labelled_operand& operand : operands) {
    std::size_t use = labels.find(label, operand.first, operand.last);
    if (use == operand.last) continue;
    dimension<Number> here = operand.at(context, labels, use);
    while ((use = labels.find(label, use + 1, operand.last)) < operand.last) {
      here = same_extent(context, here, operand.at(context, labels, use));
    }
    all = DIMLIT_DETAIL_IS_NULL(all.source) ? here
          : broadcasts                      ? broadcast_extent(context, all, here)
                                            : same_extent(context, all, here);
  }
  return all;
}
}  // namespace dimlit::detail
