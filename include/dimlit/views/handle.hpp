#pragma once
#include <cstddef>
#include <dimlit/views/storage.hpp>
#include <type_traits>

namespace dimlit {
/// As a view's first template argument, it says that the view reaches its elements through a `Handle`, not a pointer.
template <class Handle>
struct through {};

namespace detail {
/// What stands in for a pointer. Storage, and whatever converts to a pointer, are not taken for one.
template <class T>
concept handle_like =
    std::is_class_v<T> && kind_of<T> == 0 && !has_storage<T> && !std::is_convertible_v<T, const volatile void*> &&
    requires(const T& handle, std::ptrdiff_t offset) {
      handle[offset];
      requires std::is_convertible_v<decltype(handle + offset), T>;
    };

/// What a view's first template argument says: what the view holds, what its constructor takes, and what it reaches.
template <class T>
struct elements {
  static constexpr std::size_t alignment = 0;  ///< What the type promises of the address, in bytes.
  using plain = T;                             ///< The same without that promise.

  /// The same, once a call has moved the handle.
  template <class Plan>
  using moved = T;

  static constexpr std::size_t bits = 8 * sizeof(T);
  using unit = T;  ///< What an array of them is made of.
  using data = T*;
  using given = element_pointer<T>;
  using type = T;
};

template <class Handle>
struct elements<through<Handle>> {
  static constexpr std::size_t alignment = 0;
  using plain = through<Handle>;
  template <class Plan>
  using moved = plain;
  using data = Handle;
  using type = std::remove_reference_t<decltype(std::declval<const Handle&>()[0])>;

  struct given {
    Handle address;
    // NOLINTNEXTLINE(modernize-pass-by-value): a handle is as cheap to copy as to move
    DIMLIT_DETAIL_INLINE constexpr given(const Handle& handle) noexcept : address(handle) {}
  };
};

/// Elements whose address at offset 0 is a multiple of `Bytes`; see aligned.hpp.
template <class T, std::size_t Bytes>
struct aligned_to;

template <class Data>
struct elements_at {
  using type = through<Data>;
};
template <class T>
struct elements_at<T*> {
  using type = T;
};

/// The first template argument for a view of the same elements. Those of an array are as const as it is.
template <class View>
using elements_of = typename elements_at<decltype(std::declval<View&>().data())>::type;

template <class View>
concept has_pointer = std::is_pointer_v<decltype(std::declval<View&>().data())>;
}  // namespace detail
}  // namespace dimlit
