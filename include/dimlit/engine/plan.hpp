#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/description.hpp>
#include <dimlit/engine/arguments.hpp>
#include <dimlit/engine/evaluate.hpp>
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

/// What the compiler learns from running a rule on the types of its arguments.
template <class Extra, int Capacity>
struct trace : description {
  Extra extra;
  pruned_program<Capacity> code;
  bool is_too_long;
  bool is_past_limit;
  error failure{no_error};
};

/// A constructor, because only a braced list evaluates arguments in order, and each declares the next inputs.
template <class Rule>
struct traced_evaluation {
  template <class Number, class... Arguments>
  constexpr traced_evaluation(rule_context<Number>& context, extra_of<Rule, Number>& extra,
                              const Arguments&... arguments) {
    extra = Rule::template evaluate<Rule>(context, arguments...);
  }
};

template <int Capacity, class Interval, class Rule, class... Arguments>
[[nodiscard]] constexpr trace<extra_of<Rule, Interval>, Capacity> trace_rule(int failing_check = -1) {
  trace<extra_of<Rule, Interval>, Capacity> traced{};
  name_buffer names;
  node nodes[Capacity];
  using index_type = typename Rule::template index_type<Arguments...>;
  program steps{nodes, Capacity, sizeof(index_type) <= 4};
  rule_context<Interval> context{typename Interval::arithmetic{{&steps, failing_check}}, Rule::name,
                                 names.builder(traced.extents), limits_of<index_type>, &traced.failure};
  traced_evaluation<Rule>{context, traced.extra,
                          static_cast<const lowered<Arguments>&>(argument<Arguments>::trace_inputs(steps))...};
  traced.is_too_long = steps.size + steps.output_count > Capacity;
  if (traced.is_too_long) {
    context.fail(errc::limit_exceeded) << "too many dimensions and checks for one typed call; the limit is "
                                       << Capacity;
  }
  traced.is_past_limit = traced.is_too_long || traced.failure.code() == errc::limit_exceeded;
  if (!context.failed()) {
    traced.take(context.result());
    prune(steps, traced.code);
  }
  return traced;
}

template <int Capacity, class Interval, class Rule, class... Arguments>
inline constexpr trace<extra_of<Rule, Interval>, Capacity> trace_within =
    trace_rule<Capacity, Interval, Rule, Arguments...>();

inline constexpr int max_program_size = 8192;

/// A GPU takes two or more instructions for each on 64 bits. So a program with a narrow index type keeps every number
/// in 32 bits as well, and does a step in those if its numbers fit. A cast from the wide ones would be widened back.
template <operation Operation, bool IsNarrow>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool execute_step(std::int64_t* wide, std::int32_t* narrow, int result,
                                                               int a, int b, int c, int d) noexcept {
  const bool passes = IsNarrow
                          ? execute<Operation, std::int32_t>(wide[result], narrow[a], narrow[b], narrow[c], narrow[d])
                          : execute<Operation>(wide[result], wide[a], wide[b], wide[c], wide[d]);
  narrow[result] = static_cast<std::int32_t>(wide[result]);
  return passes;
}

/// The code of a program. Calls that differ only in their constants share it. Each `run` counts the checks that pass,
/// and uses an array and not a fold, which clang limits to 256 operands.
template <bool IsChecked, step... Steps>
struct straight_line {
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool run([[maybe_unused]] std::int64_t* slot,
                                                               std::nullptr_t /*narrow*/,
                                                               [[maybe_unused]] int& passed) noexcept {
    bool passes = true;
    [[maybe_unused]] const bool in_order[] = {
        true,
        (passes = (passes || !IsChecked) &&
                  execute<Steps.what>(slot[value_of<Steps.result>], slot[value_of<Steps.a>], slot[value_of<Steps.b>],
                                      slot[value_of<Steps.c>], slot[value_of<Steps.d>]) &&
                  (!value_of<is_check(Steps.what)> || ++passed != 0))...};
    return passes;
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool run([[maybe_unused]] std::int64_t* slot,
                                                               [[maybe_unused]] std::int32_t* narrow,
                                                               [[maybe_unused]] int& passed) noexcept {
    bool passes = true;
    [[maybe_unused]] const bool in_order[] = {
        true,
        (passes = (passes || !IsChecked) &&
                  execute_step<Steps.what, Steps.is_narrow>(slot, narrow, value_of<Steps.result>, value_of<Steps.a>,
                                                            value_of<Steps.b>, value_of<Steps.c>, value_of<Steps.d>) &&
                  (!value_of<is_check(Steps.what)> || ++passed != 0))...};
    return passes;
  }
};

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
  using room = more_room<128, interval, Rule, Arguments...>;
  using number = typename room::number;
  static constexpr int capacity = room::capacity;
  static constexpr const auto& value = trace_within<capacity, number, Rule, Arguments...>;
  static constexpr error failure() { return value.failure; }
};
}  // namespace dimlit::detail
