#pragma once
#include <cstddef>
#include <dimlit/text/error.hpp>
#include <dimlit/typed/literal.hpp>
#include <dimlit/typed/placeholder.hpp>
#include <utility>

// How a mistake becomes one short compile error.
//
// The assertion sits in a class that nothing needs to be complete: overload resolution merely looks at it. So the
// compiler reports it, marks nothing else invalid, and goes on with a placeholder. The look must come from the function
// that the user called, because each function in between adds three lines to the error.
namespace dimlit::detail {
/// An error, or none, that the compiler has found.
struct verdict {
  errc code{};
  std::size_t size = 0;
  char chars[error::max_message_size + 1]{};

  constexpr verdict() noexcept = default;
  constexpr verdict(const error& failure) noexcept : code(failure.code()), size(failure.message().size()) {
    for (std::size_t i = 0; i < size; ++i) chars[i] = failure.c_str()[i];
  }

  constexpr explicit operator bool() const noexcept { return code != errc{}; }
  [[nodiscard]] constexpr text_ref message() const noexcept { return {chars, size}; }
  [[nodiscard]] constexpr error to_error() const noexcept { return {code, message()}; }
};

template <errc Code, errc Kind>
inline constexpr bool is = Code == Kind;

#if !defined(__NVCC__) && (__cpp_static_assert >= 202306L || (!defined(__clang__) && __GNUC__ >= 14))
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wc++26-extensions"
template <errc Code, auto Sentence>
struct refused {
  refused(int, int);
  static_assert(is<Code, errc{}>, Sentence);
};
#pragma GCC diagnostic pop
inline constexpr std::size_t piece_size = error::max_message_size;
#else
/// The compiler prints the sentence as it names this class.
template <errc Code, auto... Sentence>
struct refused {
  refused(int, int);
  static_assert(!is<Code, errc::syntax>, "dimlit: the text has a syntax error");
  static_assert(!is<Code, errc::unknown_name>, "dimlit: no dimension has this name");
  static_assert(!is<Code, errc::repeated_name>, "dimlit: a name is repeated");
  static_assert(!is<Code, errc::missing_name>, "dimlit: a name is missing");
  static_assert(!is<Code, errc::name_mismatch>, "dimlit: the names do not match");
  static_assert(!is<Code, errc::rank_mismatch>, "dimlit: the numbers of dimensions do not match");
  static_assert(!is<Code, errc::extent_mismatch>, "dimlit: the extents do not match");
  static_assert(!is<Code, errc::negative_extent>, "dimlit: an extent is negative");
  static_assert(!is<Code, errc::unknown_extent>, "dimlit: an extent is unknown");
  static_assert(!is<Code, errc::bad_axis>, "dimlit: an axis is out of range or repeated");
  static_assert(!is<Code, errc::not_divisible>, "dimlit: an extent is not divisible");
  static_assert(!is<Code, errc::empty_window>, "dimlit: the window leaves no output");
  static_assert(!is<Code, errc::overflow>, "dimlit: a number overflows");
  static_assert(!is<Code, errc::limit_exceeded>, "dimlit: a limit is exceeded");
  static_assert(!is<Code, errc::invalid_argument>, "dimlit: an argument is invalid");
  static_assert(!is<Code, errc::needs_copy>, "dimlit: this view would need a copy");
  static_assert(!is<Code, errc::out_of_bounds>, "dimlit: an index is out of bounds");
  static_assert(!is<Code, errc::wrong_tensor>, "dimlit: the tensor is not of the expected kind");
  static_assert(!is<Code, errc::no_match>, "dimlit: no pattern fits");
};
#if defined(__NVCC__) || (defined(__clang__) && __clang_major__ < 15)
inline constexpr std::size_t piece_size = 0;  // They would print it as numbers.
#elif defined(__clang__)
inline constexpr std::size_t piece_size = 32;  // It cuts a longer string.
#else
inline constexpr std::size_t piece_size = error::max_message_size;
#endif
#endif

/// Where the piece with this index starts. Pieces are cut between words where they can be.
[[nodiscard]] constexpr std::size_t piece_start(const verdict& whole, std::size_t index) noexcept {
  std::size_t start = 0;
  for (; index > 0 && whole.size - start > piece_size; --index) {
    std::size_t end = start + piece_size;
    while (end > start && whole.chars[end - 1] != ' ') --end;
    start = end > start ? end : start + piece_size;
  }
  return index > 0 ? whole.size : start;
}

[[nodiscard]] constexpr std::size_t piece_count(const verdict& whole) noexcept {
  std::size_t count = 0;
  while (piece_size != 0 && piece_start(whole, count) < whole.size) ++count;
  return count;
}

/// Gives the verdict on a mistake. It stands in for the verdict itself, on which g++ 12 crashes as a template argument.
using judge = verdict (*)();

template <std::size_t Size>
[[nodiscard]] constexpr literal<Size> piece_at(const char* first) noexcept {
  literal<Size> text;
  for (std::size_t i = 0; i != Size; ++i) text.chars[i] = first[i];
  text.chars[Size] = '\0';  // Unless it is written, clang may print numbers.
  return text;
}

template <judge Judge, std::size_t Index>
[[nodiscard]] constexpr auto piece() noexcept {
  constexpr verdict whole = Judge();
  return piece_at<piece_start(whole, Index + 1) - piece_start(whole, Index)>(whole.chars + piece_start(whole, Index));
}

template <judge Judge, class Indices = std::make_index_sequence<piece_count(Judge())>>
struct refusal;

template <judge Judge, std::size_t... Index>
struct refusal<Judge, std::index_sequence<Index...>> {
  using type = refused<Judge().code, piece<Judge, Index>()...>;
};

template <judge Judge>
inline constexpr typename refusal<Judge>::type* mistake = nullptr;

/// The first argument of a function that has a twin taking a refusal, which overload resolution then looks at.
struct run_tag {};

/// `refuse(mistake<judge>)` reports it. The call must be unqualified: it is argument-dependent lookup that looks.
constexpr placeholder refuse(const void* /*mistake*/) noexcept { return {}; }
}  // namespace dimlit::detail
