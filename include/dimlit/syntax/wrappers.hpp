#pragma once
#include <cstddef>
#include <dimlit/dimensions/name.hpp>
#include <dimlit/support/text_ref.hpp>
#include <dimlit/syntax/scanner.hpp>

// What other tools print around a list of dimensions.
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
  if (letters == word.size) return is_one_of(word, "bool pred float double half int string index complex vector ");
  for (std::size_t i = letters; i < word.size; ++i) {
    if ((word.data[i] | 0x20) == 'x') return false;  // f32x4 hides an extent.
  }
  return is_one_of({word.data, letters}, "f bf tf s u i si ui c float bfloat int uint complex ");
}

constexpr bool refuse_unranked(scanner& in, std::size_t size) noexcept {
  return in.fail({errc::syntax, "found", ", which leaves the rank unknown", in.at, size});
}

/// Takes the openers before a list and returns the closers that must follow it, innermost first.
constexpr const char* take_openers(scanner& in) noexcept {
  const char first = in.peek();
  if (first == '(' || first == '[' || first == '{') {
    ++in.at;
    return first == '(' ? ")" : first == '[' ? "]" : "}";
  }
  const std::size_t start = in.at;
  const std::size_t size = in.take_word();
  const char after = in.peek();
  if (after == '[' && is_element_type({in.text + start, size})) {
    ++in.at;
    return "]";
  }
  in.at = start;
  if (after != '.' && after != '(' && after != '<') return "";
  if (in.take("torch.Size([") || in.take("TensorShape([")) return "])";
  if (in.take("Frozen({")) return "})";
  if (in.take("tensor<") || in.take("memref<") || in.take("vector<")) return ">";
  if (in.take("<unknown>") || in.take("TensorShape(None)")) {
    const std::size_t unranked = in.at - start;
    in.at = start;
    refuse_unranked(in, unranked);
  }
  return "";
}

/// Skips an MLIR type's element type and attributes, up to its closing `>`.
constexpr bool skip_element_type(scanner& in) noexcept {
  const std::size_t start = in.at;
  if (in.peek() == '*') return refuse_unranked(in, 1);
  if (in.take("!")) {
    while (in.take_word() != 0 && in.take(".")) {
    }
  } else if (const std::size_t size = in.take_word(); !is_element_type({in.text + start, size})) {
    return in.fail({errc::syntax, "expected an extent or an element type but found", "", start, size});
  }
  const char next = in.skip_space();
  if (next != '<' && next != ',') return true;
  for (std::size_t depth = 0; in.at < in.size; ++in.at) {
    const char c = in.peek();
    if (c == '<') ++depth;
    if (c != '>' || in.text[in.at - 1] == '-' || in.peek(1) == '=') continue;
    if (depth == 0) break;
    if (--depth == 0) {
      ++in.at;
      if (in.skip_space() != ',') break;
    }
  }
  return true;
}

/// Takes the closers, then the end of the text.
constexpr bool take_closers(scanner& in, const char* closers) noexcept {
  for (; *closers != '\0'; ++closers, ++in.at) {
    if (in.skip_space() == *closers) continue;
    return in.expected(*closers == ')'   ? "expected ')' but found"
                       : *closers == ']' ? "expected ']' but found"
                       : *closers == '}' ? "expected '}' but found"
                                         : "expected '>' but found");
  }
  in.skip_space();
  return in.at == in.size || in.expected("expected the end of the text but found");
}
}  // namespace dimlit::detail
