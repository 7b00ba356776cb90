#pragma once
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace dimlit::detail {
/// The value of a call that did not compile. It accepts any later use, so that one mistake gives one error.
struct placeholder {
  using detail_placeholder_tag = void;
  using detail_shape_tag = void;
  using detail_layout_tag = void;
  using layout_type = placeholder;
  using index_type = std::int64_t;

  constexpr placeholder(const auto&... /*anything*/) noexcept {}

  template <class T>
    requires std::is_default_constructible_v<T>
  constexpr operator T() const noexcept {
    return T{};
  }

#define DIMLIT_DETAIL_ABSORB(name) \
  static constexpr placeholder name(const auto&... /*anything*/) noexcept { return {}; }
  DIMLIT_DETAIL_ABSORB(rank)
  DIMLIT_DETAIL_ABSORB(rank_dynamic)
  DIMLIT_DETAIL_ABSORB(size)
  DIMLIT_DETAIL_ABSORB(extents)
  DIMLIT_DETAIL_ABSORB(static_extent)
  DIMLIT_DETAIL_ABSORB(layout)
  DIMLIT_DETAIL_ABSORB(name)
  DIMLIT_DETAIL_ABSORB(index_of)
  DIMLIT_DETAIL_ABSORB(at)
  DIMLIT_DETAIL_ABSORB(find)
  DIMLIT_DETAIL_ABSORB(shape)
  DIMLIT_DETAIL_ABSORB(mapping)
  DIMLIT_DETAIL_ABSORB(required_span_size)
  DIMLIT_DETAIL_ABSORB(min_offset)
  DIMLIT_DETAIL_ABSORB(flat)
  DIMLIT_DETAIL_ABSORB(is_injective)
  DIMLIT_DETAIL_ABSORB(view)
  DIMLIT_DETAIL_ABSORB(modes)
  DIMLIT_DETAIL_ABSORB(origin)
  DIMLIT_DETAIL_ABSORB(swizzle)
  DIMLIT_DETAIL_ABSORB(inside)
  DIMLIT_DETAIL_ABSORB(tile)
  DIMLIT_DETAIL_ABSORB(threads)
  DIMLIT_DETAIL_ABSORB(values)
  DIMLIT_DETAIL_ABSORB(element)
#undef DIMLIT_DETAIL_ABSORB

  static constexpr bool contains(const auto& /*name*/) noexcept { return true; }
  static constexpr const char* c_str() noexcept { return ""; }
  constexpr explicit operator bool() const noexcept { return true; }
  constexpr placeholder operator[](const auto& /*axis*/) const noexcept { return {}; }
  constexpr placeholder operator()(const auto&... /*indices*/) const noexcept { return {}; }

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are not expressions
#define DIMLIT_DETAIL_ABSORB(op, type, result)                                        \
  template <class A, class B>                                                         \
    requires std::is_same_v<A, placeholder> || std::is_same_v<B, placeholder>         \
  friend constexpr type operator op(const A& /*left*/, const B& /*right*/) noexcept { \
    return result;                                                                    \
  }
  // NOLINTEND(bugprone-macro-parentheses)
  DIMLIT_DETAIL_ABSORB(==, bool, true)
  DIMLIT_DETAIL_ABSORB(!=, bool, true)
  DIMLIT_DETAIL_ABSORB(<, bool, true)
  DIMLIT_DETAIL_ABSORB(>, bool, true)
  DIMLIT_DETAIL_ABSORB(<=, bool, true)
  DIMLIT_DETAIL_ABSORB(>=, bool, true)
  DIMLIT_DETAIL_ABSORB(+, placeholder, {})
  DIMLIT_DETAIL_ABSORB(-, placeholder, {})
  DIMLIT_DETAIL_ABSORB(*, placeholder, {})
  DIMLIT_DETAIL_ABSORB(/, placeholder, {})
  DIMLIT_DETAIL_ABSORB(%, placeholder, {})
  DIMLIT_DETAIL_ABSORB(+=, placeholder, {})
#undef DIMLIT_DETAIL_ABSORB
};
}  // namespace dimlit::detail
