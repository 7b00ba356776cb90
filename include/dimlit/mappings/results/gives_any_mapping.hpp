#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/dyn_mapping.hpp>
#include <dimlit/mappings/results/constant_call.hpp>
#include <dimlit/mappings/results/gives_mapping.hpp>

// Running the rules that decide a mapping's modes from numbers. Where the types hold those numbers the result is
// typed, and otherwise it is a `dyn_mapping`.
namespace dimlit::detail {
/// The algebra's lists, in which each mode may be a dimension.
template <class Number>
using short_list =
    mode_list<Number, smaller(max_mapping_modes, Number::most_modes), smaller(max_mapping_modes, Number::most_modes)>;

/// The base of a rule whose `apply` returns a plain `Answer`.
template <class Answer>
struct gives_answer : gives_nothing {
  static constexpr kinds takes = kind::mapping;
  static constexpr kinds then_takes = takes;
  static constexpr needs numbers = needs::every_number;

  using extra = Answer;
  template <class First, class... Rest>
  using index_type = typename First::index_type;
  template <class... Arguments>
  using untyped = Answer;

  template <class Rule>
  static constexpr Answer evaluate(auto& context, const auto&... arguments) {
    return Rule::apply(context, arguments...);
  }

  template <class Plan>
  static constexpr Answer make_constant(const void* /*first*/) noexcept {
    return value_of<Plan::value.extra>;
  }
};

/// The base of a rule `apply(context, modes, ...)`, which pushes modes and then calls `append_dimensions`. If it needs
/// the number behind a `?`, it says so by failing with `unknown_extent`.
struct gives_any_mapping : gives_dimensions_and_modes<max_mapping_modes> {
  static constexpr kinds takes = kind::mapping;
  static constexpr kinds then_takes = takes;
  static constexpr needs numbers = needs::some_numbers;

  /// The offsets are the first operand's, and so is the index type.
  template <class First, class... Rest>
  using index_type = typename First::index_type;
  template <class... Arguments>
  using untyped = dyn_mapping;

  template <class Rule, class Number>
  static constexpr extra_of<Rule, Number> evaluate(rule_context<Number>& context, const auto&... arguments) {
    short_list<Number> out{context};
    Rule::apply(context, out, arguments...);
    return describe_modes(out, context.result().extents);
  }

  template <class Plan>
  DIMLIT_DETAIL_INLINE static constexpr described_mapping<Plan> make_constant(const void* /*first*/) noexcept {
    return {};
  }
};

/// Some dimensions of a list. In a sentence they read as a mapping.
template <class Number>
struct list_part {
  const short_list<Number>& list;
  std::size_t first = 0;
  std::size_t end = list.rank;

  constexpr void print(auto out) const noexcept {
    const auto shown = [](const Number& value) { return value.known() ? value.value() : dynamic; };
    mode modes[max_mapping_modes]{};
    std::int64_t extents[max_mapping_modes]{};
    const name_key no_names[max_mapping_modes]{};
    const name_word no_words[max_mapping_modes]{};
    mapping_ref whole{{extents, no_names, no_words, end - first}, modes};
    if (!DIMLIT_DETAIL_IS_NULL(list.names)) whole.keys = list.names->keys + first;
    if (!DIMLIT_DETAIL_IS_NULL(list.names)) whole.words = list.names->words + first;
    for (std::size_t axis = 0; axis != whole.rank; ++axis) {
      const mode_span<Number>& span = list.axes[first + axis];
      extents[axis] = shown(span.size);
      for (std::size_t place = span.first; place <= span.last; ++place) {
        modes[whole.mode_count++] = {shown(list.modes[place].extent), shown(list.modes[place].stride),
                                     static_cast<std::uint8_t>(axis), place == span.last,
                                     place == span.last && span.is_padded};
      }
    }
    if (whole.rank == list.rank) whole.swizzle = list.swizzle;
    if (whole.rank == list.rank) whole.origin = shown(list.origin);
    out << with_modes{whole};
  }
};

template <class Number>
[[nodiscard]] constexpr list_part<Number> shown(const short_list<Number>& list) noexcept {
  return {list};
}

template <class Number>
constexpr void refuse_unknown(const short_list<Number>& list) noexcept {
  list.context.fail(errc::unknown_extent) << "the result's modes depend on the ?s of " << shown(list);
}

/// Whether every number is known, and nothing has failed.
template <class Number>
[[nodiscard]] constexpr bool require_known(const short_list<Number>& list) noexcept {
  if (list.context.is_tracing()) {
    bool is_known = list.origin.known();
    for (const mode_of<Number>& next : list) is_known = is_known && next.extent.known() && next.stride.known();
    for (std::size_t axis = 0; axis != list.rank; ++axis) is_known = is_known && list.axes[axis].size.known();
    if (!is_known) refuse_unknown(list);
  }
  return !list.context.failed();
}

/// Checks that the product of the non-zero extents fits the index type.
template <class Number>
constexpr void check_extents(const short_list<Number>& list) noexcept {
  rule_context<Number>& context = list.context;
  Number product = 1;
  bool fits = true;
  for (const mode_of<Number>& next : list) {
    fits =
        fits && context.try_multiply(product, next.extent.is_positive() ? next.extent : context.larger(next.extent, 1));
  }
  if (Number limit = context.largest(); !fits || !context.at_least(limit, product)) {
    context.fail(errc::overflow) << "the non-zero extents of " << shown(list) << too_many_elements{context.largest()};
  }
}

template <class Number>
constexpr void check_offsets(const short_list<Number>& list) noexcept {
  rule_context<Number>& context = list.context;
  if (context.failed() || offsets_fit(list)) return;
  context.fail(errc::overflow) << "the offsets of " << shown(list) << " do not fit the index type, which holds "
                               << (context.is_signed() ? "up to " : "0 to ") << context.largest();
}

/// Makes a finished list's dimensions the result's, with the names that `name_of(axis)` gives.
template <class Number>
constexpr void append_dimensions(const short_list<Number>& out, auto name_of) noexcept {
  if (out.rank > default_capacity) {
    out.context.fail(errc::limit_exceeded) << too_many_dimensions{out.rank, default_capacity};
  }
  if (!out.context.failed()) check_extents(out);
  if (out.context.failed()) return;
  for (std::size_t axis = 0; axis != out.rank; ++axis) out.context.append({out.axes[axis].size, name_of(axis)});
}

/// Gives the names of a shape, by position, and no name beyond its dimensions.
struct names_from {
  const shape_ref* shape = nullptr;

  [[nodiscard]] constexpr name_ref operator()(std::size_t axis) const noexcept {
    return !DIMLIT_DETAIL_IS_NULL(shape) && axis < shape->rank ? shape->name(axis) : name_ref{};
  }
};
}  // namespace dimlit::detail
