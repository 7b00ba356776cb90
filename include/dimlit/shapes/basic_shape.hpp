#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/errors/compile_error.hpp>
#include <dimlit/errors/result.hpp>
#include <dimlit/shapes/basic_layout.hpp>
#include <dimlit/shapes/form.hpp>
#include <dimlit/shapes/subscript.hpp>
#include <utility>

namespace dimlit {
namespace detail {
template <class Index, class Layout, std::int64_t... Extents>
using shape_of = basic_shape<bases::form<Index, Layout, (Extents < 0)...>, Extents...>;

template <class S, std::size_t Given>
constexpr error wrong_extent_count() {
  return explain_extent_count(access::pattern<S>(), Given);
}

template <class From, std::int64_t... Given, class To, std::int64_t... Wanted>
  requires(std::is_same_v<typename From::layout_type, typename To::layout_type> &&
           largest_index<typename From::index_type> <= largest_index<typename To::index_type> &&
           ((Wanted < 0 || Wanted == Given) && ...))
DIMLIT_DETAIL_HOST_DEVICE void fixes_as_much(const basic_shape<From, Given...>& from,
                                             const basic_shape<To, Wanted...>* to);

template <class T>
concept starts_extents = passes_as<T, number> || std::is_same_v<T, unchecked_t>;

template <class T, class S>
concept narrower_than = requires(const T& from, const S* to) { detail::fixes_as_much(from, to); };
}  // namespace detail

/// The type of `shape<"...">`. Its template arguments are not part of the interface.
/// Every declaration here is compiled anew for each distinct shape, so the work is left to `Form`.
template <class Form, std::int64_t... Extents>
class basic_shape : public Form {
  using shown = detail::shown_type<basic_shape>*;

 public:
  /// Only a shape with no `?` has this.
  basic_shape() = default;

  /// From the one `?` extent, or the only extent.
  DIMLIT_DETAIL_INLINE constexpr explicit basic_shape(detail::number only)
      : Form(shown{}, detail::plain_array<detail::number, 1>{{only}}, Extents...) {
    if constexpr (!Form::template takes<1>) refuse(detail::mistake<detail::wrong_extent_count<basic_shape, 1>>);
  }

  /// From the `?` extents in order, from all the extents, or from a shape that fixes at least as much. `unchecked` may
  /// come before the extents.
  template <class First, detail::integer_like... Rest>
    requires(sizeof...(Rest) == 0 && !detail::integer<First> && detail::narrower_than<First, basic_shape>) ||
            (sizeof...(Rest) != 0 && detail::starts_extents<First>)
  DIMLIT_DETAIL_INLINE constexpr basic_shape(First first, Rest... rest) noexcept(sizeof...(Rest) == 0)
      : Form(shown{}, Form::gather(first, rest...), Extents...) {
    if constexpr (constexpr std::size_t given = sizeof...(Rest) + !std::is_same_v<First, unchecked_t>;
                  sizeof...(Rest) != 0 && !Form::template takes<given>) {
      refuse(detail::mistake<detail::wrong_extent_count<basic_shape, given>>);
    }
  }

  /// `dynamic` for a `?`.
  [[nodiscard]] static constexpr std::int64_t static_extent(const detail::axis_ref& axis) {
    const std::int64_t all[] = {(Extents < 0 ? dynamic : Extents)..., 0};
    return detail::element_at<sizeof...(Extents)>(all, detail::axis_of(Form::layout(), axis));
  }

  /// The number of elements.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto size() const noexcept { return Form::product(Extents...); }

  /// A std::array.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto extents() const noexcept { return Form::extent_array(Extents...); }

  /// By position or by name. An absent name does not compile.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto operator[](detail::subscript<basic_shape> axis) const {
    return Form::checked_extent_at(shown{}, axis.position, Extents...);
  }

  /// An extent by name or position. It raises if there is none.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto at(const detail::axis_ref& axis) const {
    return Form::extent_at(detail::axis_of(*this, axis), Extents...);
  }

  /// A std::optional.
  [[nodiscard]] constexpr auto find(detail::text_ref text) const noexcept {
    return Form::extent_named(text, Extents...);
  }

  /// For structured bindings.
  template <std::size_t Axis>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto get() const noexcept {
    static_assert(Axis < sizeof...(Extents), "dimlit: an axis is out of range");
    return Form::extent_at(Axis, Extents...);
  }
};

namespace detail {
/// Builds typed shapes with no constructor, from the bytes of their `?` extents. The type is spelled anew, because nvcc
/// names a kernel's parameter by the alias that it came from, and cannot print one that has a literal in it.
struct shape_maker {
  template <class Form, std::int64_t... Extents, class Storage>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr basic_shape<Form, Extents...> from_dynamic(
      basic_shape<Form, Extents...>* /*type*/, [[maybe_unused]] const Storage& dynamic_extents) noexcept {
    if constexpr (Form::rank_dynamic() == 0) {
      return {};
    } else {
      return DIMLIT_DETAIL_BIT_CAST(dynamic_extents, basic_shape<Form, Extents...>);
    }
  }

  template <class S, class Given>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto from_all(const Given* all) noexcept {
    return from_dynamic(static_cast<S*>(nullptr), S::detail_form::dynamic_among(all));
  }

  /// What a shape of the form `New` stores, if its axes are these of `from`.
  template <class Old, class New, std::size_t... From>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto reorder(const Old& from) noexcept {
    const auto all = from.stored_by_axis();
    const typename Old::index_type picked[] = {all.at[From]...};
    return New::dynamic_among(picked);
  }

  /// What the constructor does, with the error in place of raising it.
  template <class Form, std::int64_t... Extents, std::size_t Given>
  DIMLIT_DETAIL_INLINE static constexpr result<basic_shape<Form, Extents...>> checked(
      basic_shape<Form, Extents...>* type, const plain_array<number, Given>& given) noexcept {
    typename Form::storage dynamic_extents;
    if (Form::store(dynamic_extents, given, Extents...)) return from_dynamic(type, dynamic_extents);
    using failure = construction_failure<typename Form::index_type, typename Form::layout_type,
                                         shown_type<basic_shape<Form, Extents...>>>;
    const auto request = Form::requested(given, Extents...);
    return error_of<failure>(request.fault(), request);
  }
};

/// A typed shape from all its extents, known to be valid.
template <class S, class Given>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto make_unchecked(const Given* all) noexcept {
  return shape_maker::from_all<S>(all);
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
