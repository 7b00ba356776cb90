#pragma once
#include <cstddef>
#include <dimlit/dimensions/name.hpp>
#include <dimlit/support/text_ref.hpp>
#include <dimlit/syntax/scanner.hpp>

// The element types that other tools print beside a shape.
namespace dimlit::detail {
/// Whether `word` is one of the space-ended `words`.
[[nodiscard]] constexpr bool is_one_of(text_ref word, const char* words) noexcept {
  for (std::size_t size = 0; *words != '\0'; words += size + 1) {
    for (size = 0; words[size] != ' ';) ++size;
    if (word == text_ref{words, size}) return true;
  }
  return false;
}

/// An element type of JAX, ONNX or MLIR, such as `f32`, `float8_e4m3fn` or `bool`.
[[nodiscard]] constexpr bool is_element_type(text_ref word) noexcept {
  std::size_t letters = 0;
  while (letters < word.size && !is_digit(word.data[letters])) ++letters;
  if (letters == word.size) {
    return is_one_of(word, "bool pred float double half int string index complex vector memref tensor tuple ");
  }
  for (std::size_t i = letters; i < word.size; ++i) {
    if ((word.data[i] | 0x20) == 'x') return false;  // f32x4 hides an extent.
  }
  return is_one_of({word.data, letters}, "f bf tf s u i si ui c float bfloat int uint complex ");
}

/// The types that JAX lacks. After one, `[]` is ONNX's unknown rank and cannot be JAX's scalar.
[[nodiscard]] constexpr bool is_only_in_onnx(text_ref word) noexcept {
  return is_one_of(word,
                   "float double string float8e4m3fn float8e4m3fnuz float8e5m2 float8e5m2fnuz float8e8m0 float4e2m1 ");
}

/// An element type as ONNX's `printable_type` writes it.
[[nodiscard]] constexpr bool is_onnx_type(text_ref word) noexcept {
  // The list is long, so most words are turned away before it.
  if (word.size < 4 || !is_capital(word.data[1]) || !is_one_of({word.data, 2}, "FL DO BO ST BF CO IN UI "))
    return false;
  return is_one_of(word,
                   "FLOAT DOUBLE BOOL STRING FLOAT16 BFLOAT16 COMPLEX64 COMPLEX128 INT2 INT4 INT8 INT16 INT32 INT64 "
                   "UINT2 UINT4 UINT8 UINT16 UINT32 UINT64 FLOAT8E4M3FN FLOAT8E4M3FNUZ FLOAT8E5M2 FLOAT8E5M2FNUZ "
                   "FLOAT8E8M0 FLOAT4E2M1 ");
}

constexpr bool refuse_unranked(scanner& in, std::size_t start, std::size_t size) noexcept {
  return in.fail({errc::syntax, "found", ", which leaves the rank unknown", start, size});
}

/// Skips an MLIR type's element type and attributes, up to its closing `>`.
constexpr bool skip_element_type(scanner& in) noexcept {
  const std::size_t start = in.at;
  if (in.peek() == '*') return refuse_unranked(in, start, 1);
  if (in.take("!")) {
    while (in.take_word() != 0 && in.take(".")) {
    }
  } else if (const std::size_t size = in.take_word(); !is_element_type({in.text + start, size})) {
    return in.fail({errc::syntax, "expected an extent or an element type but found", "", start, size});
  }
  const char next = in.skip_space();
  if (next != '<' && next != ',') return true;
  bool is_in_element = next == '<';
  for (std::size_t depth = 0; in.at < in.size;) {
    const char c = in.peek();
    if (c == '"') {
      if (!in.skip_quoted()) return false;
      continue;
    }
    const bool closes = c == '>' && in.text[in.at - 1] != '-' && in.peek(1) != '=';
    if (closes && depth == 0) break;
    ++in.at;
    if (c == '<') ++depth;
    if (!closes || --depth != 0 || !is_in_element) continue;
    if (in.skip_space() != ',') break;
    is_in_element = false;
  }
  return true;
}
}  // namespace dimlit::detail
