#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/errors/result.hpp>
#include <dimlit/mappings/basic_mapping.hpp>

namespace dimlit {
namespace detail {
/// A container that outlives the view, or a span.
template <class Storage>
concept contiguous_storage = !std::is_array_v<std::remove_reference_t<Storage>> && requires(Storage& storage) {
  storage.data();
  storage.size();
} && (std::is_lvalue_reference_v<Storage> || requires { std::remove_cvref_t<Storage>::extent; });

template <class T>
struct mapping_type_of {
  using type = T;
};
template <class Form, std::int64_t... Extents>
struct mapping_type_of<basic_shape<Form, Extents...>> {
  using type = packed_mapping<basic_shape<Form, Extents...>>;
};

template <class T>
concept shape_or_mapping = typed_shape<T> || any_mapping<T>;

/// How a view's constructor fails; see errors/failure.hpp. It has too little storage, or too large a span to address.
template <class Mapping, bool IsAddressLimit>
struct span_failure {
  static constexpr int checks = 1;

  static constexpr error explain(const Mapping& mapping, std::size_t available) noexcept {
    return start() << access::ref(mapping.shape()) << " spans " << mapping.required_span_size() << " elements but "
                   << holder() << " holds " << available;
  }

  static constexpr error explain_types(int /*check*/) noexcept {
    return start() << access::pattern<typename Mapping::shape_type>() << " spans more elements than " << holder()
                   << " holds";
  }

 private:
  static constexpr const char* holder() noexcept { return IsAddressLimit ? "the address space" : "its storage"; }

  static constexpr auto start(error&& failure = error{IsAddressLimit ? errc::overflow : errc::out_of_bounds}) noexcept {
    return sentence{&failure} << "view: ";
  }
};
}  // namespace detail

/// Elements that something else owns, indexed through a mapping.
template <class T, class Mapping>
class view : detail::bases::compact<Mapping> {
 public:
  using element_type = T;
  using mapping_type = Mapping;
  using shape_type = typename Mapping::shape_type;
  using index_type = typename Mapping::index_type;
  using detail_view_tag = void;

  /// `origin` points to the element whose indices are all 0.
  DIMLIT_DETAIL_INLINE constexpr view(T* origin, const Mapping& offsets)
      : detail::bases::compact<Mapping>{offsets}, data_(origin) {
    // An offset can pass what a pointer holds only where the index type is wider than a pointer.
    if constexpr (constexpr std::size_t most = PTRDIFF_MAX / sizeof(T);
                  detail::largest_index<index_type> > PTRDIFF_MAX) {
      if (std::cmp_greater(offsets.required_span_size(), most)) {
        detail::raise_failure<detail::span_failure<Mapping, true>>(0, offsets, most);
      }
    }
  }

  DIMLIT_DETAIL_INLINE constexpr view(T* origin, const shape_type& extents)
    requires detail::mapping_access<Mapping>::is_packed
      : view(origin, Mapping{detail::unchecked_tag{}, extents, nullptr}) {}

  /// From a container or a span, which is checked to be large enough.
  template <detail::contiguous_storage Storage, class ShapeOrMapping>
    requires std::is_constructible_v<view, T*, const ShapeOrMapping&>
  constexpr view(Storage&& storage, const ShapeOrMapping& offsets) : view(storage.data(), offsets) {
    if (std::cmp_less(storage.size(), mapping().required_span_size())) {
      detail::raise_failure<detail::span_failure<Mapping, false>>(0, mapping(),
                                                                  static_cast<std::size_t>(storage.size()));
    }
    data_ -= mapping().min_offset();
  }

  template <class Mutable>
    requires(std::is_same_v<const Mutable, T> && !std::is_same_v<Mutable, T>)
  constexpr view(const view<Mutable, Mapping>& other) noexcept
      : detail::bases::compact<Mapping>{other.mapping()}, data_(other.data()) {}

  /// For a part of a view, which needs no check.
  DIMLIT_DETAIL_INLINE constexpr view(detail::unchecked_tag /*tag*/, T* origin, const Mapping& offsets) noexcept
      : detail::bases::compact<Mapping>{offsets}, data_(origin) {}

  [[nodiscard]] static constexpr std::size_t rank() noexcept { return shape_type::rank(); }
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr T* data() const noexcept { return data_; }
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Mapping mapping() const noexcept { return this->held(); }
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr shape_type shape() const noexcept { return this->held().shape(); }
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr index_type size() const noexcept { return shape().size(); }
  [[nodiscard]] constexpr bool is_contiguous() const noexcept { return mapping().is_contiguous(); }

  /// An element by position, by name with `at`, or by a whole index.
  template <detail::index_argument... Indices>
  DIMLIT_DETAIL_INLINE constexpr decltype(auto) operator()(const Indices&... indices) const {
    if constexpr (detail::indexing<shape_type, Indices...>::is_valid) {
      using inside = detail::mapping_access<Mapping>;
      return data_[inside::offset(typename inside::places{}, this->held(), indices...)];
    } else {
      return refuse(detail::bad_indices<shape_type, Indices...>);
    }
  }

 private:
  T* data_;
};

template <class T>
class view<T, detail::placeholder> : public detail::placeholder {
 public:
  using placeholder::placeholder;
};

template <class T, detail::shape_or_mapping ShapeOrMapping>
DIMLIT_DETAIL_GUIDE view(T*, const ShapeOrMapping&) -> view<T, typename detail::mapping_type_of<ShapeOrMapping>::type>;

template <detail::contiguous_storage Storage, detail::shape_or_mapping ShapeOrMapping>
DIMLIT_DETAIL_GUIDE view(Storage&& storage, const ShapeOrMapping&)
    -> view<std::remove_pointer_t<decltype(storage.data())>, typename detail::mapping_type_of<ShapeOrMapping>::type>;

template <class T>
concept any_view = requires { typename std::remove_cvref_t<T>::detail_view_tag; };

/// The type of a view of packed elements: `packed_view<const float, shape<"H, W">>`.
template <class T, typed_shape S>
using packed_view = view<T, typename detail::mapping_type_of<S>::type>;

/// What the constructor of `view` does, returning the error in place of raising it.
template <detail::contiguous_storage Storage, detail::shape_or_mapping ShapeOrMapping>
constexpr auto try_view(Storage&& storage, const ShapeOrMapping& offsets) {
  using made = decltype(view{storage, offsets});
  const auto mapping = [&] {
    if constexpr (any_shape<ShapeOrMapping>) {
      return typename made::mapping_type{detail::unchecked_tag{}, offsets, nullptr};
    } else {
      return offsets;
    }
  }();
  if (std::cmp_less(storage.size(), mapping.required_span_size())) {
    return result<made>{detail::error_of<detail::span_failure<typename made::mapping_type, false>>(
        0, mapping, static_cast<std::size_t>(storage.size()))};
  }
  return result<made>{made{storage.data() - mapping.min_offset(), mapping}};
}

template <detail::axis_literal Axis, any_view View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto stride(const View& v) noexcept {
  if constexpr (detail::axis_in<typename View::shape_type::layout_type, Axis> == detail::not_found) {
    return refuse(detail::mistake<detail::absent_axis<typename View::shape_type, Axis>>);
  } else {
    return dimlit::stride<Axis>(v.mapping());
  }
}
}  // namespace dimlit
