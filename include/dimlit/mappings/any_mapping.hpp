#pragma once
#include <cstddef>
#include <dimlit/dimensions/concepts.hpp>
#include <dimlit/support/integer.hpp>
#include <utility>

namespace dimlit {
namespace detail {
template <class Mapping>
using shape_of_mapping = std::remove_cvref_t<decltype(std::declval<const Mapping&>().shape())>;

template <class Mapping, std::size_t... Axis>
DIMLIT_DETAIL_HOST_DEVICE auto offset_type(const Mapping& mapping, std::index_sequence<Axis...> axes)
    -> decltype(mapping(deferred<typename shape_of_mapping<Mapping>::index_type, fixed_number<Axis>>{}...));

/// A mapping of a user's own type.
template <class T>
concept foreign_mapping = !own_mapping<T> && !is_placeholder<T> && requires(const T& mapping) {
  { mapping.required_span_size() } -> integer;
  { mapping.shape() } -> any_shape;
  requires typed<shape_of_mapping<T>>;
  { detail::offset_type(mapping, std::make_index_sequence<shape_of_mapping<T>::rank()>{}) } -> integer;
};

template <class Mapping>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto min_offset_of([[maybe_unused]] const Mapping& mapping) {
  if constexpr (requires { mapping.min_offset(); }) {
    return mapping.min_offset();
  } else {
    return 0;
  }
}
}  // namespace detail

/// One of dimlit's mappings, or any type that has `shape()`, which is typed; `required_span_size()`; and `operator()`,
/// which takes one index for each dimension and gives an offset. If offsets can be negative, it has `min_offset()` too.
template <class T>
concept any_mapping = detail::own_mapping<std::remove_cvref_t<T>> || detail::foreign_mapping<std::remove_cvref_t<T>>;
}  // namespace dimlit
