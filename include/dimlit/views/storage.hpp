#pragma once
#include <cstddef>
#include <dimlit/mappings/basic_mapping.hpp>
#include <span>  // Also declares std::data.
#include <type_traits>

// What a view can be made of: a pointer, or storage whose size and contiguity can be checked.
namespace dimlit::detail {
template <class Storage>
concept has_storage = std::is_bounded_array_v<std::remove_reference_t<Storage>> || requires(Storage& storage) {
  storage.data();
  storage.size();
};

/// An array, a container that outlives the view, or a span.
template <class Storage>
concept sized_storage =
    has_storage<Storage> && (std::is_lvalue_reference_v<Storage> || requires { std::remove_cvref_t<Storage>::extent; });

template <class Storage>
concept temporary_storage = has_storage<Storage> && !sized_storage<Storage> &&
                            !std::is_convertible_v<Storage, decltype(std::data(std::declval<Storage&>()))>;

template <class Call, class Storage>
constexpr error explain_temporary() {
  return say<Call>(error{errc::invalid_argument})
         << Call::name << ": the storage is a temporary, which the view would outlive; give it a name";
}

/// Not a constraint on the deduction guide, whose result clang works out first.
template <class Storage>
struct temporary_refusal {};
template <temporary_storage Storage>
struct temporary_refusal<Storage> : refusal<explain_temporary<call_named<"view">, Storage>> {};

/// std::size would need the member to be const.
template <class Storage>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::size_t size_of([[maybe_unused]] Storage& storage) {
  if constexpr (std::is_array_v<Storage>) {
    return std::extent_v<Storage>;
  } else {
    return static_cast<std::size_t>(storage.size());
  }
}

template <class Storage>
using stored_element = std::remove_pointer_t<decltype(std::data(std::declval<Storage&>()))>;

/// A pointer to a derived class converts to one to its base, but then steps by the wrong size.
template <class Element, class T>
concept larger_than = std::is_class_v<T> && std::is_base_of_v<T, Element> && sizeof(Element) != sizeof(T);

template <class Derived>
constexpr error wrong_element_size() {
  return {errc::wrong_tensor,
          "view: the elements are of a derived class, which is larger than the view's element type; view them as that "
          "class"};
}

/// A pointer as a parameter. Since it takes a conversion, an array is passed as storage and keeps its size.
template <class T>
struct element_pointer {
  T* address;

  DIMLIT_DETAIL_INLINE constexpr element_pointer(T* given) noexcept : address(given) {}

  template <class Handle>
    requires std::is_class_v<std::remove_reference_t<Handle>> && std::is_convertible_v<Handle, T*>
  constexpr element_pointer(Handle&& handle) : address(static_cast<Handle&&>(handle)) {}

  template <larger_than<T> Derived>
  constexpr element_pointer(Derived* given) noexcept : address(given) {
    refuse(mistake<wrong_element_size<Derived>>);
  }
};

/// Whether the `size()` elements of some storage are the ones at `data()`, as far as it can say. Nothing if it has
/// strides and cannot say.
template <class Storage>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto has_no_gaps([[maybe_unused]] Storage& storage) {
  if constexpr (requires { storage.outerStride(); }) {  // Eigen
    return (storage.innerSize() < 2 || storage.innerStride() == 1) &&
           (storage.outerSize() < 2 || storage.outerStride() == storage.innerSize());
  } else if constexpr (requires { storage.mapping().min_offset(); }) {
    return storage.mapping().min_offset() == 0 && storage.mapping().required_span_size() == storage.size();
  } else if constexpr (requires { storage.is_exhaustive(); }) {
    return storage.is_exhaustive();
  } else if constexpr (requires { storage.span_is_contiguous(); }) {  // Kokkos
    return storage.span_is_contiguous();
  } else if constexpr (requires { storage.is_contiguous(); }) {
    return storage.is_contiguous();
  } else if constexpr (requires { &storage[storage.size()] == storage.data(); }) {
    return &storage[storage.size() - 1] == storage.data() + (storage.size() - 1);
  } else if constexpr (requires { &*storage.begin() == storage.data(); }) {
    auto last = storage.begin();
    for (auto left = storage.size(); left > 1; --left) ++last;
    return &*last == storage.data() + (storage.size() - 1);
  } else if constexpr (
      !requires { storage.stride(); } && !requires { storage.stride(0); } && !requires { storage.strides(); } &&
      !requires { storage.pitch(); }) {
    return true;
  }
}

template <class Storage>
concept may_hide_gaps = std::is_void_v<decltype(detail::has_no_gaps(std::declval<Storage&>()))>;

template <class Storage>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool has_gaps([[maybe_unused]] Storage& storage,
                                                           [[maybe_unused]] std::size_t size) {
  if constexpr (may_hide_gaps<Storage>) {
    return true;
  } else {
    return size != 0 && !detail::has_no_gaps(storage);
  }
}

/// How a view's constructor fails; see errors/failure.hpp. It has too little storage, or too large a span to address.
template <class Mapping, bool IsAddressLimit>
struct span_failure {
  static constexpr int checks = 1;

  static constexpr error explain(const Mapping& mapping, std::size_t available) noexcept {
    return start() << access::ref(mapping.shape()) << " spans " << mapping.required_span_size() << " elements but "
                   << holder() << " holds " << available;
  }

  static constexpr error explain_types(int /*check*/) noexcept {
    return start() << access::pattern<shape_of_mapping<Mapping>>() << " spans more elements than " << holder()
                   << " holds";
  }

 private:
  static constexpr const char* holder() noexcept { return IsAddressLimit ? "the address space" : "its storage"; }

  static constexpr auto start(error&& failure = error{IsAddressLimit ? errc::overflow : errc::out_of_bounds}) noexcept {
    return sentence{&failure} << "view: ";
  }
};

struct gaps_failure {
  static constexpr int checks = 1;

  static constexpr error explain() noexcept {
    return {errc::invalid_argument, "view: the storage may have gaps between its elements; pass a pointer and strides"};
  }
  static constexpr error explain_types(int /*check*/) noexcept { return explain(); }
};

/// The mistake that the types of a view's storage and mapping prove. It has no code if they prove none.
template <class T, class Mapping, class Storage>
constexpr error storage_mistake() {
  if constexpr (larger_than<stored_element<Storage>, T>) {
    return wrong_element_size<Storage>();
  } else if constexpr (may_hide_gaps<Storage>) {
    return gaps_failure::explain();
  } else if constexpr (std::is_array_v<Storage> && own_mapping<Mapping> && std::is_empty_v<Mapping>) {
    if (std::cmp_less(std::extent_v<Storage>, Mapping{}.required_span_size())) {
      return span_failure<Mapping, false>::explain(Mapping{}, std::extent_v<Storage>);
    }
  }
  return error{no_error};
}
}  // namespace dimlit::detail
