#pragma once
#include <cstddef>
#include <dimlit/dimensions/concepts.hpp>
#include <dimlit/syntax/phrases.hpp>

namespace dimlit::detail {
/// Not constexpr, so that looking up an absent name does not compile, and the error says why.
template <class S>
DIMLIT_DETAIL_HOST_DEVICE void no_such_dimension();

/// `too_large` if the name is absent.
template <class Layout>
[[nodiscard]] constexpr number position_in(const char* name) noexcept {
#if defined(DIMLIT_DETAIL_CONSTEXPR_STRINGS)
  const std::size_t size = DIMLIT_DETAIL_STRING_LENGTH(name);
#else
  std::size_t size = 0;
  while (name[size] != '\0') ++size;
#endif
  const std::size_t axis = access::pattern<Layout>().find(to_name(name, size));
  return axis == not_found ? UINT64_MAX : std::uint64_t{axis};
}

/// What goes between the brackets of a typed shape, layout or index: a position, or a name that the compiler looks up.
/// The name is no template argument, so no assertion can see it.
template <class S>
struct subscript {
  number position;

  consteval subscript(const char* name) : position(position_in<typename S::layout_type>(name)) {
#if defined(DIMLIT_DETAIL_CONSTEXPR_ERROR)
    if (!position.too_large) return;
    position = 0;
    const error absent = explain_absent<S>(access::pattern<S>(), name);
    DIMLIT_DETAIL_CONSTEXPR_ERROR(absent.message());
#else
    if (!position.too_large) return;
#if defined(DIMLIT_DETAIL_CONSTEXPR_PRINT)
    DIMLIT_DETAIL_CONSTEXPR_PRINT(explain_absent<S>(access::pattern<S>(), name).c_str());
#endif
    no_such_dimension<S>();
#endif
  }

  template <integer_like Position>
  DIMLIT_DETAIL_INLINE constexpr subscript(Position at) noexcept : position(at) {}
};
}  // namespace dimlit::detail
