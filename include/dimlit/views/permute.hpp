#pragma once
#include <cstddef>
#include <dimlit/typed/rules/reordering.hpp>
#include <dimlit/views/view.hpp>

namespace dimlit {
namespace detail {
template <std::size_t... From, std::size_t Rank>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr geometry<Rank> pick(const geometry<Rank>& source) noexcept {
  std::size_t block_axis = not_found;
  [[maybe_unused]] std::size_t axis = 0;
  ((block_axis = From == source.block_axis ? axis : block_axis, ++axis), ...);
  return {{source.extents[From]...}, {source.strides[From]...}, block_axis, source.block};
}

template <class Mapping, std::size_t... From>
struct picked {
  static constexpr auto value = pick<From...>(Mapping::detail_fixed::value);
};

template <class Rule, class View, auto Text>
using view_order = typename order_for<Rule, typename View::shape_type::detail_form, Text>::type;

template <class View, class Form, class Spelling, bool KeepsBytes, std::size_t... From>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto reorder_view(
    const View& source, order<Form, Spelling, KeepsBytes, From...> chosen) noexcept {
  const auto shape = chosen.apply(source.shape());
  constexpr bool stays = std::is_same_v<std::index_sequence<From...>, std::make_index_sequence<sizeof...(From)>>;
  if constexpr (stays && View::mapping_type::detail_is_packed) {
    return view{source.data(), shape};
  } else {
    return derive_view<picked<typename View::mapping_type, From...>>(
        source, shape, pick<From...>(source.mapping().detail_geometry()).strides);
  }
}
}  // namespace detail

/// The same elements with the dimensions in the order named.
template <detail::literal Names, any_view View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto permute(const View& v) {
  using order = detail::view_order<detail::permute_rule, View, Names>;
  if constexpr (order::exists) {
    return detail::reorder_view(v, order{});
  } else {
    return detail::run<detail::permute_rule>({}, v.shape(), detail::constant<Names>{});
  }
}

template <detail::literal Names, any_view View>
constexpr auto try_permute(const View& v) {
  if constexpr (detail::view_order<detail::permute_rule, View, Names>::exists) {
    return result{dimlit::permute<Names>(v)};
  } else {
    return result<View>{dimlit::try_permute<Names>(v.shape()).error()};
  }
}

/// The same elements under other names, given pairs such as `H -> rows`.
template <detail::literal Pairs, any_view View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto rename(const View& v) {
  using order = detail::view_order<detail::rename_rule, View, Pairs>;
  if constexpr (order::exists) {
    return detail::reorder_view(v, order{});
  } else {
    return detail::run<detail::rename_rule>({}, v.shape(), detail::constant<Pairs>{});
  }
}

template <detail::literal Pairs, any_view View>
constexpr auto try_rename(const View& v) {
  if constexpr (detail::view_order<detail::rename_rule, View, Pairs>::exists) {
    return result{dimlit::rename<Pairs>(v)};
  } else {
    return result<View>{dimlit::try_rename<Pairs>(v.shape()).error()};
  }
}
}  // namespace dimlit
