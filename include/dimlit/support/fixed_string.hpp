#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/support/plain_array.hpp>
#include <dimlit/support/sinks.hpp>
#include <dimlit/support/text_ref.hpp>
#include <dimlit/support/type_if.hpp>
#include <string_view>
#include <type_traits>

namespace dimlit {
namespace detail {
// Bases have a namespace of their own, to keep the rest of `detail` out of users' argument-dependent lookups.
namespace bases {
/// A template argument's members must be public. They are public here, and `fixed_string` hides them.
template <std::size_t Capacity>
struct text_store {
  plain_array<char, Capacity + 1> chars;
  type_if<(Capacity < 256), std::uint8_t, type_if<(Capacity < 65536), std::uint16_t, std::size_t>> length;
};
}  // namespace bases

template <std::size_t Capacity>
DIMLIT_DETAIL_INLINE constexpr char* writable_chars(bases::text_store<Capacity>& text) noexcept {
  return text.chars.at;
}

template <std::size_t Capacity>
DIMLIT_DETAIL_INLINE constexpr void set_length(bases::text_store<Capacity>& text, std::size_t length) noexcept {
  text.length = static_cast<decltype(text.length)>(length);
  text.chars.at[length] = '\0';
}

/// A sink that goes on where the text ends. `set_length(text, sink.finish())` takes what it wrote.
template <std::size_t Capacity>
constexpr bounded_sink sink_after(bases::text_store<Capacity>& text) noexcept {
  return {text.chars.at, Capacity, text.length};
}

/// Appends what fits.
template <std::size_t Capacity>
constexpr void append_text(bases::text_store<Capacity>& text, const char* more, std::size_t count) noexcept {
  std::size_t length = text.length;
  for (std::size_t i = 0; i < count && length < Capacity; ++i) text.chars.at[length++] = more[i];
  detail::set_length(text, length);
}
}  // namespace detail

/// Up to `Capacity` characters and a NUL, stored in place. It can be a template argument.
template <std::size_t Capacity>
struct fixed_string : detail::bases::text_store<Capacity> {
  constexpr fixed_string() noexcept {
    // A constant must be initialised throughout; at run time, unused capacity costs nothing.
    if (std::is_constant_evaluated()) chars = {};
    chars.at[0] = '\0';
    length = 0;
  }

  template <std::size_t Size>
    requires(Size <= Capacity + 1)
  constexpr fixed_string(const char (&text)[Size]) noexcept : fixed_string() {
    for (; length + 1U < Size && text[length] != '\0'; ++length) chars.at[length] = text[length];
    chars.at[length] = '\0';
  }

  /// How nvcc spells a value of this type when it hands a template argument to the host compiler.
  constexpr fixed_string(const detail::bases::text_store<Capacity>& text) noexcept
      : detail::bases::text_store<Capacity>(text) {}

  template <std::size_t Smaller>
    requires(Smaller < Capacity)
  constexpr fixed_string(const fixed_string<Smaller>& other) noexcept : fixed_string() {
    detail::append_text(*this, other.data(), other.size());
  }

  [[nodiscard]] static constexpr std::size_t capacity() noexcept { return Capacity; }
  [[nodiscard]] constexpr std::size_t size() const noexcept { return length; }
  [[nodiscard]] constexpr bool empty() const noexcept { return length == 0; }
  [[nodiscard]] constexpr const char* data() const noexcept DIMLIT_DETAIL_BORROWS { return chars.at; }
  [[nodiscard]] constexpr const char* c_str() const noexcept DIMLIT_DETAIL_BORROWS { return chars.at; }
  [[nodiscard]] constexpr const char* begin() const noexcept DIMLIT_DETAIL_BORROWS { return data(); }
  [[nodiscard]] constexpr const char* end() const noexcept DIMLIT_DETAIL_BORROWS { return data() + size(); }
  [[nodiscard]] constexpr std::string_view view() const noexcept DIMLIT_DETAIL_BORROWS { return {data(), size()}; }
  constexpr operator std::string_view() const noexcept DIMLIT_DETAIL_BORROWS { return view(); }

 private:
  using detail::bases::text_store<Capacity>::chars;
  using detail::bases::text_store<Capacity>::length;
};

template <std::size_t Size>
DIMLIT_DETAIL_GUIDE fixed_string(const char (&)[Size]) -> fixed_string<Size - 1>;

/// Compares the characters.
template <std::size_t Capacity, detail::text_like Text>
[[nodiscard]] constexpr bool operator==(const fixed_string<Capacity>& left, const Text& right) noexcept {
  return detail::text_ref{left} == detail::text_ref{right};
}

/// Compares the characters.
template <std::size_t Left, std::size_t Right>
[[nodiscard]] constexpr bool operator==(const fixed_string<Left>& left, const fixed_string<Right>& right) noexcept {
  return detail::text_ref{left} == detail::text_ref{right};
}

/// Orders as std::string_view does.
template <std::size_t Capacity, detail::text_like Text>
[[nodiscard]] constexpr auto operator<=>(const fixed_string<Capacity>& left, const Text& right) noexcept {
  return detail::text_ref{left}.compare(right);
}

/// Orders as std::string_view does.
template <std::size_t Left, std::size_t Right>
[[nodiscard]] constexpr auto operator<=>(const fixed_string<Left>& left, const fixed_string<Right>& right) noexcept {
  return detail::text_ref{left}.compare(right);
}

/// Joins two strings, with room for both.
template <std::size_t Left, std::size_t Right>
[[nodiscard]] constexpr fixed_string<Left + Right> operator+(const fixed_string<Left>& left,
                                                             const fixed_string<Right>& right) noexcept {
  fixed_string<Left + Right> joined;
  detail::append_text(joined, left.data(), left.size());
  detail::append_text(joined, right.data(), right.size());
  return joined;
}

/// Joins two strings, with room for both.
template <std::size_t Left, std::size_t Right>
[[nodiscard]] constexpr auto operator+(const char (&left)[Left], const fixed_string<Right>& right) noexcept {
  return fixed_string<Left - 1>{left} + right;
}

/// Joins two strings, with room for both.
template <std::size_t Left, std::size_t Right>
[[nodiscard]] constexpr auto operator+(const fixed_string<Left>& left, const char (&right)[Right]) noexcept {
  return left + fixed_string<Right - 1>{right};
}
}  // namespace dimlit

/// The hash of its std::string_view.
template <std::size_t Capacity>
struct std::hash<dimlit::fixed_string<Capacity>> {
  [[nodiscard]] std::size_t operator()(const dimlit::fixed_string<Capacity>& text) const noexcept {
    return std::hash<std::string_view>{}(text.view());
  }
};
