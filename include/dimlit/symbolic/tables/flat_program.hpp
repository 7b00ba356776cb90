#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <dimlit/symbolic/expressions/stored.hpp>
#include <dimlit/symbolic/tables/interner.hpp>
#include <memory_resource>
#include <vector>

// NOLINTBEGIN(misc-no-recursion): to `max_operation_depth`, or the depth of a claim
namespace dimlit::detail {

/// Sums and claims as straight-line steps on registers, of which no two do the same. The steps check nothing and wrap
/// around; `magnitudes` shows for which values they cannot.
class flat_program {
 public:
  using place = std::uint32_t;

  /// A symbol, with the bounds that all conditions together give it.
  struct input {
    symbol_cells name;
    place to;
    cell least;
    cell most;
    cell most_unchecked;  ///< Up to here, nothing can overflow.
  };

  explicit flat_program(std::pmr::memory_resource* memory)
      : registers(memory), inputs(memory), steps_(memory), keys_(memory) {}

  std::pmr::vector<cell> registers;
  std::pmr::vector<input> inputs;

  // Each of these gives the register that will hold the value.
  place of_symbol(factor_ref symbol) { return input_of(symbol).to; }

  place of_number(cell value) {
    const place found = of_key({-1, value});
    registers[found] = value;
    return found;
  }

  place of_sum(sum_ref sum) {
    if (sum.is_bare_factor()) return of_factor(sum.first_factor());
    place total = of_number(sum.constant());
    for (const monomial_ref monomial : sum.monomials()) {
      items<factor_ref> factors = monomial.factors();
      place product = of_factor(*factors);
      for (++factors; factors != factors.last; ++factors) {
        product = of_step(kind::multiply_add, product, of_factor(*factors), of_number(0));
      }
      const bool is_all =
          monomial.coefficient() == 1 && sum.constant() == 0 && monomial.cells == sum.first_monomial().cells;
      total = is_all ? product : of_step(kind::multiply_add, product, of_number(monomial.coefficient()), total);
    }
    return total;
  }

  /// It is negative if the claim is false.
  place of_claim(claim_ref claim) {
    if (claim.is(relation::at_least)) return of_sum(claim.sum());
    if (claim.is_comparison()) {
      return of_step(claim.is(relation::equal) ? kind::is_zero : kind::is_not_zero, of_sum(claim.sum()), of_number(0));
    }
    const bool needs_all = claim.is(relation::all);
    place total = of_number(needs_all ? 0 : -1);
    for (const claim_ref part : claim.parts())
      total = of_step(needs_all ? kind::min : kind::max, total, of_claim(part));
    return total;
  }

  input& input_of(factor_ref symbol) {
    const auto found = std::ranges::find_if(inputs, [&](const input& next) { return next.name.factor() == symbol; });
    if (found != inputs.end()) return *found;
    input fresh{{}, of_key({-2, static_cast<cell>(inputs.size())}), 0, unbounded, 0};
    copy_item(fresh.name.at, symbol.cells);
    return inputs.emplace_back(fresh);
  }

  DIMLIT_DETAIL_WRAPS void run() noexcept {
    cell* const at = registers.data();
    for (const step& next : steps_) {
      const auto a = static_cast<std::uint64_t>(at[next.a]);
      const auto b = static_cast<std::uint64_t>(at[next.b]);
      at[next.to] = next.what == kind::multiply_add ? static_cast<cell>(a * b + static_cast<std::uint64_t>(at[next.c]))
                                                    : run_rare(next.what, a, b);
    }
  }

  /// For each register, what its magnitude cannot pass while no symbol passes `limit`. That saturates at `unbounded`.
  [[nodiscard]] std::pmr::vector<cell> magnitudes(cell limit) const {
    std::pmr::vector<cell> most{registers, registers.get_allocator()};
    for (cell& number : most) number = larger(number, -number);
    for (const input& next : inputs) most[next.to] = smaller(next.most, limit);
    for (const step& next : steps_) {
      most[next.to] =
          next.what == kind::multiply_add
              ? saturating_add(saturating_multiply(larger(most[next.a], 1), larger(most[next.b], 1)), most[next.c])
              : larger(larger(most[next.a], most[next.b]), 1);
    }
    return most;
  }

  /// For numbers that are not negative.
  [[nodiscard]] static cell saturating_add(cell a, cell b) noexcept { return a > unbounded - b ? unbounded : a + b; }

 private:
  enum class kind : std::uint8_t { multiply_add, shift, mask, quotient, remainder, min, max, is_zero, is_not_zero };

  struct step {
    kind what;
    place a;
    place b;
    place c;
    place to;
  };

  /// A divisor is 0 only where a condition fails.
  [[nodiscard]] DIMLIT_DETAIL_INLINE static cell run_rare(kind what, std::uint64_t a, std::uint64_t b) noexcept {
    // clang-format off
    switch (what) {
      case kind::shift: return static_cast<cell>(a >> b);
      case kind::mask: return static_cast<cell>(a & b);
      case kind::quotient: return static_cast<cell>(a / larger(b, 1));
      case kind::remainder: return static_cast<cell>(a % larger(b, 1));
      case kind::min: return smaller(static_cast<cell>(a), static_cast<cell>(b));
      case kind::max: return larger(static_cast<cell>(a), static_cast<cell>(b));
      default: return (a == 0) == (what == kind::is_zero) ? 0 : -1;
    }
    // clang-format on
  }

  /// The register that a key has, or a new one that holds 0.
  place of_key(std::initializer_list<cell> key) {
    const place found = keys_.add(key);
    registers.resize(keys_.size());
    return found;
  }

  place of_step(kind what, place a, place b, place c = 0) {
    const place fresh = keys_.size();
    const place found = of_key({static_cast<cell>(what), a, b, c});
    if (found == fresh) steps_.push_back({what, a, b, c, found});
    return found;
  }

  place of_factor(factor_ref factor) {
    if (factor.is_symbol()) return of_symbol(factor);
    place value = of_sum(*factor.operands());
    if (factor.is_extreme()) {
      const kind what = factor.is(factor_op::min) ? kind::min : kind::max;
      for (const sum_ref next : factor.later_operands()) value = of_step(what, value, of_sum(next));
      return value;
    }
    const bool is_quotient = factor.is(factor_op::quotient);
    const auto divisor = static_cast<std::uint64_t>(factor.divisor().constant());
    if (!factor.divisor().is_constant() || !std::has_single_bit(divisor)) {
      return of_step(is_quotient ? kind::quotient : kind::remainder, value, of_sum(factor.divisor()));
    }
    return is_quotient ? of_step(kind::shift, value, of_number(std::countr_zero(divisor)))
                       : of_step(kind::mask, value, of_number(factor.divisor().constant() - 1));
  }

  std::pmr::vector<step> steps_;
  interner<cell> keys_;  ///< What each register holds: a step, -1 and a number, or -2 and an input.
};

}  // namespace dimlit::detail
// NOLINTEND(misc-no-recursion)
