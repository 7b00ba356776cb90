#pragma once
#if defined(DIMLIT_CATCH2_V2)
#include <catch2/catch.hpp>
#else
#include <catch2/catch_test_macros.hpp>
#endif

#include <cstdint>
#include <dimlit/dimlit.hpp>
#include <dimlit/ostream.hpp>
#include <string>
#include <type_traits>

namespace dl = dimlit;

template <std::int64_t Value>
inline constexpr std::integral_constant<std::int64_t, Value> fixed{};

/// How many rounds of a seeded loop to run. A slow build runs a tenth, and the longest tests a quarter unless Meson's
/// `all_rounds` is set, since other builds run them all.
constexpr int rounds(int all) {
#if defined(DIMLIT_TESTS_FEW_ROUNDS)
  return all / 10;
#elif defined(DIMLIT_TESTS_FEWER_ROUNDS)
  return all / 4;
#else
  return all;
#endif
}

/// Whether a value has exactly this type.
template <class Expected, class T>
constexpr bool is_a(const T& /*value*/) {
  return std::is_same_v<Expected, T>;
}

/// The text of a result's shape or mapping, or its error's message.
template <class T>
std::string outcome(const dl::result<T>& result) {
  if (!result) return result.error().c_str();
  if constexpr (dl::any_shape<T> || dl::any_layout<T> || dl::any_mapping<T>) {
    return dl::to_string(*result).c_str();
  } else {
    return "ok";
  }
}

template <class T>
constexpr bool fails_with(const dl::result<T>& result, dl::errc code) {
  return !result && result.error().code() == code;
}

/// The message that a call raises.
template <class Call>
std::string raised(Call call) {
  try {
    static_cast<void>(call());
  } catch (const dl::shape_error& failure) {
    return failure.what();
  }
  return "nothing was raised";
}

#define RAISED(...) raised([&] { return __VA_ARGS__; })
