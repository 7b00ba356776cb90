#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/arguments.hpp>
#include <dimlit/errors/compile_error.hpp>
#include <dimlit/mappings/indexing/bounds.hpp>
#include <dimlit/mappings/indexing/index.hpp>
#include <utility>

// Matching the arguments of a call, given by position or by name, to a shape's dimensions.
namespace dimlit::detail {
/// For each axis of a shape, the argument that belongs to it; or why there is none.
struct matching {
  std::uint8_t source[max_rank]{};
  error failure{no_error};

  [[nodiscard]] constexpr bool failed() const noexcept { return failure.code() != no_error; }
};

template <class Lazy>
[[nodiscard]] constexpr matching match_positions(const shape_ref& shape, std::size_t count, const char* noun) noexcept {
  matching found;
  for (std::size_t axis = 0; axis < shape.rank; ++axis) found.source[axis] = static_cast<std::uint8_t>(axis);
  if (count != shape.rank) {
    found.failure = say<Lazy>(error{errc::rank_mismatch})
                    << shape << " has " << counted{shape.rank, "dimension"} << " but got " << count << " " << noun;
  }
  return found;
}

template <class NameAt>
[[nodiscard]] constexpr matching match_names(const shape_ref& shape, std::size_t count, NameAt name_at) noexcept {
  matching found;
  axis_set seen;
  for (std::size_t i = 0; i < count; ++i) {
    const text_ref name = name_at(i);
    const std::size_t axis = shape.find(to_name(name));
    if (name.size == 0) {
      return {{}, say<NameAt>(error{errc::missing_name}) << "position " << i << " has no name to match in " << shape};
    }
    if (axis == not_found) return {{}, say<NameAt>(error{errc::unknown_name}) << absent_name{shape, name}};
    if (seen.contains(axis)) {
      return {{},
              say<NameAt>(error{errc::repeated_name})
                  << "the name " << quoted{name} << " is given twice for " << shape};
    }
    seen.insert(axis);
    found.source[axis] = static_cast<std::uint8_t>(i);
  }
  for (std::size_t axis = 0; axis < shape.rank; ++axis) {
    if (seen.contains(axis)) continue;
    if (!shape.name(axis))
      return {{}, say<NameAt>(error{errc::missing_name}) << "nothing is given for axis " << axis << " of " << shape};
    return {{},
            say<NameAt>(error{errc::missing_name}) << "nothing is given for " << shape.name(axis) << " of " << shape};
  }
  return found;
}

template <class Lazy>
[[nodiscard]] constexpr matching match_listed(const shape_ref& shape, std::initializer_list<text_ref> names) noexcept {
  return match_names(shape, names.size(), [&](std::size_t i) { return names.begin()[i]; });
}

/// By position where no name contradicts that, else by name.
template <class Lazy = void>
[[nodiscard]] constexpr matching match_layouts(const shape_ref& shape, const shape_ref& given) noexcept {
  bool in_place = true;
  bool has_names = false;
  for (std::size_t axis = 0; axis < given.rank; ++axis) {
    const name_ref name = given.name(axis);
    if (!name) continue;
    has_names = true;
    const std::size_t twin = shape.find(name);
    in_place = in_place && (twin == axis || (twin == not_found && axis < shape.rank && !shape.name(axis)));
  }
  if (!has_names || (in_place && given.rank == shape.rank)) return match_positions<Lazy>(shape, given.rank, "to match");
  return match_names(shape, given.rank, [&](std::size_t axis) { return given.name(axis).text(); });
}

template <class T>
inline constexpr bool is_whole_index = false;
template <class Index, class Layout>
inline constexpr bool is_whole_index<basic_index<Index, Layout>> = true;

template <class T>
concept index_argument = integer_like<T> || is_named_index<T> || is_whole_index<T> || is_placeholder<T>;

template <class T>
concept one_index = integer_like<T> || is_named_index<T>;

/// What a message calls the arguments.
enum class nouns : std::uint8_t { indices, strides };

template <nouns Noun, class... Arguments>
[[nodiscard]] constexpr matching match_arguments([[maybe_unused]] const shape_ref& shape) noexcept {
  using lazy [[maybe_unused]] = constant<Noun>;
  if constexpr ((is_placeholder<Arguments> || ...)) {
    return {{}, error{errc::invalid_argument}};
  } else if constexpr ((integer_like<Arguments> && ...)) {
    const char* const words[][2] = {{"indices", "index"}, {"strides", "stride"}};
    return match_positions<lazy>(shape, sizeof...(Arguments), words[static_cast<int>(Noun)][sizeof...(Arguments) == 1]);
  } else if constexpr ((is_named_index<Arguments> && ...)) {
    return match_listed<lazy>(shape, {text_ref{argument<constant<Arguments::name>>::get()}...});
  } else if constexpr (sizeof...(Arguments) == 1) {
    return match_layouts(shape, access::pattern<Arguments>()...);
  } else {
    return {{},
            say<lazy>(error{errc::invalid_argument})
                << "give " << shape << " all its indices by position, or all by name"};
  }
}

template <class Argument>
[[nodiscard]] DIMLIT_DETAIL_THIN constexpr auto plain_index(const Argument& argument) noexcept {
  if constexpr (is_named_index<Argument>) {
    return argument.value;
  } else if constexpr (is_whole_index<Argument>) {
    return integers<typename decltype(argument.values)::value_type, Argument::layout_type::rank()>{argument.values};
  } else {
    return argument;
  }
}

template <class S, class... Indices>
[[nodiscard]] constexpr matching match_indices() noexcept {
  const auto shape = access::pattern<S>();
  return match_arguments<nouns::indices, Indices...>(shape);
}

/// A `matching` without its sentence and spare room, which are costly in a constant.
template <std::size_t Rank>
struct kept_matching {
  std::uint8_t source[Rank + 1]{};
  bool is_valid;

  constexpr kept_matching(const matching& found) noexcept : is_valid(!found.failed()) {
    for (std::size_t axis = 0; axis != Rank; ++axis) source[axis] = found.source[axis];
  }
};

template <class S, class... Arguments>
struct indexing {
  static constexpr kept_matching<S::rank()> value = match_indices<S, Arguments...>();
  static constexpr bool is_valid = value.is_valid;

  static constexpr error failure() {
    constexpr error found = match_indices<S, Arguments...>().failure;
    return found;
  }

  /// The arguments in the shape's order.
  template <class Value, std::size_t... Axis>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr plain_array<Value, sizeof...(Axis)> arrange(
      std::index_sequence<Axis...> /*axes*/, const Arguments&... arguments) noexcept {
    if constexpr ((is_whole_index<Arguments> || ...)) {
      // g++ inlines std::array's [] too late, and would then take the caller's loop to be too large to inline.
      const auto* const given = (arguments, ...).values.data();
      return {{static_cast<Value>(given[value_of<value.source[Axis]>])...}};
    } else {
      const Value given[] = {static_cast<Value>(plain_index(arguments))...};
      return {{given[value_of<value.source[Axis]>]...}};
    }
  }

  /// The bounds check.
  DIMLIT_DETAIL_INLINE static constexpr void check(const S& shape, const Arguments&... arguments) {
    using axes = std::make_index_sequence<S::rank()>;
    detail::check_bounds(axes{}, shape, arrange<number>(axes{}, arguments...).at);
  }
};

/// One integer for each dimension, which leaves nothing to match.
template <class S, class... Indices>
concept by_position = sizeof...(Indices) == S::rank() && (integer_like<Indices> && ...);

template <class S, class... Indices>
concept indexes = by_position<S, Indices...> || indexing<S, Indices...>::is_valid;

struct absorbed_indices {
  using refused_type = placeholder;
};

/// The mistake in a call's indices, unless one of them stems from an earlier mistake.
template <class S, class... Arguments>
inline constexpr typename type_if<(is_placeholder<Arguments> || ...), absorbed_indices,
                                  refusal<indexing<S, Arguments...>::failure>>::refused_type* bad_indices = nullptr;

/// Tells a rule how the integers that follow were spelled: by position, by name or as a whole index.
template <nouns Noun, class... Arguments>
struct spelling {};

template <nouns Noun, class... Arguments>
struct argument<spelling<Noun, Arguments...>>
    : fixed_argument<argument<spelling<Noun, Arguments...>>, spelling<Noun, Arguments...>> {
  static constexpr spelling<Noun, Arguments...> get() noexcept { return {}; }
};

// Integers of every type are spelled alike, so that they share one instantiation of the rule.
template <class... Indices>
using index_order = spelling<nouns::indices, type_if<integer_like<Indices>, int, Indices>...>;
template <class... Strides>
using stride_order = spelling<nouns::strides, type_if<integer_like<Strides>, int, Strides>...>;

/// For each axis of a shape, the place of the argument that belongs to it.
using argument_order = plain_array<std::uint8_t, max_rank>;

template <nouns Noun, class... Arguments>
[[nodiscard]] constexpr argument_order match_in_rule(auto& context, const shape_ref& shape,
                                                     spelling<Noun, Arguments...> /*spelled*/) noexcept {
  const matching found = match_arguments<Noun, Arguments...>(shape);
  if (found.failed()) {
    // An index reads the same here as in `v(i, j)`.
    (Noun == nouns::indices ? context.fail_without_name(found.failure.code()) : context.fail(found.failure.code()))
        << text_ref{found.failure.message()};
  }
  argument_order order{};
  for (std::size_t axis = 0; axis != shape.rank; ++axis) order.at[axis] = found.source[axis];
  return order;
}
}  // namespace dimlit::detail
