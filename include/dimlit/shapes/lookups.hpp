#pragma once
#include <cstddef>
#include <dimlit/dimensions/axis.hpp>
#include <dimlit/dimensions/concepts.hpp>
#include <dimlit/dimensions/kinds.hpp>
#include <dimlit/errors/failure.hpp>
#include <dimlit/syntax/phrases.hpp>
#include <optional>
#include <string_view>

// Finding a dimension, for shapes and layouts, typed or not.
namespace dimlit::detail {
/// How a lookup in a typed shape or layout fails; see errors/failure.hpp.
template <class S>
struct absent_axis_failure {
  static constexpr int checks = 2;

  static constexpr error explain(const auto& shape, const axis_ref& axis) noexcept {
    return explain_absent<S>(access::ref(shape), axis);
  }
  static constexpr error explain_types(int is_name) noexcept {
    return say<S>(error{is_name != 0 ? errc::unknown_name : errc::bad_axis})
           << "no dimension of " << access::pattern<S>() << " has this " << (is_name != 0 ? "name" : "position");
  }
};

/// The same for a position, in code that the shapes of one layout share.
template <class Layout, class Shown>
struct absent_position_failure : absent_axis_failure<Shown> {
  template <std::size_t Size>
  static constexpr error explain(const plain_array<std::int64_t, Size>& extents, number position) noexcept {
    return explain_absent<Layout>(stored_shape_ref<Size - 1>{access::pattern<Layout>(), extents}, position);
  }
};

template <class S>
[[noreturn]] DIMLIT_DETAIL_COLD DIMLIT_DETAIL_HOST_DEVICE void raise_absent(const S& shape, axis_ref axis) {
  raise_error(explain_absent<S>(access::ref(shape), axis));
}

/// The axis of a shape or layout that has this name or position; raises if none has.
template <class S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::size_t axis_of(const S& shape, const axis_ref& axis) {
  const std::size_t found =
      axis.is_name ? access::names(shape).find(to_name(axis.name)) : axis_at(axis.position.saturated(), shape.rank());
  if (found != not_found) [[likely]]
    return found;
  if constexpr (typed<S>) {
    raise_failure<absent_axis_failure<S>>(axis.is_name ? 1 : 0, shape, axis);
  } else {
    raise_absent(shape, axis);
  }
}

template <class Position>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::optional<Position> index_in(const shape_ref& names,
                                                                              text_ref name) noexcept {
  const std::size_t axis = names.find(to_name(name));
  if (axis == not_found) return std::nullopt;
  return axis;
}

// NOLINTBEGIN(bugprone-crtp-constructor-accessibility): they have no state, and `{}` must be able to make them
namespace bases {
/// The members that run-time shapes and layouts share.
template <class Derived>
class run_time_names {
 public:
  /// Whether a dimension has this name.
  [[nodiscard]] constexpr bool contains(text_ref text) const noexcept { return index_of(text).has_value(); }

  /// A name's position, in a std::optional.
  [[nodiscard]] constexpr auto index_of(text_ref text) const noexcept {
    return index_in<deferred<std::size_t, Derived>>(access::names(self()), text);
  }

  /// Empty for a dimension with no name.
  [[nodiscard]] constexpr std::string_view name(number position) const DIMLIT_DETAIL_BORROWS {
    return access::names(self()).name(detail::axis_of(self(), position)).text().view();
  }

 private:
  [[nodiscard]] constexpr const Derived& self() const noexcept { return static_cast<const Derived&>(*this); }
};

/// The same, as static members, for typed shapes, layouts and indices. It derives from `Storage` so that no class has
/// an empty base beside a member, which g++ 12 and clang 14 cannot bit-cast in a constant.
template <class Layout, class Storage>
class typed_names : public Storage {
 public:
  using layout_type = Layout;

  /// Whether a dimension has this name.
  [[nodiscard]] static constexpr bool contains(text_ref text) noexcept { return index_of(text).has_value(); }

  /// A name's position, in a std::optional.
  [[nodiscard]] static constexpr auto index_of(text_ref text) noexcept {
    return index_in<deferred<std::size_t, Layout>>(access::pattern<Layout>(), text);
  }

  /// Empty for a dimension with no name.
  [[nodiscard]] static constexpr std::string_view name(number position) {
    return access::pattern<Layout>().name(detail::axis_of(Layout{}, position)).text().view();
  }
};

/// The members that layouts share, typed or not: a name gives its position.
template <class Derived>
class layout_lookups {
 public:
  using detail_layout_tag = void;
  static constexpr kinds detail_kind = kind::layout;

  /// A name's position. It raises if there is none.
  [[nodiscard]] constexpr std::size_t at(text_ref text) const { return detail::axis_of(self(), text); }

  /// A name's position, in a std::optional.
  [[nodiscard]] constexpr auto find(text_ref text) const noexcept { return self().index_of(text); }

 private:
  [[nodiscard]] constexpr const Derived& self() const noexcept { return static_cast<const Derived&>(*this); }
};
}  // namespace bases
// NOLINTEND(bugprone-crtp-constructor-accessibility)
}  // namespace dimlit::detail
