#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/support/compiler.hpp>
#include <type_traits>

// Comparing and copying texts of 2 to 32 characters. At run time, two chunks that may overlap cover a text, which is
// several times as fast as a loop or a call to the C library.
namespace dimlit::detail {
#if defined(DIMLIT_DETAIL_TEXT_IN_WORDS)
/// Calls `visit` with a chunk's type and offset, until the chunks cover the text or it returns false.
template <class Visit>
DIMLIT_DETAIL_INLINE_PLAIN bool for_each_chunk(std::size_t size, Visit visit) noexcept {
  if (size < 4) return visit(std::uint16_t{}, 0) && visit(std::uint16_t{}, size - 2);
  if (size <= 8) return visit(std::uint32_t{}, 0) && visit(std::uint32_t{}, size - 4);
  return visit(std::uint64_t{}, 0) && visit(std::uint64_t{}, size - 8) &&
         (size <= 16 || (visit(std::uint64_t{}, 8) && visit(std::uint64_t{}, size - 16)));
}
#endif

template <class Char>
[[nodiscard]] constexpr bool same_short_text(const Char* a, const Char* b, std::size_t size) noexcept {
#if defined(DIMLIT_DETAIL_TEXT_IN_WORDS)
  if (!std::is_constant_evaluated()) {
    return for_each_chunk(size, [=](auto left, std::size_t at) DIMLIT_DETAIL_INLINE_LAMBDA {
      auto right = left;
      DIMLIT_DETAIL_COPY_BYTES(&left, a + at, sizeof left);
      DIMLIT_DETAIL_COPY_BYTES(&right, b + at, sizeof right);
      return left == right;
    });
  }
#endif
#if defined(DIMLIT_DETAIL_CONSTEXPR_STRINGS)
  if (std::is_constant_evaluated()) return DIMLIT_DETAIL_COMPARE_BYTES(a, b, size) == 0;
#endif
  for (const Char* const end = a + size; a != end; ++a, ++b) {
    if (*a != *b) return false;
  }
  return true;
}

template <class Char>
constexpr void copy_short_text(Char* to, const Char* from, std::size_t size) noexcept {
#if defined(DIMLIT_DETAIL_TEXT_IN_WORDS)
  if (!std::is_constant_evaluated()) {
    for_each_chunk(size, [=](auto chunk, std::size_t at) DIMLIT_DETAIL_INLINE_LAMBDA {
      DIMLIT_DETAIL_COPY_BYTES(to + at, from + at, sizeof chunk);
      return true;
    });
    return;
  }
#endif
  for (std::size_t i = 0; i != size; ++i) to[i] = from[i];
}
}  // namespace dimlit::detail
