#pragma once
#include <dimlit/errors/compile_error.hpp>
// Not <boost/hana.hpp>, which in Boost 1.74 does not compile as C++20 with libc++.
#include <boost/hana/any_of.hpp>
#include <boost/hana/at.hpp>
#include <boost/hana/at_key.hpp>
#include <boost/hana/bool.hpp>
#include <boost/hana/contains.hpp>
#include <boost/hana/core.hpp>
#include <boost/hana/drop_front.hpp>
#include <boost/hana/equal.hpp>
#include <boost/hana/filter.hpp>
#include <boost/hana/find.hpp>
#include <boost/hana/find_if.hpp>
#include <boost/hana/fold.hpp>
#include <boost/hana/for_each.hpp>
#include <boost/hana/front.hpp>
#include <boost/hana/integral_constant.hpp>
#include <boost/hana/is_empty.hpp>
#include <boost/hana/keys.hpp>
#include <boost/hana/length.hpp>
#include <boost/hana/map.hpp>
#include <boost/hana/not_equal.hpp>
#include <boost/hana/optional.hpp>
#include <boost/hana/range.hpp>
#include <boost/hana/sort.hpp>
#include <boost/hana/transform.hpp>
#include <boost/hana/tuple.hpp>
#include <boost/hana/unpack.hpp>
#include <dimlit/integrations/hana_conversion.hpp>
#include <dimlit/shape.hpp>

// Typed shapes and layouts as Boost.Hana containers: Foldable, Iterable, Searchable and Comparable.
// A shape's elements are (name, extent) pairs, and it is searched by name, like a hana::map. A layout's are names.
// Mappings are Comparable.
namespace dimlit {
/// Hana's tag for typed shapes.
struct shape_tag {};
/// Hana's tag for typed layouts.
struct layout_tag {};
/// Hana's tag for mappings.
struct mapping_tag {};

namespace detail {
template <class Tag>
concept hana_tag = std::is_same_v<Tag, shape_tag> || std::is_same_v<Tag, layout_tag>;

template <class Layout, std::size_t Axis>
[[nodiscard]] constexpr auto hana_key() noexcept {
  return []<std::size_t... I>(std::index_sequence<I...>) {
    return boost::hana::string_c<Layout::name(Axis)[I]...>;
  }(std::make_index_sequence<Layout::name(Axis).size()>{});
}

template <std::size_t Axis, class T>
[[nodiscard]] constexpr auto hana_element([[maybe_unused]] const T& value) noexcept {
  constexpr auto key = hana_key<typename T::layout_type, Axis>();
  if constexpr (any_layout<T>) {
    return key;
  } else if constexpr (static_extent_of<T, Axis> == dynamic) {
    return boost::hana::make_pair(key, value.template get<Axis>());
  } else {
    return boost::hana::make_pair(key, boost::hana::integral_c<typename T::index_type, static_extent_of<T, Axis>>);
  }
}

/// The elements from `First` on, as a tuple.
template <std::size_t First = 0, class T>
[[nodiscard]] constexpr auto hana_elements([[maybe_unused]] const T& value) noexcept {
  return [&]<std::size_t... Axis>(std::index_sequence<Axis...>) {
    return boost::hana::make_tuple(hana_element<First + Axis>(value)...);
  }(std::make_index_sequence<T::rank() - First>{});
}

template <class S>
[[nodiscard]] constexpr std::size_t count_unnamed() noexcept {
  std::size_t unnamed = 0;
  for (std::size_t axis = 0; axis != S::rank(); ++axis) unnamed += S::name(axis).empty() ? 1U : 0U;
  return unnamed;
}

template <class A, class B>
[[nodiscard]] constexpr bool may_be_equal() noexcept {
  if constexpr (!std::is_same_v<typename A::layout_type, typename B::layout_type>) return false;
  return any_layout<A> || compatible_refs(access::pattern<A>(), access::pattern<B>());
}
}  // namespace detail
}  // namespace dimlit

namespace boost::hana {
template <class Form, std::int64_t... Extents>
struct tag_of<dimlit::basic_shape<Form, Extents...>> {
  using type = dimlit::shape_tag;
};

template <char... Spelling>
struct tag_of<dimlit::basic_layout<Spelling...>> {
  using type = dimlit::layout_tag;
};

template <class Mapping>
struct tag_of<Mapping,
              when<dimlit::detail::own_mapping<Mapping> && std::is_same_v<Mapping, std::remove_cv_t<Mapping>>>> {
  using type = dimlit::mapping_tag;
};

template <dimlit::detail::hana_tag Tag>
struct unpack_impl<Tag> {
  template <class T, class Function>
  static constexpr auto apply(const T& value, Function&& function) {
    return hana::unpack(dimlit::detail::hana_elements(value), static_cast<Function&&>(function));
  }
};

template <dimlit::detail::hana_tag Tag>
struct at_impl<Tag> {
  template <class T, class Position>
  static constexpr auto apply(const T& value, const Position& /*position*/) {
    static_assert(Position::value < T::rank(), "dimlit: an axis is out of range");
    return dimlit::detail::hana_element<Position::value>(value);
  }
};

template <dimlit::detail::hana_tag Tag>
struct is_empty_impl<Tag> {
  template <class T>
  static constexpr auto apply(const T& /*value*/) {
    return hana::bool_c < T::rank() == 0 > ;
  }
};

template <dimlit::detail::hana_tag Tag>
struct drop_front_impl<Tag> {
  template <class T, class Count>
  static constexpr auto apply(const T& value, const Count& /*count*/) {
    constexpr auto dropped = static_cast<std::size_t>(Count::value);
    const auto rest = dimlit::detail::hana_elements<(dropped < T::rank() ? dropped : T::rank())>(value);
    if constexpr (dimlit::any_layout<T>) {
      return dimlit::to_layout(rest);
    } else {
      return dimlit::to_shape<typename T::index_type>(rest);
    }
  }
};

template <dimlit::detail::hana_tag Tag>
struct keys_impl<Tag> {
  template <class T>
  static constexpr auto apply(const T& /*value*/) {
    return dimlit::detail::hana_elements(typename T::layout_type{});
  }
};

template <dimlit::detail::hana_tag Tag>
struct any_of_impl<Tag> {
  template <class T, class Predicate>
  static constexpr auto apply(const T& value, Predicate&& predicate) {
    return hana::any_of(hana::keys(value), static_cast<Predicate&&>(predicate));
  }
};

template <dimlit::detail::hana_tag Tag>
struct find_if_impl<Tag> {
  template <class T, class Predicate>
  static constexpr auto apply(const T& value, Predicate&& predicate) {
    if constexpr (dimlit::any_layout<T>) {
      return hana::find_if(hana::keys(value), predicate);
    } else {
      const auto by_key = [&](const auto& pair) { return predicate(hana::first(pair)); };
      return hana::transform(hana::find_if(dimlit::detail::hana_elements(value), by_key),
                             [](const auto& pair) { return hana::second(pair); });
    }
  }
};

/// By value, because Hana's default would return a reference into a temporary.
template <dimlit::detail::hana_tag Tag>
struct at_key_impl<Tag> {
  template <class T, char... Name>
  static constexpr auto apply([[maybe_unused]] const T& value, [[maybe_unused]] const hana::string<Name...>& key) {
    constexpr char name[] = {Name..., '\0'};
    if constexpr (!T::contains(name)) {
      return refuse(dimlit::detail::mistake<dimlit::detail::absent_axis<T, name>>);
    } else if constexpr (dimlit::any_layout<T>) {
      return key;
    } else {
      return hana::second(dimlit::detail::hana_element<*T::index_of(name)>(value));
    }
  }
};

/// A constant wherever the types decide it.
template <dimlit::detail::hana_tag Tag>
struct equal_impl<Tag, Tag> {
  template <class A, class B>
  static constexpr auto apply([[maybe_unused]] const A& a, [[maybe_unused]] const B& b) {
    if constexpr (!dimlit::detail::may_be_equal<A, B>()) {
      return hana::false_c;
    } else if constexpr (std::is_empty_v<A> && std::is_empty_v<B>) {
      return hana::true_c;
    } else {
      return a == b;
    }
  }
};

template <>
struct equal_impl<dimlit::mapping_tag, dimlit::mapping_tag> {
  template <class A, class B>
  static constexpr auto apply([[maybe_unused]] const A& a, [[maybe_unused]] const B& b) {
    if constexpr (std::is_empty_v<A> && std::is_empty_v<B>) {
      return hana::bool_<A{} == B{}>{};
    } else {
      return a == b;
    }
  }
};

template <>
struct to_impl<map_tag, dimlit::shape_tag> {
  template <class S>
  static constexpr auto apply(const S& shape) {
    constexpr bool has_keys = dimlit::detail::count_unnamed<S>() < 2;
    static_assert(has_keys, "dimlit: to_map needs names for keys; use with_names or to_tuple");
    return hana::unpack(shape, hana::make_map);
  }
};

template <class From>
struct to_impl<dimlit::shape_tag, From, when<Foldable<From>::value && !std::is_same_v<From, dimlit::shape_tag>>> {
  template <class Pairs>
  static constexpr auto apply(const Pairs& pairs) {
    return dimlit::to_shape(pairs);
  }
};

template <class From>
struct to_impl<dimlit::layout_tag, From, when<Foldable<From>::value && !std::is_same_v<From, dimlit::layout_tag>>> {
  template <class Names>
  static constexpr auto apply(const Names& names) {
    return dimlit::to_layout(names);
  }
};
}  // namespace boost::hana
