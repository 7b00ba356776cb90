#pragma once
#include <dimlit/dimensions/concepts.hpp>
#include <dimlit/errors/placeholder.hpp>
#include <type_traits>

namespace dimlit::detail {
template <class T>
concept owns_elements = requires { typename std::remove_reference_t<T>::detail_array_tag; };

template <class T>
concept temporary_array = owns_elements<T> && !std::is_lvalue_reference_v<T>;

/// See views/vectors/aligned.hpp.
template <owns_elements Array>
DIMLIT_DETAIL_INLINE constexpr auto aligned_view_of(Array& whole) noexcept;

/// What a rule gets for a function's argument: of an array a view, which is as const as the array is.
/// The calls that came before alignment must keep their types, so only those that ask get the array's.
template <bool KeepsAlignment = false, class T>
[[nodiscard]] DIMLIT_DETAIL_THIN constexpr decltype(auto) operand(T&& given) noexcept {
  if constexpr (!owns_elements<T>) {
    return static_cast<const std::remove_reference_t<T>&>(given);
  } else if constexpr (std::is_lvalue_reference_v<T> && KeepsAlignment) {
    return aligned_view_of(given);
  } else if constexpr (std::is_lvalue_reference_v<T>) {
    return given.view();
  } else {
    constexpr bool has_name = !owns_elements<T>;
    static_assert(has_name, "dimlit: a view of a temporary array would outlive its elements; give the array a name");
    return placeholder{};
  }
}

template <class T>
using operand_type = std::remove_cvref_t<decltype(detail::operand(std::declval<T&>()))>;
}  // namespace dimlit::detail
