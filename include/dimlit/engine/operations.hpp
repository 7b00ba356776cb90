#pragma once
#include <cstdint>
#include <dimlit/dimensions/extent.hpp>
#include <dimlit/support/compiler.hpp>
#include <type_traits>

// The instructions of a traced program, and what each does to integers.
namespace dimlit::detail {
enum class operation : std::uint8_t {
  constant,
  input,
  // These cannot fail.
  copy,
  add,
  subtract,
  multiply,
  saturating_multiply,
  divide_down,
  divide_up,
  remainder,
  magnitude,
  larger,
  keep_bits,
  is_less,
  is_equal,
  select,
  slice_bound,
  slice_length,
  // These are checks.
  checked_add,
  checked_multiply,
  at_least,
  is_index,
  not_zero,
  divides,
  equal,
  broadcast,
  broadcast_to,
};

[[nodiscard]] constexpr bool is_check(operation what) noexcept {
  return static_cast<int>(what) >= static_cast<int>(operation::checked_add);
}

/// False if the operation is a check, and fails. `Int` holds the operands and the result.
template <operation Operation, class Int = std::int64_t>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool execute(std::int64_t& out, std::type_identity_t<Int> a,
                                                          std::type_identity_t<Int> b = 0,
                                                          std::type_identity_t<Int> c = 0,
                                                          std::type_identity_t<Int> d = 0) noexcept {
  // Without a sign, a constant divisor needs no correction.
  using natural = std::make_unsigned_t<Int>;
  // clang-format off
  switch (Operation) {
    case operation::copy: out = a; return true;
    case operation::add: out = a + b; return true;
    case operation::subtract: out = a - b; return true;
    case operation::multiply: out = static_cast<Int>(a * b); return true;
    case operation::saturating_multiply: out = saturating_multiply(a, b); return true;
    case operation::divide_down: out = static_cast<Int>(natural(a) / natural(b)); return true;
    case operation::divide_up: out = static_cast<Int>((natural(a) + natural(b - 1)) / natural(b)); return true;
    case operation::remainder: out = static_cast<Int>(natural(a) % natural(b)); return true;
    case operation::magnitude: out = a < 0 ? -a : a; return true;
    case operation::larger: out = a > b ? a : b; return true;
    case operation::keep_bits: out = a & b; return true;
    case operation::is_less: out = a < b ? 1 : 0; return true;
    case operation::is_equal: out = a == b ? 1 : 0; return true;
    case operation::select: out = a != 0 ? b : c; return true;
    case operation::slice_bound: out = slice_bound(a, b, c); return true;
    case operation::slice_length: out = slice_length(a, b, c, d); return true;
    case operation::checked_add: return checked_add(a, b, out);
    case operation::checked_multiply: return checked_multiply(a, b, out);
    case operation::at_least: return a >= b;
    case operation::is_index: return natural(a) < natural(b);
    case operation::not_zero: return a != 0;
    case operation::divides: return natural(a) % natural(b) == 0;
    case operation::equal: return a == b;
    case operation::broadcast: out = a == 1 ? b : a; return a == b || b == 1 || a == 1;
    case operation::broadcast_to: return a == b || a == 1;
    default: return true;
  }
  // clang-format on
}
}  // namespace dimlit::detail
