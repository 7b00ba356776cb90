#pragma once
#include <cstdint>
#include <dimlit/support/fixed_string.hpp>
#include <dimlit/support/sinks.hpp>
#include <dimlit/support/text_ref.hpp>
#include <string_view>

namespace dimlit {
/// The kind of a mistake. Values are stable: new kinds go at the end.
enum class errc : std::uint8_t {
  syntax = 1,
  unknown_name,
  repeated_name,
  missing_name,
  name_mismatch,
  rank_mismatch,
  extent_mismatch,
  negative_extent,
  unknown_extent,
  bad_axis,
  not_divisible,
  empty_window,
  overflow,
  limit_exceeded,
  invalid_argument,
  needs_copy,
  out_of_bounds,
  wrong_tensor,
  no_match,
};

namespace detail {
class sentence;
}  // namespace detail

/// A kind of mistake and one sentence about it. It owns its text; a cut ends in `...`.
class alignas(8) error {  // A GPU copies it a byte at a time otherwise.
 public:
  static constexpr std::size_t max_message_size = 379;

  constexpr explicit error(errc code) noexcept : code_(code) {}

  constexpr error(errc code, detail::text_ref message) noexcept : code_(code) {
    detail::bounded_sink sink = detail::sink_after(text_);
    sink.put(message.data, message.size);
    detail::set_length(text_, sink.finish());
  }

  [[nodiscard]] constexpr errc code() const noexcept { return code_; }
  [[nodiscard]] constexpr std::string_view message() const noexcept DIMLIT_DETAIL_BORROWS { return text_.view(); }
  [[nodiscard]] constexpr const char* c_str() const noexcept DIMLIT_DETAIL_BORROWS { return text_.c_str(); }

  [[nodiscard]] constexpr bool operator==(const error& other) const noexcept {
    return code_ == other.code_ &&
           detail::text_ref{text_.data(), text_.size()} == detail::text_ref{other.text_.data(), other.text_.size()};
  }

 private:
  friend class detail::sentence;
  fixed_string<max_message_size> text_;
  errc code_;
};
}  // namespace dimlit
