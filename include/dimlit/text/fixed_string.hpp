#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/text/text_ref.hpp>
#include <string_view>
#include <type_traits>

namespace dimlit {
/// Up to `Capacity` characters and a NUL, stored in place. It can be a template argument.
template <std::size_t Capacity>
struct fixed_string {
  // Public only because a template argument's members must be.
  struct detail_storage {
    char chars[Capacity + 1];
  } detail_text;
  std::conditional_t<(Capacity < 256), std::uint8_t, std::conditional_t<(Capacity < 65536), std::uint16_t, std::size_t>>
      detail_size = 0;

  constexpr fixed_string() noexcept {
    // A constant must be initialised throughout; at run time, unused capacity costs nothing.
    if (std::is_constant_evaluated()) detail_text = {};
    detail_text.chars[0] = '\0';
  }

  template <std::size_t Size>
    requires(Size <= Capacity + 1)
  constexpr fixed_string(const char (&text)[Size]) noexcept : fixed_string() {
    detail_append({text, Size - 1}, true);
  }

  /// How nvcc spells a value of this type when it hands a template argument to the host compiler.
  constexpr fixed_string(const detail_storage& text, std::size_t size) noexcept : detail_text(text) {
    detail_resize(size);
  }

  template <std::size_t Smaller>
    requires(Smaller < Capacity)
  constexpr fixed_string(const fixed_string<Smaller>& other) noexcept : fixed_string() {
    detail_append(other);
  }

  [[nodiscard]] static constexpr std::size_t capacity() noexcept { return Capacity; }
  [[nodiscard]] constexpr std::size_t size() const noexcept { return detail_size; }
  [[nodiscard]] constexpr bool empty() const noexcept { return detail_size == 0; }
  [[nodiscard]] constexpr const char* data() const noexcept { return detail_text.chars; }
  [[nodiscard]] constexpr const char* c_str() const noexcept { return detail_text.chars; }
  [[nodiscard]] constexpr const char* begin() const noexcept { return data(); }
  [[nodiscard]] constexpr const char* end() const noexcept { return data() + size(); }
  [[nodiscard]] constexpr std::string_view view() const noexcept { return {data(), size()}; }
  constexpr operator std::string_view() const noexcept { return view(); }

  constexpr void detail_resize(std::size_t size) noexcept {
    detail_size = static_cast<decltype(detail_size)>(size);
    detail_text.chars[size] = '\0';
  }

  constexpr void detail_append(detail::text_ref text, bool stop_at_nul = false) noexcept {
    std::size_t size = detail_size;
    for (std::size_t i = 0; i < text.size && size < Capacity && !(stop_at_nul && text.data[i] == '\0'); ++i) {
      detail_text.chars[size++] = text.data[i];
    }
    detail_resize(size);
  }
};

template <std::size_t Size>
DIMLIT_DETAIL_GUIDE fixed_string(const char (&)[Size]) -> fixed_string<Size - 1>;

template <std::size_t Capacity, detail::text_like Text>
[[nodiscard]] constexpr bool operator==(const fixed_string<Capacity>& left, const Text& right) noexcept {
  return detail::text_ref{left} == detail::text_ref{right};
}

template <std::size_t Left, std::size_t Right>
[[nodiscard]] constexpr bool operator==(const fixed_string<Left>& left, const fixed_string<Right>& right) noexcept {
  return detail::text_ref{left} == detail::text_ref{right};
}

template <std::size_t Left, std::size_t Right>
[[nodiscard]] constexpr fixed_string<Left + Right> operator+(const fixed_string<Left>& left,
                                                             const fixed_string<Right>& right) noexcept {
  fixed_string<Left + Right> joined;
  joined.detail_append(left);
  joined.detail_append(right);
  return joined;
}

template <std::size_t Left, std::size_t Right>
[[nodiscard]] constexpr auto operator+(const char (&left)[Left], const fixed_string<Right>& right) noexcept {
  return fixed_string<Left - 1>{left} + right;
}

template <std::size_t Left, std::size_t Right>
[[nodiscard]] constexpr auto operator+(const fixed_string<Left>& left, const char (&right)[Right]) noexcept {
  return left + fixed_string<Right - 1>{right};
}
}  // namespace dimlit
