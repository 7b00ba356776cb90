#pragma once
#include <cstddef>
#include <dimlit/errors/error.hpp>
#include <dimlit/errors/raise.hpp>
#include <dimlit/support/compiler.hpp>
#include <dimlit/support/plain_array.hpp>
#include <initializer_list>
#include <type_traits>
#include <utility>

// Reporting a failed check on typed values. A `Failure` is a type with
//   `explain(values...)`: the error, with the values in it;
//   `checks`: in how many ways the call can fail;
//   `explain_types(check)`: the error for one of those, from what the types say. A traced call specialises
//   `error_from_types` instead.
// Wording values takes a kernel hundreds of registers, so device code uses sentences that the compiler has built.
#if defined(DIMLIT_DETAIL_DEVICE_PASS) && !defined(DIMLIT_DEVICE_VALUES)
#define DIMLIT_DETAIL_SENTENCES_FROM_TYPES

namespace dimlit::detail {
/// The type that a sentence shows. Where values are shown it is void, so that types can share the code that reports.
template <class T>
using shown_type = T;

/// Each is a constant of its own, so that the compiler's limit on one evaluation applies to each.
template <class Failure, int Check>
inline constexpr error error_from_types = Failure::explain_types(Check);

/// What `trap_with` takes: the handler's sentence, or a format that needs no arguments, and so no stack.
constexpr void put_device_line(bounded_sink& sink, const error& failure) noexcept {
#if defined(DIMLIT_DEVICE_FAILURE_HANDLER)
  sink.put(failure.c_str(), failure.message().size());
#else
  sink.put("dimlit: ", 8);
  for (const char* at = failure.c_str(); *at != '\0'; ++at) {
    if (*at == '%') sink.put('%');
    sink.put(*at);
  }
  sink.put('\n');
#endif
}

[[nodiscard]] constexpr std::size_t longest_device_line(std::initializer_list<const error*> failures) noexcept {
  std::size_t longest = 0;
  for (const error* const failure : failures) {
    bounded_sink counter;
    put_device_line(counter, *failure);
    longest = counter.needed > longest ? counter.needed : longest;
  }
  return longest;
}

template <std::size_t Size>
[[nodiscard]] constexpr plain_array<char, Size + 1> to_device_line(const error& failure) noexcept {
  plain_array<char, Size + 1> line{};
  bounded_sink sink{line.at, Size};
  put_device_line(sink, failure);
  return line;
}

template <class Failure, int... Check>
DIMLIT_DETAIL_INLINE_PLAIN DIMLIT_DETAIL_HOST_DEVICE const char* device_line(
    int check, std::integer_sequence<int, Check...> /*all*/) noexcept {
  constexpr std::size_t size = longest_device_line({&error_from_types<Failure, Check>...});
  static constexpr plain_array<char, size + 1> lines[] = {to_device_line<size>(error_from_types<Failure, Check>)...};
  return lines[check].at;
}

template <class Failure, int... Check>
DIMLIT_DETAIL_INLINE_PLAIN DIMLIT_DETAIL_HOST_DEVICE const error& device_error(
    int check, std::integer_sequence<int, Check...> /*all*/) noexcept {
  static constexpr error errors[] = {error_from_types<Failure, Check>...};
  return errors[check];
}

template <class Failure, class... Values>
[[noreturn]] DIMLIT_DETAIL_INLINE_PLAIN DIMLIT_DETAIL_HOST_DEVICE void raise_failure(int check,
                                                                                     const Values&... /*values*/) {
  [[maybe_unused]] const char* const line =
      device_line<Failure>(check, std::make_integer_sequence<int, Failure::checks>{});
#if defined(DIMLIT_DEVICE_FAILURE_HANDLER)
  DIMLIT_DEVICE_FAILURE_HANDLER(line);
#elif defined(DIMLIT_DETAIL_DEVICE_CAN_PRINT)
  printf(line);
#endif
  DIMLIT_DETAIL_TRAP();
}

template <class Failure, class... Values>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr error error_of(int check, const Values&... values) {
  // A constant must be the same in both passes.
  if (DIMLIT_DETAIL_IS_CONSTANT_EVALUATED()) return Failure::explain(values...);
  return device_error<Failure>(check, std::make_integer_sequence<int, Failure::checks>{});
}
}  // namespace dimlit::detail
#else
namespace dimlit::detail {
template <class T>
using shown_type = void;

// NOLINTBEGIN(performance-unnecessary-value-param): with copies, the hot path can keep the values in registers
template <class Failure, class... Values>
[[noreturn]] DIMLIT_DETAIL_COLD DIMLIT_DETAIL_HOST_DEVICE void raise_with_values(Values... values) {
  raise_error(Failure::explain(values...));
}

template <class Failure, class... Values>
[[noreturn]] DIMLIT_DETAIL_INLINE_PLAIN DIMLIT_DETAIL_HOST_DEVICE void raise_failure(int /*check*/,
                                                                                     const Values&... values) {
  raise_with_values<Failure>(values...);
}

template <class Failure, class... Values>
[[nodiscard]] DIMLIT_DETAIL_COLD constexpr error error_of(int /*check*/, Values... values) {
  return Failure::explain(values...);
}
// NOLINTEND(performance-unnecessary-value-param)
}  // namespace dimlit::detail
#endif
