#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/extent.hpp>
#include <dimlit/runtime/shape_ref.hpp>

namespace dimlit::detail {
enum class operation : std::uint8_t {
  constant,
  input,
  // These cannot fail.
  add,
  subtract,
  multiply,
  divide_down,
  divide_up,
  is_less,
  at_least_one,
  slice_length,
  // These are checks.
  checked_add,
  checked_multiply,
  at_least,
  not_zero,
  divides,
  equal,
  broadcast,
  broadcast_to,
};

[[nodiscard]] constexpr bool is_check(operation what) noexcept { return what >= operation::checked_add; }

[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool broadcast_extents(std::int64_t a, std::int64_t b,
                                                                    std::int64_t& both) noexcept {
  both = a == 1 ? b : a;
  return a == b || b == 1 || a == 1;
}

/// Does one operation on known values. False if it is a check, and fails.
template <operation Operation>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool execute(std::int64_t& out, std::int64_t a, std::int64_t b,
                                                          std::int64_t c, std::int64_t d) noexcept {
  // clang-format off
  switch (Operation) {
    case operation::constant:
    case operation::input: break;
    case operation::add: out = a + b; break;
    case operation::subtract: out = a - b; break;
    case operation::multiply: out = a * b; break;
    case operation::divide_down: out = divide_down(a, b); break;
    case operation::divide_up: out = divide_up(a, b); break;
    case operation::is_less: out = a < b ? 1 : 0; break;
    case operation::at_least_one: out = a > 1 ? a : 1; break;
    case operation::slice_length: out = slice_length(a, b, c, d); break;
    case operation::checked_add: return checked_add(a, b, out);
    case operation::checked_multiply: return checked_multiply(a, b, out);
    case operation::at_least: return a >= b;
    case operation::not_zero: return a != 0;
    case operation::divides: return divide_down(a, b) * b == a;
    case operation::equal: return a == b;
    case operation::broadcast: return broadcast_extents(a, b, out);
    case operation::broadcast_to: return a == b || a == 1;
  }
  // clang-format on
  return true;
}

struct node {
  operation what;
  int operands[4];     ///< Earlier nodes. An input's first is the first node of its shape.
  std::int64_t value;  ///< A constant's value; for an input, the most it can be.
};

/// The arithmetic and checks that a rule could not do for want of an extent, in the order that it asked for them.
struct program {
  static constexpr int capacity = 1024;

  node nodes[capacity];
  int size;  ///< Above `capacity` if it overflowed.
  int outputs[max_rank];

  constexpr int add(const node& step) noexcept {
    if (size < capacity) nodes[size] = step;
    return size++ < capacity ? size - 1 : 0;
  }

  constexpr int add_input(int first_of_shape, std::int64_t most) noexcept {
    return add({operation::input, {first_of_shape}, most});
  }
};
}  // namespace dimlit::detail
