#pragma once
#include <compare>
#include <cstddef>
#include <dimlit/support/compiler.hpp>
#include <string_view>
#include <type_traits>

namespace dimlit {
/// The most bytes of text that a parser reads.
inline constexpr std::size_t max_text_size = 4096;

namespace detail {
/// Converts to `To` implicitly. It compiles several times faster than std::is_convertible_v.
template <class From, class To>
concept passes_as = requires(const From& value, void (&take)(To)) { take(value); };

template <class Text>
concept text_like = passes_as<Text, std::string_view>;

/// `T`, but not looked into until `Lazy` is known, so that a header costs nothing for what a program does not use.
template <class T, class Lazy>
struct deferred_type {
  using type = T;
};
template <class T, class Lazy>
using deferred = typename deferred_type<T, Lazy>::type;

/// A string argument. Unlike std::string_view it accepts a null pointer, stops measuring a C string once it is too
/// long to parse, and needs neither strlen nor memcmp, which device code lacks.
struct text_ref {
  const char* data = "";
  std::size_t size = 0;

  constexpr text_ref() noexcept = default;
  constexpr text_ref(const char* first, std::size_t count) noexcept : data(first), size(count) {}

  template <text_like Text>
  DIMLIT_DETAIL_INLINE constexpr text_ref(const Text& text) noexcept {
    if constexpr (std::is_array_v<Text>) {
      measure(text, sizeof(Text));
    } else if constexpr (std::is_pointer_v<Text>) {
      if (!DIMLIT_DETAIL_IS_NULL(text)) measure(text, max_text_size + 1);
    } else if constexpr (!std::is_null_pointer_v<Text>) {
      const deferred<std::string_view, Text> whole = text;
      if (!whole.empty()) *this = {whole.data(), whole.size()};
    }
  }

  [[nodiscard]] constexpr std::string_view view() const noexcept { return {data, size}; }

  [[nodiscard]] constexpr bool operator==(const text_ref& other) const noexcept {
    if (size != other.size) return false;
    for (std::size_t i = 0; i < size; ++i) {
      if (data[i] != other.data[i]) return false;
    }
    return true;
  }

  /// The order of std::string_view.
  [[nodiscard]] constexpr std::strong_ordering compare(const text_ref& other) const noexcept {
    for (std::size_t i = 0; i < size && i < other.size; ++i) {
      if (data[i] != other.data[i]) {
        return static_cast<unsigned char>(data[i]) <=> static_cast<unsigned char>(other.data[i]);
      }
    }
    return size <=> other.size;
  }

 private:
  DIMLIT_DETAIL_INLINE constexpr void measure(const char* text, std::size_t most) noexcept {
    data = text;
    while (size < most && text[size] != '\0') ++size;
  }
};
}  // namespace detail
}  // namespace dimlit
