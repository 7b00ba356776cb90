#pragma once
#include <cstddef>
#include <dimlit/errors/error.hpp>
#include <dimlit/errors/placeholder.hpp>
#include <dimlit/support/literal.hpp>
#include <utility>

// How a mistake becomes one short compile error.
//
// The static_assert sits in a class that nothing needs to be complete; overload resolution only instantiates it to
// weigh a call. So the compiler reports it, marks nothing else invalid, and goes on with a placeholder. Each template
// frame between the user's call and the static_assert adds lines to the error, so report from the public function.
// g++ echoes each line of the call that reports, so keep that call on one line.
namespace dimlit::detail {
template <errc Code, errc Kind>
inline constexpr bool is = Code == Kind;

#if defined(DIMLIT_DETAIL_COMPUTED_ASSERTIONS)
DIMLIT_DETAIL_ALLOW_CXX26_BEGIN
template <errc Code, auto Sentence>
struct refused {
  refused(int, int);
  static_assert(is<Code, errc{}>, Sentence);
};
DIMLIT_DETAIL_ALLOW_CXX26_END
#else
#if defined(DIMLIT_DETAIL_CONSTEXPR_PRINT)
[[nodiscard]] constexpr bool has_printed(const error& whole) noexcept {
  DIMLIT_DETAIL_CONSTEXPR_PRINT(whole.c_str());
  return true;
}
#endif

/// The compiler prints the sentence as it names this class. For nvcc, which does not, `Sentence` is its `explainer`.
template <errc Code, auto... Sentence>
struct refused {
  refused(int, int);
#if defined(DIMLIT_DETAIL_CONSTEXPR_PRINT)
  static_assert(has_printed(Sentence()...));
#endif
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
#endif

/// Where the piece of a sentence with this index starts. Pieces are cut between words where they can be.
[[nodiscard]] constexpr std::size_t piece_start(const error& whole, std::size_t index) noexcept {
  const std::size_t size = whole.message().size();
  std::size_t start = 0;
  for (; index > 0 && size - start > longest_shown_text; --index) {
    std::size_t end = start + longest_shown_text;
    while (end > start && whole.c_str()[end - 1] != ' ') --end;
    start = end > start ? end : start + longest_shown_text;
  }
  return index > 0 ? size : start;
}

[[nodiscard]] constexpr std::size_t piece_count(const error& whole) noexcept {
  std::size_t count = 0;
  while (longest_shown_text != 0 && piece_start(whole, count) < whole.message().size()) ++count;
  return count;
}

/// A function that words a mistake. It is the template argument, because an `error` cannot be one.
using explainer = error (*)();

template <std::size_t Size>
[[nodiscard]] constexpr literal<Size> piece_at(const char* first) noexcept {
  literal<Size> text;
  for (std::size_t i = 0; i != Size; ++i) text.chars[i] = first[i];
  text.chars[Size] = '\0';  // Unless it is written, clang may print numbers.
  return text;
}

template <explainer Explain, std::size_t Index>
[[nodiscard]] constexpr auto piece() noexcept {
  constexpr error whole = Explain();
  return piece_at<piece_start(whole, Index + 1) - piece_start(whole, Index)>(whole.c_str() + piece_start(whole, Index));
}

template <explainer Explain, class Indices = std::make_index_sequence<piece_count(Explain())>>
struct refusal;

template <explainer Explain, std::size_t... Index>
struct refusal<Explain, std::index_sequence<Index...>> {
#if defined(DIMLIT_DETAIL_CONSTEXPR_PRINT)
  using refused_type = refused<Explain().code(), Explain>;
#else
  using refused_type = refused<Explain().code(), piece<Explain, Index>()...>;
#endif
};

template <explainer Explain>
inline constexpr typename refusal<Explain>::refused_type* mistake = nullptr;

/// `refuse(mistake<explain>)` reports it. The call must be unqualified, because it is argument-dependent lookup that
/// instantiates the class.
constexpr placeholder refuse(const void* /*mistake*/) noexcept { return {}; }
}  // namespace dimlit::detail
