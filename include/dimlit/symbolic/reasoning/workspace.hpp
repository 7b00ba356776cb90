#pragma once
#include <cstddef>
#include <dimlit/symbolic/reasoning/logic.hpp>

namespace dimlit::detail {
/// Where one call works on expressions.
struct workspace : reasoner {
  claim_logic logic{*this};
  bool is_guarded = false;  ///< An equality that cannot be proved becomes a condition.

  constexpr workspace(cell* cells, cell count) noexcept : reasoner(cells, count) {}

 private:
  // It comes first, since clang cannot evaluate a template that is defined after its use.
  constexpr void put_conditions(stored_writer& out, bool is_shape, const auto& is_used) noexcept {
    out.put_list([&] {
      for (std::size_t i = 0; i != known.symbol_count; ++i) {
        const bounded_symbol& next = known.symbols[i];
        const factor_ref symbol = next.name.factor();
        const bool is_needed = next.least > 1 || next.has_explicit_minimum || next.most != unbounded ||
                               is_used(symbol) || known.constrains(symbol);
        if (!is_needed && !next.is_relied_on) continue;
        // A shape keeps a bound that it relies on as a condition, unless the symbol is there to imply it.
        out.put_symbol(symbol, next.least, next.most, next.has_explicit_minimum || (is_shape && !is_needed),
                       next.is_relied_on && !is_shape);
      }
    });
    out.put_list([&] {
      for (std::size_t i = 0; i != known.fact_count; ++i) out.put(known.facts[i]);
    });
    out.put_list([&] {
      for (std::size_t i = 0; i != known.choice_count; ++i) out.put(claim_ref{known.choices[i]});
    });
    out.put_cell(known.shows_equalities ? 1 : 0);
  }

 public:
  /// Brings the conditions and some sums into the form in which they are stored. The first `extents` must not be
  /// negative.
  constexpr void finish(sum_ref* results = nullptr, std::size_t count = 0, std::size_t extents = 0) noexcept {
    conditions.finish(results, count, extents);
    for (std::size_t round = 0; round != max_conditions && known.choice_count != 0 && !fault; ++round) {
      logic.restate_choices();
      if (conditions.is_settled()) break;
      conditions.finish(results, count, extents);
    }
  }

  /// Completes a `stored_shape` whose extents are written. `results` has a sum for each `dynamic` among them, and then
  /// those of the trailer. It returns the number of cells.
  constexpr cell store(cell* cells, std::size_t rank, sum_ref* results, bool are_extents,
                       std::size_t trailing = 0) noexcept {
    std::size_t count = 0;
    for (std::size_t axis = 0; axis != rank; ++axis) count += cells[axis] == dynamic ? 1 : 0;
    finish(results, count + trailing, are_extents ? count : 0);
    stored_writer out{cells, rank};
    for (std::size_t axis = 0, next = 0; axis != rank; ++axis) {
      if (cells[axis] != dynamic) continue;
      const sum_ref sum = results[next++];
      sum.is_constant() ? void(cells[axis] = sum.constant()) : out.put(sum);
    }
    put_conditions(out, are_extents, [&](factor_ref symbol) {
      for (std::size_t i = 0; i != count + trailing; ++i) {
        if (mentions(results[i], symbol)) return true;
      }
      return false;
    });
    for (std::size_t i = 0; i != trailing; ++i) out.put(results[count + i]);
    return checked_size(out);
  }

  /// The same for a shape of no dimensions, whose trailer is a claim.
  constexpr cell store(cell* cells, claim_ref claim) noexcept {
    finish();
    stored_writer out{cells, 0};
    put_conditions(out, false, [&](factor_ref symbol) { return mentions(claim, symbol); });
    out.put(claim);
    return checked_size(out);
  }

 private:
  constexpr cell checked_size(const stored_writer& out) noexcept {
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
