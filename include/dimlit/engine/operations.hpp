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
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool execute([[maybe_unused]] std::int64_t& out,
                                                          std::type_identity_t<Int> a,
                                                          [[maybe_unused]] std::type_identity_t<Int> b = 0,
                                                          [[maybe_unused]] std::type_identity_t<Int> c = 0,
                                                          [[maybe_unused]] std::type_identity_t<Int> d = 0) noexcept {
  // Without a sign, a constant divisor needs no correction.
  using natural [[maybe_unused]] = std::make_unsigned_t<Int>;
  // A switch would be inlined whole into each step.
  if constexpr (Operation == operation::add) out = a + b;
  if constexpr (Operation == operation::subtract) out = a - b;
  if constexpr (Operation == operation::multiply) out = static_cast<Int>(a * b);
  if constexpr (Operation == operation::saturating_multiply) out = saturating_multiply(a, b);
  if constexpr (Operation == operation::divide_down) out = static_cast<Int>(natural(a) / natural(b));
  if constexpr (Operation == operation::divide_up) out = static_cast<Int>((natural(a) + natural(b - 1)) / natural(b));
  if constexpr (Operation == operation::remainder) out = static_cast<Int>(natural(a) % natural(b));
  if constexpr (Operation == operation::magnitude) out = a < 0 ? -a : a;
  if constexpr (Operation == operation::larger) out = a > b ? a : b;
  if constexpr (Operation == operation::keep_bits) out = a & b;
  if constexpr (Operation == operation::is_less) out = a < b ? 1 : 0;
  if constexpr (Operation == operation::is_equal) out = a == b ? 1 : 0;
  if constexpr (Operation == operation::select) out = a != 0 ? b : c;
  if constexpr (Operation == operation::slice_bound) out = slice_bound(a, b, c);
  if constexpr (Operation == operation::slice_length) out = slice_length(a, b, c, d);
  if constexpr (Operation == operation::broadcast) out = a == 1 ? b : a;
  if constexpr (Operation == operation::checked_add) return checked_add(a, b, out);
  if constexpr (Operation == operation::checked_multiply) return checked_multiply(a, b, out);
  if constexpr (Operation == operation::at_least) return a >= b;
  if constexpr (Operation == operation::is_index) return natural(a) < natural(b);
  if constexpr (Operation == operation::not_zero) return a != 0;
  if constexpr (Operation == operation::divides) return natural(a) % natural(b) == 0;
  if constexpr (Operation == operation::equal) return a == b;
  if constexpr (Operation == operation::broadcast) return a == b || b == 1 || a == 1;
  if constexpr (Operation == operation::broadcast_to) return a == b || a == 1;
  return true;
}
}  // namespace dimlit::detail
