#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/tracer.hpp>
#include <utility>

namespace dimlit::detail {
template <class Index>
inline constexpr std::int64_t index_width = -1;
template <integer Index>
inline constexpr std::int64_t index_width<Index> = largest_index<Index>;

/// The first of the widest.
[[nodiscard]] constexpr std::size_t place_of_widest(std::initializer_list<std::int64_t> widths) noexcept {
  std::size_t place = 0;
  for (std::size_t i = 0; i != widths.size(); ++i) place = widths.begin()[i] > widths.begin()[place] ? i : place;
  return place;
}

template <std::size_t Place, class T>
struct type_at {};

template <class Places, class... Index>
struct index_types;

template <std::size_t... Place, class... Index>
struct index_types<std::index_sequence<Place...>, Index...> : type_at<Place, Index>... {
  template <class Widest>
  DIMLIT_DETAIL_HOST_DEVICE static Widest widest(
      const type_at<place_of_widest({index_width<Index>...}), Widest>* among);
};

template <class... Index>
using index_list = index_types<std::index_sequence_for<Index...>, Index...>;

/// The widest index type of the arguments that have one.
template <class... Arguments>
using widest_index = decltype(index_list<typename argument<Arguments>::index_type...>::widest(
    static_cast<index_list<typename argument<Arguments>::index_type...>*>(nullptr)));

template <class Index>
inline constexpr result_limits limits_of{largest_index<Index>, std::is_signed_v<Index>, false};

template <class Rule, class Index>
inline constexpr trace_settings settings_for{Rule::name, limits_of<Index>, sizeof(Index) <= 4, Rule::is_checked};

template <int Capacity, class Interval, class Rule, class... Arguments>
inline constexpr trace<extra_of<Rule, Interval>, Capacity> trace_within =
    trace_of<Capacity>(&evaluate_on_types<Interval, Rule, Arguments...>,
                       settings_for<Rule, typename Rule::template index_type<Arguments...>>);

/// nvcc pays for the unused part of an array, and a failure's stack for the unused part of a list. So a call gets more
/// room only when it has run out: for its program if that is too long, and otherwise for its lists.
template <int Capacity, class Interval, class Rule, class... Arguments>
struct more_room {
  static constexpr int capacity = Capacity;
  using number = Interval;
};

template <int Capacity, class Interval, class Rule, class... Arguments>
concept lacks_room =
    trace_within<Capacity, Interval, Rule, Arguments...>.is_past_limit &&
    (trace_within<Capacity, Interval, Rule, Arguments...>.is_too_long ? Capacity < max_program_size
                                                                      : Interval::most_axes < max_rank);

template <int Capacity, class Interval, class Rule, class... Arguments>
  requires lacks_room<Capacity, Interval, Rule, Arguments...>
struct more_room<Capacity, Interval, Rule, Arguments...>
    : type_if<trace_within<Capacity, Interval, Rule, Arguments...>.is_too_long,
              more_room<Capacity * 8, Interval, Rule, Arguments...>,
              more_room<Capacity, roomy_interval<max_rank>, Rule, Arguments...>> {};

/// A call whose arguments are all typed: the description of its result, and the program that computes the rest.
template <class Rule, class... Arguments>
struct plan {
  using index_type = typename Rule::template index_type<Arguments...>;
  using room = more_room<usual_program_size, interval, Rule, Arguments...>;
  using number = typename room::number;
  static constexpr int capacity = room::capacity;
  static constexpr const auto& value = trace_within<capacity, number, Rule, Arguments...>;

  static constexpr error failure() {
    constexpr error found =
        sentence_of<capacity>(&evaluate_on_types<number, Rule, Arguments...>, settings_for<Rule, index_type>, -1);
    return found;
  }
};
}  // namespace dimlit::detail
