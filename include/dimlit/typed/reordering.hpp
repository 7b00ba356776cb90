#pragma once
#include <cstddef>
#include <dimlit/runtime/engine/evaluate.hpp>
#include <dimlit/typed/arguments.hpp>
#include <dimlit/typed/description.hpp>

// A rule that only reorders needs running once a layout, not once a shape: given extents that count 0, 1, 2, ..., its
// result says where each axis came from.
namespace dimlit::detail {
template <class Rule, class Names>
[[nodiscard]] constexpr bool find_order(shape_builder& out, error& failure, shape_ref layout, const Names& names) {
  std::int64_t positions[max_rank];
  for (std::size_t axis = 0; axis < layout.rank; ++axis) positions[axis] = static_cast<std::int64_t>(axis);
  layout.extents = positions;
  return evaluate<Rule>(out, failure, {}, layout, names);
}

struct no_order {
  static constexpr bool exists = false;
};

template <class Rule, class Layout, class Names>
struct reordering {
  struct outcome : description {
    error failure{errc::invalid_argument};
  };

  static constexpr outcome value = [] {
    outcome found{};
    name_key keys[max_rank];
    name_word words[max_rank];
    shape_builder out{found.extents, keys, words, max_rank};
    if (find_order<Rule, lowered<Names>>(out, found.failure, Layout::detail_names(), argument<Names>::get()))
      found.settle(out);
    return found;
  }();

  static constexpr verdict failure() { return value.failure; }
};

template <class Rule, class Layout, class Names>
struct order_of {
  using found = reordering<Rule, Layout, Names>;

  template <std::size_t... Axis>
  static auto choose(std::index_sequence<Axis...> /*axes*/) {
    if constexpr (found::value.is_valid) {
      return order<typename described<found, std::int64_t>::layout,
                   static_cast<std::size_t>(found::value.extents[Axis])...>{};
    } else {
      return no_order{};
    }
  }

  using type = decltype(choose(std::make_index_sequence<found::value.rank>{}));
};

template <class Rule, class Names>
struct order_of<Rule, void, Names> {
  using type = no_order;
};

/// The `order` that a rule gives a typed shape, or `no_order` if it fails or the shape is not typed.
template <class Rule, class S, literal Text>
using order_for = typename order_of<Rule, typename S::detail_fixed_layout, constant<Text>>::type;
}  // namespace dimlit::detail
