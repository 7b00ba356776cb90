#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/support/sinks.hpp>
#include <dimlit/support/text_ref.hpp>

namespace dimlit::detail {
struct code_point {
  std::uint32_t value;
  std::size_t size;  ///< 0 if the bytes are not UTF-8.
};

/// Decodes the character at the start of `size` bytes; `size` is at least 1.
[[nodiscard]] constexpr code_point decode_utf8(const char* text, std::size_t size) noexcept {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC2 || lead > 0xF4 || length > size) return {};
  std::uint32_t value = lead & (0xFFU >> (length + 1));
  for (std::size_t i = 1; i < length; ++i) {
    if ((text[i] & 0xC0) != 0x80) return {};
    value = value << 6 | (static_cast<unsigned char>(text[i]) & 0x3FU);
  }
  const bool overlong = value < (length == 4 ? 0x10000U : length == 3 ? 0x800U : 0x80U);
  if (overlong || value > 0x10FFFF || (value >= 0xD800 && value < 0xE000)) return {};
  return {value, length};
}

/// False for what would break a log line, reorder it or not show in it.
[[nodiscard]] constexpr bool is_printable(std::uint32_t c) noexcept {
  return c >= 0x20 && (c < 0x7F || c > 0xA0) && (c < 0x200B || c > 0x200F) && (c < 0x2028 || c > 0x202F) &&
         (c < 0x2060 || c > 0x2069) && c != 0xFEFF;
}

/// A user's text inside a message: escaped, and cut to the part around `focus`.
struct quoted {
  text_ref text;
  char mark = '\'';
  std::size_t focus = 0;
};

constexpr void put_phrase(auto& sink, const quoted& quote) noexcept {
  constexpr std::size_t most = 80;
  const text_ref text = quote.text;
  std::size_t at = text.size > most && quote.focus > most / 2 ? quote.focus - most / 2 : 0;
  while (at < quote.focus && at > 0 && (text.data[at] & 0xC0) == 0x80) ++at;
  sink.put(quote.mark);
  if (at > 0) sink.put("...", 3);
  for (const std::size_t stop = sink.needed + most; at < text.size && sink.needed < stop;) {
    const code_point c = decode_utf8(text.data + at, text.size - at);
    if (c.size != 0 && is_printable(c.value)) {
      if (c.value == '\\') sink.put('\\');
      sink.put(text.data + at, c.size);
      at += c.size;
    } else {
      const auto byte = static_cast<unsigned char>(text.data[at++]);
      sink.put("\\x", 2);
      sink.put("0123456789abcdef"[byte >> 4]);
      sink.put("0123456789abcdef"[byte & 15]);
    }
  }
  if (at < text.size) sink.put("...", 3);
  sink.put(quote.mark);
}
}  // namespace dimlit::detail
