#pragma once
#include <cstddef>
#include <dimlit/runtime/render.hpp>
#include <dimlit/runtime/shape_ref.hpp>
#include <dimlit/text/error.hpp>
#include <dimlit/text/integer.hpp>
#include <dimlit/text/quote.hpp>
#include <dimlit/text/sinks.hpp>

namespace dimlit::detail {
/// Reads as `1 dimension` or `3 dimensions`.
struct counted {
  std::size_t count;
  const char* noun;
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
    } else if constexpr (passes_as<Part, const shape_ref&>) {
      append<const shape_ref&>(part);
    } else {
      append<const Part&>(part);
    }
    return *this;
  }

  constexpr operator const error&() const noexcept { return *target_; }

 private:
  template <class Part>
  DIMLIT_DETAIL_COLD constexpr void append(Part part) const noexcept {
    if (target_ == nullptr) return;
    auto& text = target_->text_;
    bounded_sink sink{text.detail_text.chars, error::max_message_size, text.size()};
    using plain = std::remove_cvref_t<Part>;
    if constexpr (std::is_pointer_v<plain>) {
      for (; *part != '\0'; ++part) sink.put(*part);
    } else if constexpr (std::is_same_v<plain, number>) {
      put_number(sink, part);
    } else if constexpr (std::is_same_v<plain, shape_ref>) {
      if (part.rank == 0) {
        sink.put("()", 2);
      } else {
        render<styles::named>(sink, part);
      }
    } else if constexpr (std::is_same_v<plain, name_ref>) {
      put_quoted(sink, {part.text()});
    } else if constexpr (std::is_same_v<plain, quoted>) {
      put_quoted(sink, part);
    } else if constexpr (std::is_same_v<plain, text_ref>) {
      sink.put(part.data, part.size);
    } else if constexpr (std::is_same_v<plain, counted>) {
      *this << part.count << " " << part.noun << (part.count == 1 ? "" : "s");
      return;
    } else if constexpr (integer_range<plain>) {
      render<styles::named>(sink, std::data(part), std::size(part), nullptr, default_capacity + 1);
    } else {
      return part.describe(*this);
    }
    text.detail_resize(sink.finish());
  }

  error* target_;
};

/// Starts the message of a temporary: `raise_error(say(error{code}) << ...)`.
/// Where nothing else in a template's message depends on its parameters, `Lazy` keeps it from being compiled early.
template <class Lazy = void>
[[nodiscard]] constexpr deferred<sentence, Lazy> say(error&& temporary) noexcept {
  return sentence{&temporary};
}
}  // namespace dimlit::detail
