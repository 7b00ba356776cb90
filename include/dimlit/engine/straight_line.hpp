#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/program.hpp>
#include <dimlit/support/literal.hpp>

// The code that a traced program becomes.
namespace dimlit::detail {
/// A GPU takes two or more instructions for each on 64 bits. So a program with a narrow index type keeps every number
/// in 32 bits as well, and does a step in those if its numbers fit. A cast from the wide ones would be widened back.
template <operation Operation, bool IsNarrow>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool execute_step(std::int64_t* wide, std::int32_t* narrow, int result,
                                                               int a, int b, int c, int d) noexcept {
  bool passes = false;
  if constexpr (IsNarrow) {
    passes = execute<Operation, std::int32_t>(wide[result], narrow[a], narrow[b], narrow[c], narrow[d]);
  } else {
    passes = execute<Operation>(wide[result], wide[a], wide[b], wide[c], wide[d]);
  }
  narrow[result] = static_cast<std::int32_t>(wide[result]);
  return passes;
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): as a function, it would be evaluated for each operand of each step
#define DIMLIT_DETAIL_SLOT(operand) (Steps >> operand * slot_bits & (max_program_size - 1))

/// Calls that differ only in their constants share it. Each `run` counts the checks that pass, and uses an array and
/// not a fold, which clang limits to 256 operands.
template <bool IsChecked, class Results, packed_step... Steps>
struct straight_line;

template <bool IsChecked, std::size_t... Result, packed_step... Steps>
struct straight_line<IsChecked, std::index_sequence<Result...>, Steps...> {
  template <int First>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool run([[maybe_unused]] std::int64_t* slot,
                                                               [[maybe_unused]] int& passed) noexcept {
    bool passes = true;
    [[maybe_unused]] const bool in_order[] = {
        true, (passes = (passes || !IsChecked) &&
                        execute<operation_in<Steps>>(slot[First + Result], slot[DIMLIT_DETAIL_SLOT(0)],
                                                     slot[DIMLIT_DETAIL_SLOT(1)], slot[DIMLIT_DETAIL_SLOT(2)],
                                                     slot[DIMLIT_DETAIL_SLOT(3)]) &&
                        (!value_of<is_check(operation_in<Steps>)> || ++passed != 0))...};
    return passes;
  }

  template <int First>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool run([[maybe_unused]] std::int64_t* slot,
                                                               [[maybe_unused]] std::int32_t* narrow,
                                                               [[maybe_unused]] int& passed) noexcept {
    bool passes = true;
    [[maybe_unused]] const bool in_order[] = {
        true, (passes = (passes || !IsChecked) &&
                        execute_step<operation_in<Steps>, is_narrow_step<Steps>>(
                            slot, narrow, First + int{Result}, DIMLIT_DETAIL_SLOT(0), DIMLIT_DETAIL_SLOT(1),
                            DIMLIT_DETAIL_SLOT(2), DIMLIT_DETAIL_SLOT(3)) &&
                        (!value_of<is_check(operation_in<Steps>)> || ++passed != 0))...};
    return passes;
  }
};

#undef DIMLIT_DETAIL_SLOT
}  // namespace dimlit::detail
