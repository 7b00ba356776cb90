#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/basic_mapping.hpp>

// A call of the algebra whose types hold every number. With nothing to trace, the rule runs on known integers, and its
// operands are constants and not the work of functions. That compiles in under half the time.
namespace dimlit {
template <class T, class Mapping>
class view;

namespace detail {
/// What the rule reads.
template <class T>
inline constexpr lowered<T> fixed_value = argument<T>::get();

template <std::size_t Size, literal<Size> Text>
inline constexpr text_ref fixed_value<constant<Text>>{Text.chars, Size};

template <std::size_t Size, axis_literal<Size> Axis>
inline constexpr axis_ref fixed_value<constant<Axis>> = Axis;

template <std::int64_t... Extents>
inline constexpr std::int64_t fixed_extents[] = {Extents..., 0};

template <class Layout>
inline constexpr shape_ref fixed_names = access::pattern<Layout>();

template <class Form, std::int64_t... Extents>
inline constexpr shape_ref fixed_value<basic_shape<Form, Extents...>>{
    fixed_extents<Extents...>, fixed_names<typename Form::layout_type>.keys,
    fixed_names<typename Form::layout_type>.words, sizeof...(Extents)};

template <class Shape, class Modes>
inline constexpr mapping_ref fixed_value<basic_mapping<Shape, Modes>>{fixed_value<Shape>,
                                                                      mode_table<Shape, Modes>::value.at,
                                                                      mode_table<Shape, Modes>::count,
                                                                      false,
                                                                      mode_table<Shape, Modes>::swizzle,
                                                                      mode_table<Shape, Modes>::origin,
                                                                      no_node,
                                                                      false,
                                                                      mode_table<Shape, Modes>::origin_multiple};

template <class T, class Mapping>
inline constexpr mapping_ref fixed_value<view<T, Mapping>> = fixed_value<Mapping>;

template <class Extra>
struct constant_outcome : sized_description<default_capacity> {
  Extra extra;
};

template <class Rule, class... Lowered>
[[nodiscard]] constexpr constant_outcome<typename Rule::extra> evaluate_constant(result_limits limits,
                                                                                 const Lowered&... arguments) {
  constant_outcome<typename Rule::extra> outcome{};
  name_key keys[default_capacity];
  name_word words[default_capacity];
  shape_builder out{outcome.extents, keys, words, default_capacity};
  if (evaluate_on_integers<Rule>(out, outcome.extra, limits, arguments...)) outcome.take(out);
  return outcome;
}

/// It is its own `plan`. The rule's `make_constant` builds the result.
template <class Rule, class First, class... Rest>
struct constant_call {
  using index_type = typename Rule::template index_type<First>;
  static constexpr constant_outcome<typename Rule::extra> value =
      evaluate_constant<Rule>(limits_of<index_type>, fixed_value<First>, fixed_value<Rest>...);

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto run(const First& first, const Rest&... /*rest*/) noexcept {
    return Rule::template make_constant<constant_call>(&first);
  }

  static constexpr auto try_run(const First& first, const Rest&... rest) noexcept {
    return result{run(first, rest...)};
  }
};
}  // namespace detail
}  // namespace dimlit
