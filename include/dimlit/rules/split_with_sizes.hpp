#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/rules/lists.hpp>
#include <dimlit/shapes/gives_shape.hpp>
#include <dimlit/support/index_iterator.hpp>
#include <utility>

namespace dimlit {
namespace detail {
/// One of several parts whose sizes are given.
struct sized_part_rule : gives_no_larger_shape {
  static constexpr const char* name = "split_with_sizes";
  using on_mappings = struct sized_part_mapping_rule;

  /// Returns where the part starts.
  template <class Number, input_range Sizes>
  static constexpr Number apply(rule_context<Number>& context, const shape_ref& shape, const axis_ref& along,
                                const Sizes& sizes, const input_number& position) noexcept {
    const std::size_t axis = context.find(shape, along);
    const auto count = static_cast<std::int64_t>(std::size(sizes));
    Number part = context.value(position);
    if (context.has_expressions && std::size(sizes) > max_rank) {
      context.fail(errc::limit_exceeded) << "there are too many sizes; the limit is " << max_rank;
    } else if (!context.is_index(part, count)) {
      context.fail(errc::out_of_bounds) << "there is no part " << position << " among " << count;
    }
    Number total = 0;
    Number start = 0;
    Number length = 0;
    for (std::int64_t i = 0; i != count && !context.failed(); ++i) {
      const Number size = at_least(context, "a size", context.extent(input_number{std::data(sizes)[i]}), 0);
      const Number is_it = context.is_equal(part, i);
      start = context.select(is_it, total, start);
      length = context.select(is_it, size, length);
      total = context.add(total, size);
    }
    if (context.failed()) return 0;
    if (dimension<Number> whole = context.at(shape, axis); !context.equal(whole.extent, total)) {
      context.fail(errc::extent_mismatch) << "the sizes add up to " << total << ", which is not " << whole;
    }
    append_with(context, shape, axis, length);
    return start;
  }
};

template <std::int64_t... Sizes>
inline constexpr std::array<std::int64_t, sizeof...(Sizes)> listed_sizes{Sizes...};

/// A list of sizes that can be kept.
template <class Size, std::size_t Count>
[[nodiscard]] constexpr std::array<Size, Count> kept_sizes(const Size (&sizes)[Count]) noexcept {
  return std::to_array(sizes);
}

template <class Sizes>
[[nodiscard]] constexpr Sizes kept_sizes(const Sizes& sizes) {
  return sizes;
}

/// How many sizes the type says that there are.
template <class Sizes>
struct count_of_sizes {};

template <class Size, std::size_t Count>
struct count_of_sizes<std::array<Size, Count>> : std::integral_constant<std::size_t, Count> {};

template <auto Sizes>
struct count_of_sizes<constant<Sizes>> : std::integral_constant<std::size_t, Sizes.size()> {};
}  // namespace detail

/// What `split_with_sizes` gives: a range that computes each part when asked. If its type says how many there are, it
/// has structured bindings too, and only those keep a part's size static. Its template arguments are not part of the
/// interface.
template <class S, class Axis, class Sizes>
class sized_parts {
 public:
  using iterator = detail::index_iterator<sized_parts>;

  // NOLINTNEXTLINE(modernize-pass-by-value): to move a shape is to copy it
  constexpr sized_parts(const S& whole, const Axis& axis, const Sizes& part_sizes)
      : whole_(whole), axis_(axis), sizes_(part_sizes) {}

  [[nodiscard]] constexpr std::size_t size() const noexcept {
    return std::size(detail::argument<Sizes>::lower(sizes_));
  }
  [[nodiscard]] constexpr iterator begin() const noexcept { return {this, 0}; }
  [[nodiscard]] constexpr iterator end() const noexcept { return {this, size()}; }

  template <detail::integer_like Index>
  [[nodiscard]] constexpr auto operator[](Index index) const {
    return detail::run<detail::sized_part_rule>({}, whole_, axis_, sizes_, index);
  }

  template <std::size_t Index>
  [[nodiscard]] constexpr auto get() const {
    return (*this)[detail::fixed_number<Index>{}];
  }

 private:
  S whole_;
  Axis axis_;
  Sizes sizes_;
};

namespace detail {
/// All the parts, given what the rule made of the first.
template <class First, class S, class Axis, class Sizes>
constexpr auto all_sized_parts([[maybe_unused]] const First& first, const S& whole, const Axis& axis,
                               const Sizes& sizes) {
  if constexpr (is_placeholder<First> || std::is_same_v<First, result<void>>) {
    return first;
  } else if constexpr (!any_operand<First>) {
    return first.transform([&](const auto& part) { return detail::all_sized_parts(part, whole, axis, sizes); });
  } else if constexpr (!std::is_same_v<Axis, axis_ref>) {
    return sized_parts<S, Axis, Sizes>{whole, axis, sizes};
  } else if constexpr (any_shape<S>) {
    // By position, since the text of a name may not last.
    return sized_parts<S, Axis, Sizes>{whole, axis_of(whole, axis), sizes};
  } else {
    return sized_parts<S, Axis, Sizes>{whole, axis_of(whole.shape(), axis), sizes};
  }
}

using first_part = fixed_number<0>;
}  // namespace detail

/// PyTorch's split_with_sizes: parts of a shape, a mapping or a view, whose sizes add up to one extent.
template <detail::axis_literal Axis, std::int64_t... Sizes, detail::forwarded_operand S>
[[nodiscard]] constexpr auto split_with_sizes(S&& s) {
  const auto& whole = detail::operand(static_cast<S&&>(s));
  const detail::constant<Axis> axis;
  const detail::constant<detail::listed_sizes<Sizes...>> kept;
  const auto first = detail::run<detail::sized_part_rule>({}, whole, axis, kept, detail::first_part{});
  return detail::all_sized_parts(first, whole, axis, kept);
}

/// `split_with_sizes`, returning its error in place of raising it.
template <detail::axis_literal Axis, std::int64_t... Sizes, detail::forwarded_operand S>
constexpr auto try_split_with_sizes(S&& s) {
  const auto& whole = detail::operand(static_cast<S&&>(s));
  const detail::constant<Axis> axis;
  const detail::constant<detail::listed_sizes<Sizes...>> kept;
  const auto first = detail::try_run<detail::sized_part_rule>(whole, axis, kept, detail::first_part{});
  return detail::all_sized_parts(first, whole, axis, kept);
}

/// PyTorch's split_with_sizes, with an axis and a list that are chosen at run time. It keeps a copy of the list.
template <detail::any_operand S, detail::extent_range Sizes>
[[nodiscard]] constexpr auto split_with_sizes(S&& s, const detail::axis_ref& axis, const Sizes& sizes) {
  const auto& whole = detail::operand(static_cast<S&&>(s));
  const auto kept = detail::kept_sizes(sizes);
  const auto first = detail::run<detail::sized_part_rule>({}, whole, axis, kept, detail::first_part{});
  return detail::all_sized_parts(first, whole, axis, kept);
}

/// `split_with_sizes`, returning its error in place of raising it.
template <detail::any_operand S, detail::extent_range Sizes>
constexpr auto try_split_with_sizes(S&& s, const detail::axis_ref& axis, const Sizes& sizes) {
  const auto& whole = detail::operand(static_cast<S&&>(s));
  const auto kept = detail::kept_sizes(sizes);
  const auto first = detail::try_run<detail::sized_part_rule>(whole, axis, kept, detail::first_part{});
  return detail::all_sized_parts(first, whole, axis, kept);
}

/// PyTorch's split_with_sizes, with integers in braces.
template <detail::any_operand S, std::size_t Count>
  requires(!detail::of_kind<S, detail::kind::dyn_symbolic | detail::kind::symbolic_mapping>)
[[nodiscard]] constexpr auto split_with_sizes(S&& s, const detail::axis_ref& axis,
                                              const detail::number (&sizes)[Count]) {
  const auto& whole = detail::operand(static_cast<S&&>(s));
  const auto kept = detail::kept_sizes(sizes);
  const auto first = detail::run<detail::sized_part_rule>({}, whole, axis, kept, detail::first_part{});
  return detail::all_sized_parts(first, whole, axis, kept);
}

/// `split_with_sizes`, returning its error in place of raising it.
template <detail::any_operand S, std::size_t Count>
  requires(!detail::of_kind<S, detail::kind::dyn_symbolic | detail::kind::symbolic_mapping>)
constexpr auto try_split_with_sizes(S&& s, const detail::axis_ref& axis, const detail::number (&sizes)[Count]) {
  const auto& whole = detail::operand(static_cast<S&&>(s));
  const auto kept = detail::kept_sizes(sizes);
  const auto first = detail::try_run<detail::sized_part_rule>(whole, axis, kept, detail::first_part{});
  return detail::all_sized_parts(first, whole, axis, kept);
}

DIMLIT_DETAIL_BY_VALUE(split_with_sizes, (detail::axis_literal Axis, std::int64_t... Sizes, ), (Axis, Sizes...))
}  // namespace dimlit

template <class S, class Axis, class Sizes>
struct std::tuple_size<dimlit::sized_parts<S, Axis, Sizes>> : dimlit::detail::count_of_sizes<Sizes> {};

template <std::size_t Index, class S, class Axis, class Sizes>
struct std::tuple_element<Index, dimlit::sized_parts<S, Axis, Sizes>> {
  using type = decltype(std::declval<dimlit::sized_parts<S, Axis, Sizes>>().template get<Index>());
};
