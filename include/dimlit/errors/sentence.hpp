#pragma once
#include <cstddef>
#include <dimlit/errors/error.hpp>
#include <dimlit/errors/quote.hpp>
#include <dimlit/support/integer.hpp>
#include <dimlit/support/sinks.hpp>

// A part of a sentence either has a member `print(out)`, which streams smaller parts, or an overload of
// `put_phrase`.
namespace dimlit::detail {
constexpr void put_phrase(bounded_sink& sink, const char* text) noexcept {
  for (; *text != '\0'; ++text) sink.put(*text);
}
constexpr void put_phrase(bounded_sink& sink, const text_ref& text) noexcept { sink.put(text.data, text.size); }

/// The smallest integer is `dynamic`.
constexpr void put_phrase(auto& sink, const number& given) noexcept {
  given.value == INT64_MIN && !given.too_large ? sink.put('?') : put_number(sink, given);
}

/// Reads as `1 dimension` or `3 dimensions`.
struct counted {
  std::size_t count;
  const char* noun;

  constexpr void print(auto out) const noexcept { out << count << " " << noun << (count == 1 ? "" : "s"); }
};

/// Appends to an error's message; with no error, it does nothing.
class sentence {
 public:
  constexpr explicit sentence(error* target) noexcept : target_(target) {}

  template <class Part>
  DIMLIT_DETAIL_INLINE constexpr sentence operator<<(const Part& part) const noexcept {
    if constexpr (passes_as<Part, const char*>) {
      append<const char*>(part);
    } else if constexpr (integer<Part>) {
      append<number>(part);
    } else {
      append<const Part&>(part);
    }
    return *this;
  }

  constexpr operator const error&() const noexcept { return *target_; }

 private:
  template <class Part>
  DIMLIT_DETAIL_COLD constexpr void append(Part part) const noexcept {
    if (DIMLIT_DETAIL_IS_NULL(target_)) return;
    if constexpr (requires { part.print(*this); }) {
      part.print(*this);
    } else {
      bounded_sink sink = sink_after(target_->text_);
      put_phrase(sink, part);
      set_length(target_->text_, sink.finish());
    }
  }

  error* target_;
};

/// Stands in for a sentence that nobody will read, and compiles to nothing.
struct no_sentence {
  DIMLIT_DETAIL_INLINE constexpr no_sentence operator<<(const auto& /*part*/) const noexcept { return {}; }
};

/// Starts the message of a temporary: `raise_error(say(error{code}) << ...)`.
/// Where nothing else in a template's message depends on its parameters, `Lazy` keeps it from being compiled early.
template <class Lazy = void>
[[nodiscard]] constexpr deferred<sentence, Lazy> say(error&& temporary) noexcept {
  return sentence{&temporary};
}

/// The code of an `error` that stands for success.
inline constexpr errc no_error{};
}  // namespace dimlit::detail
