#pragma once
#include <cstddef>
#include <dimlit/symbolic/reasoning/workspace.hpp>

// A typed shape that exists is valid. These show when a rule's result must be so too, and needs no check for overflow.
namespace dimlit::detail {
[[nodiscard]] constexpr bool has_extent(const stored_shape& shape, const cell* sum) noexcept {
  for (const cell* next = shape.cells + shape.rank; next != shape.symbols(); next += *next) {
    if (same_item(sum, next)) return true;
  }
  return false;
}

/// Whether no step of computing a sum passes its value.
[[nodiscard]] constexpr bool only_grows(const stored_shape& shape, const cell* sum) noexcept {
  bool grows = sum[1] >= 0 && !any_factor(sum, [](const cell* factor) { return !is_symbol(factor); });
  for (const cell* term = sum + header; grows && term != sum + *sum; term += *term) {
    // A 0 could hide the overflow of the factors before it.
    int count = 0;
    for (const cell* factor = term + header; factor != term + *term; factor += *factor) ++count;
    shape.for_each_symbol([&](const cell* symbol, cell least, cell /*most*/) {
      grows = grows && (least > 0 || count <= 2 || !mentions(sum, symbol));
    });
    grows = grows && term[1] > 0;
  }
  return grows;
}

/// The product of the extents that are not 0.
[[nodiscard]] constexpr const cell* nonzero_size(workspace& work, const shape_ref& shape) noexcept {
  const stored_shape stored = shape;
  const cell* size = work.constant(shape.known_product());
  for (const cell* next = stored.cells + stored.rank; next != stored.symbols(); next += *next) {
    size = work.multiply(size, work.greatest_of(next, work.constant(1)));
  }
  return size;
}

/// Whether `result` never has more elements than `operand`.
[[nodiscard]] constexpr bool is_no_larger(const shape_ref& result, const shape_ref& operand) noexcept {
  workspace work;
  work.assume(result);
  work.assume(operand);
  return work.attempt([&] { return work.proves_at_least(nonzero_size(work, operand), nonzero_size(work, result)); });
}
}  // namespace dimlit::detail
