#pragma once
#include <cstdint>
#include <dimlit/support/arithmetic.hpp>
#include <dimlit/views/vectors/aligned.hpp>

// What the calls that hand a view's address to the hardware need of it. Any other operand gives 0s, and the call's rule
// or the door then says what is wrong.
namespace dimlit::detail {
template <class View>
concept addressed = of_kind<View, kind::view> && has_pointer<View>;

template <class View>
inline constexpr std::int64_t addressed_bytes = 0;

template <addressed View>
inline constexpr std::int64_t addressed_bytes<View> = sizeof(elements_of<View>);

template <class View>
using addressed_bits = fixed_number<8 * addressed_bytes<View>>;

/// Whether the elements are a power of two of bytes, up to `most`, and nothing has failed.
constexpr bool require_element_bytes(auto& context, std::int64_t bits, std::int64_t most) noexcept {
  if (bits == 0) {
    context.fail(errc::invalid_argument) << "the view has a handle and no pointer; recast small elements to bytes";
  } else if (bits < 8 || bits > 8 * most || !is_power_of_two(bits)) {
    context.fail(errc::invalid_argument) << "an element has " << bits
                                         << " bits, but must have a power of two from 8 to " << 8 * most;
  }
  return !context.failed();
}
}  // namespace dimlit::detail
