#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/typed/basic_layout.hpp>
#include <dimlit/typed/form.hpp>
#include <dimlit/typed/refusal.hpp>
#include <dimlit/typed/subscript.hpp>
#include <utility>

namespace dimlit {
namespace detail {
template <class Index, class Layout, std::int64_t... Extents>
using shape_of = basic_shape<bases::form<Index, Layout, (Extents < 0)...>, Extents...>;

template <class S, std::size_t Given>
constexpr verdict wrong_extent_count() {
  return explain_extent_count(access::pattern<S>(), Given);
}

template <class From, std::int64_t... Given, class To, std::int64_t... Wanted>
  requires(std::is_same_v<typename From::layout_type, typename To::layout_type> &&
           largest_index<typename From::index_type> <= largest_index<typename To::index_type> &&
           ((Wanted < 0 || Wanted == Given) && ...))
DIMLIT_DETAIL_HOST_DEVICE void fixes_as_much(const basic_shape<From, Given...>& from,
                                             const basic_shape<To, Wanted...>* to);

template <class T, class S>
concept narrower_than = requires(const T& from, const S* to) { detail::fixes_as_much(from, to); };
}  // namespace detail

/// The type of `shape<"...">`. Its template arguments are not part of the interface.
/// Every declaration and operation here is compiled anew for each distinct shape, so the work is left to `Form`.
template <class Form, std::int64_t... Extents>
class basic_shape : public Form {
 public:
  template <class Order>
  using detail_picked = typename Order::template shape<Extents...>;

  /// Only a shape with no `?` has this.
  basic_shape() = default;

  /// From the one `?` extent, or the only extent.
  DIMLIT_DETAIL_INLINE constexpr explicit basic_shape(detail::number only) : Form(only, Extents...) {
    if constexpr (!Form::detail_takes_one) refuse(detail::mistake<detail::wrong_extent_count<basic_shape, 1>>);
  }

  /// From the `?` extents in order, from all the extents, or from a shape that fixes at least as much.
  template <class First, detail::integer_like... Rest>
    requires(sizeof...(Rest) == 0 && !detail::integer<First> && detail::narrower_than<First, basic_shape>) ||
            (sizeof...(Rest) != 0 && detail::passes_as<First, detail::number>)
  DIMLIT_DETAIL_INLINE constexpr basic_shape(const First& first, Rest... rest) noexcept(sizeof...(Rest) == 0)
      : Form(Form::detail_gather(first, rest...), Extents...) {
    if constexpr (constexpr std::size_t given = sizeof...(Rest) + 1;
                  given != 1 && given != Form::rank_dynamic() && given != sizeof...(Extents)) {
      refuse(detail::mistake<detail::wrong_extent_count<basic_shape, given>>);
    }
  }

  /// `dynamic` for a `?`.
  [[nodiscard]] static constexpr std::int64_t static_extent(const detail::axis_ref& axis) {
    const std::int64_t all[] = {(Extents < 0 ? dynamic : Extents)..., 0};
    return all[detail::axis_of(Form::layout(), axis)];
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto size() const noexcept {
    return this->detail_size((Extents * ... * 1));
  }

  /// A std::array.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto extents() const noexcept {
    return this->detail_extents(Extents...);
  }

  /// By position or by name. An absent name does not compile.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto operator[](detail::subscript<basic_shape> axis) const {
    return this->detail_subscript(axis.position, Extents...);
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto at(const detail::axis_ref& axis) const {
    return this->detail_at(detail::axis_of(*this, axis), Extents...);
  }

  /// A std::optional.
  [[nodiscard]] constexpr auto find(detail::text_ref text) const noexcept {
    return this->detail_find_extent(text, Extents...);
  }

  /// For structured bindings.
  template <std::size_t Axis>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto get() const noexcept {
    static_assert(Axis < sizeof...(Extents), "dimlit: an axis is out of range");
    return this->detail_at(Axis, Extents...);
  }
};

namespace detail {
template <class Form, std::int64_t... Extents, class Given>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr basic_shape<Form, Extents...> trusted(
    basic_shape<Form, Extents...>* /*type*/, [[maybe_unused]] const Given* all) noexcept {
  if constexpr (Form::rank_dynamic() == 0) {
    return {};
  } else {
    return __builtin_bit_cast(basic_shape<Form, Extents...>, Form(unchecked_tag{}, all));
  }
}

/// A typed shape from all its extents, known to be valid. Its type is spelled anew, because nvcc would name a kernel's
/// parameter by the alias that `S` came from, and cannot print one that has a literal in it.
template <class S, class Given>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto trusted(const Given* all) noexcept {
  return detail::trusted(static_cast<S*>(nullptr), all);
}
}  // namespace detail

/// A shape whose type fixes its rank and names.
template <class T>
concept typed_shape = any_shape<T> && detail::typed<std::remove_cvref_t<T>>;
}  // namespace dimlit

template <class Form, std::int64_t... Extents>
struct std::tuple_size<dimlit::basic_shape<Form, Extents...>>
    : std::integral_constant<std::size_t, sizeof...(Extents)> {};

template <std::size_t Axis, class Form, std::int64_t... Extents>
struct std::tuple_element<Axis, dimlit::basic_shape<Form, Extents...>> {
  using type = typename Form::index_type;
};
