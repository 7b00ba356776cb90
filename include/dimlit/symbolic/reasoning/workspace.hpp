#pragma once
#include <cstddef>
#include <dimlit/symbolic/reasoning/condition_gatherer.hpp>

namespace dimlit::detail {
/// Where one call works on expressions. Each part is given the earlier ones that it uses, and knows no later one.
struct workspace {
  symbolic_fault fault;
  polynomials sums;
  assumptions known;
  prover proofs{fault, sums, known};
  simplifier forms{fault, sums, known, proofs};
  division_prover divisions{fault, sums, known, proofs, forms};
  condition_gatherer conditions{fault, sums, known, proofs, forms, divisions};

  /// A fifth of the cells are for facts.
  constexpr workspace(cell* cells, cell count) noexcept
      : sums{fault, cells + count / 5, count - count / 5}, known{fault, cells, count / 5} {}

  /// Completes a `stored_shape` whose extents are written. `results` has a sum for each `dynamic` among them.
  /// It returns the number of cells.
  constexpr cell store(cell* cells, std::size_t rank, sum_ref* results, bool are_extents) noexcept {
    std::size_t dynamic_count = 0;
    for (std::size_t axis = 0; axis != rank; ++axis) dynamic_count += cells[axis] == dynamic ? 1 : 0;
    conditions.finish(results, dynamic_count, are_extents);
    stored_writer out{cells, rank};
    std::size_t count = 0;
    for (std::size_t axis = 0, next = 0; axis != rank; ++axis) {
      if (cells[axis] != dynamic) continue;
      const sum_ref sum = results[next++];
      sum.is_constant() ? void(cells[axis] = sum.constant()) : out.put(results[count++] = sum);
    }
    out.put_list([&] {
      for (std::size_t i = 0; i != known.symbol_count; ++i) {
        const bounded_symbol& next = known.symbols[i];
        const factor_ref symbol = next.name.factor();
        bool is_needed = next.least > 1 || next.has_explicit_minimum || next.most != unbounded;
        for (std::size_t j = 0; j != count && !is_needed; ++j) is_needed = mentions(results[j], symbol);
        for (std::size_t j = 0; j != known.fact_count && !is_needed; ++j) is_needed = mentions(known.facts[j], symbol);
        if (!is_needed && !next.is_relied_on) continue;
        // A shape keeps a bound that it relies on as a condition, unless the symbol is there to imply it.
        out.put_symbol(symbol, next.least, next.most, next.has_explicit_minimum || (are_extents && !is_needed),
                       next.is_relied_on && !are_extents);
      }
    });
    out.put_list([&] {
      for (std::size_t i = 0; i != known.fact_count; ++i) out.put(known.facts[i]);
    });
    if (out.size() > max_stored_cells) {
      fault.report(errc::limit_exceeded, "the expressions and conditions take too many bytes", max_stored_cells * 8);
    }
    return out.size();
  }
};

/// False if the cells ran out.
template <cell Count, class Job>
DIMLIT_DETAIL_OUTLINE constexpr bool work_in_cells(const Job& job, bool& outcome) {
  cell cells[Count];
  workspace work{cells, Count};
  outcome = job(work);
  return !work.fault.ran_out_of_cells;
}

/// What `job(workspace)` answers. Most need few cells, and so little stack. One that runs out starts again with all, so
/// it must not depend on what it has written.
template <class Job>
constexpr bool with_workspace(const Job& job) {
  bool outcome = false;
  if (std::is_constant_evaluated() || !work_in_cells<640>(job, outcome))
    work_in_cells<5 * max_stored_cells>(job, outcome);
  return outcome;
}
}  // namespace dimlit::detail
