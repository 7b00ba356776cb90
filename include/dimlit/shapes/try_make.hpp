#pragma once
#include <cstddef>
#include <dimlit/errors/result.hpp>
#include <dimlit/shapes/basic_shape.hpp>
#include <dimlit/shapes/dyn_shape.hpp>

namespace dimlit {
namespace detail {
template <class S>
concept dynamic_shape = any_shape<S> && !typed<S>;

template <class S>
concept plain_dynamic_shape = dynamic_shape<S> && !symbolic_value<S>;

template <dynamic_shape S>
constexpr result<S> try_make_dynamic(const auto&... arguments) noexcept {
  result<S> made;
  if (!detail::store_shape(access::table(*made), arguments...))
    made = detail::explain_shape<S::capacity()>(arguments...);
  return made;
}
}  // namespace detail

// Each takes what the constructor of `S` takes, and returns the error in place of raising it.

/// A typed shape from its extents, or the error that its constructor would raise.
template <typed_shape S, detail::integer_like... Given>
constexpr auto try_make(Given... given) noexcept {
  if constexpr (detail::is_placeholder<S>) {
    return S{};
  } else if constexpr (sizeof...(Given) != S::rank_dynamic() && sizeof...(Given) != S::rank()) {
    constexpr error wrong = detail::wrong_extent_count<S, sizeof...(Given)>();
    return result<S>{wrong};
  } else if constexpr (sizeof...(Given) == 0) {
    return result{S{}};
  } else {
    return detail::shape_maker::checked(static_cast<S*>(nullptr),
                                        detail::plain_array<detail::number, sizeof...(Given)>{{given...}});
  }
}

/// A run-time shape from its extents, or the error that its constructor would raise.
template <detail::plain_dynamic_shape S, detail::integer_like... Given>
constexpr result<S> try_make(Given... given) noexcept {
  return detail::try_make_dynamic<S>(detail::number_list{given...});
}

/// A run-time shape from a list of extents, or the error that its constructor would raise.
template <detail::plain_dynamic_shape S, detail::integer_range Extents = detail::number_list>
constexpr result<S> try_make(const Extents& extents) noexcept {
  return detail::try_make_dynamic<S>(extents);
}

/// A run-time shape from names and extents, or the error that its constructor would raise.
template <detail::plain_dynamic_shape S, detail::names_like Names, detail::integer_range Extents = detail::number_list>
constexpr result<S> try_make(const Names& names, const Extents& extents) noexcept {
  return detail::try_make_dynamic<S>(names, extents);
}

/// A run-time shape from another shape, or the error that its constructor would raise.
template <detail::plain_dynamic_shape S, any_shape Other>
constexpr result<S> try_make(const Other& other) noexcept {
  return detail::try_make_dynamic<S>(other.layout(), other.extents());
}

/// A run-time layout from text or another layout, or the error that its constructor would raise.
template <any_layout L, detail::names_like Names>
  requires(!detail::typed<L>)
constexpr result<L> try_make(const Names& names) noexcept {
  result<L> made;
  if (!detail::store_names(detail::access::table(*made), detail::names_of(names))) {
    made = detail::explain_names<L::capacity()>(detail::names_of(names));
  }
  return made;
}
}  // namespace dimlit
