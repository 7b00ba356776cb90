#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/syntax/element_types.hpp>
#include <dimlit/syntax/lookalikes.hpp>
#include <dimlit/syntax/scanner.hpp>

// What other tools print around a list of dimensions, and what it says about the list.
namespace dimlit::detail {
enum class list_kind : std::uint8_t {
  plain,
  letters,  ///< `NHWC`
  product,  ///< `Nx3x224x224`
  symbols,  ///< `float[batch size,3]`, where a dimension may be any expression.
  type      ///< `tensor<?x3xf32>`
};

struct opening {
  const char* closers = "";  ///< Innermost first. `*` stands for what `skip_memory_order` takes.
  list_kind kind = list_kind::plain;
};

/// Takes the brackets of `float[N,3]`, after the type that starts at `start`.
constexpr opening open_typed_list(scanner& in, std::size_t start, const char* closers) noexcept {
  const text_ref type{in.text + start, in.at++ - start};
  if (in.skip_space() == ']' && is_only_in_onnx(type)) refuse_unranked(in, start, in.at + 1 - start);
  return {closers, list_kind::symbols};
}

/// Takes the rest of the opening of ONNX's `FLOAT, Nx3x224x224`, after the type. False if the text is a list of names.
constexpr bool open_onnx_list(scanner& in, std::size_t start, opening& opened) noexcept {
  const char closer = *opened.closers;
  const std::size_t type_size = in.at - start;
  if (in.skip_space() == closer) return !refuse_unranked(in, start, type_size);
  if (!in.take(",") || in.skip_space() == closer) return false;
  opened.kind = is_product(in, closer) ? list_kind::product : list_kind::symbols;
  std::size_t times = 0;
  for (std::size_t i = in.at; i != in.size; ++i) {
    if (in.text[i] == ',' || in.text[i] == '=' || in.text[i] == ':') return false;
    if (times == 0 && in.text[i] == 'x' && i != in.at && continues_name(in.text[i - 1]) && i + 1 != in.size &&
        in.text[i + 1] != closer && in.text[i + 1] > ' ') {
      times = i;
    }
  }
  if (times != 0 && opened.kind != list_kind::product) {
    in.fail({errc::syntax, "found", ", which may part two dimensions or belong to a name; use onnx.printer.to_text",
             times});
  }
  if (scanner after = in; after.take("scalar") && after.skip_space() == closer) in.at = after.at;
  return true;
}

/// Skips the name in TensorRT's `input:32x3x244x244`, if a product follows it.
constexpr bool skip_input_name(scanner& in) noexcept {
  scanner rest = in;
  for (std::size_t i = in.at; i != in.size && in.text[i] != ' '; ++i) {
    if (in.text[i] == ',' || in.text[i] == '=') return false;
    if (in.text[i] == ':' && i != in.at) rest.at = i + 1;
  }
  if (rest.at == in.at || rest.skip_space() == '\0' || !is_product(rest, '\0')) return false;
  in.at = rest.at;
  return true;
}

/// Takes a call or a type that holds a list, such as `torch.Size([` or `tensor<`.
DIMLIT_DETAIL_PARSER_STEP constexpr opening open_named_list(scanner& in) noexcept {
  const std::size_t start = in.at;
  if (in.take("torch.Size([") || in.take("TensorShape([")) return {"])"};
  if (in.take("Frozen({")) return {"})"};
  if (in.take("tensor<") || in.take("memref<") || in.take("vector<")) return {">", list_kind::type};
  if (in.take("<unknown>") || in.take("TensorShape(None)")) refuse_unranked(in, start, in.at - start);
  const bool is_call = in.take("ShapedArray(");
  in.take("~");  // JAX's mark of a weak type.
  const std::size_t type = in.at;
  if (const std::size_t size = in.take_word(); in.peek() == '[' && is_element_type({in.text + type, size})) {
    return open_typed_list(in, type, is_call ? "])" : "]*");
  }
  in.at = start;
  return {};
}

/// Takes ONNX's `%input[FLOAT, `.
constexpr opening open_onnx_value(scanner& in) noexcept {
  const std::size_t start = in.at;
  while (in.at != in.size && !in.take("[")) ++in.at;
  const std::size_t type = in.at;
  if (opening opened{"]"}; is_onnx_type({in.text + type, in.take_word()}) && open_onnx_list(in, type, opened))
    return opened;
  in.at = start;
  return {};
}

/// Takes what only a shape can open with, and no layout. `word` is the one that starts here, if any does.
constexpr opening open_shape(scanner& in, text_ref word, bool is_whole) noexcept {
  const std::size_t start = in.at;
  if (in.peek() == '%') return open_onnx_value(in);
  in.at += word.size;
  if (opening opened; is_onnx_type(word) && open_onnx_list(in, start, opened)) return opened;
  in.at = start + (is_whole && is_cute_integer(word) ? 1 : 0);
  return {"", is_product(in, '\0') || skip_input_name(in) ? list_kind::product : list_kind::plain};
}

/// Takes whatever precedes the first dimension.
DIMLIT_DETAIL_PARSER_STEP constexpr opening take_opening(scanner& in, bool is_layout) noexcept {
  const std::size_t start = in.at;
  const char first = in.peek();
  if (first == '(' || first == '[' || first == '{') {
    ++in.at;
    return {first == '(' ? ")" : first == '[' ? "]" : "}"};
  }
  const text_ref word{in.text + start, in.take_word()};
  const char after = in.peek();
  const bool is_whole = after != '=' && after != ',' && in.skip_space() == '\0';
  in.at = start;
  if (after == '=' || (after == ',' && is_layout)) return {};
  if (is_whole && starts_name(first) && is_format_tag(word)) {
    in.fail({errc::syntax, "found the format tag",
             ", which is no list of names; use tagged for its memory order, or end it with ',' to make it one name",
             start, word.size});
  }
  if (after == '[' || after == '.' || after == '(' || after == '<' || after == '~') {
    if (const opening named = open_named_list(in); *named.closers != '\0') return named;
  }
  return is_layout || in.fault.cause != nullptr ? opening{} : open_shape(in, word, is_whole);
}

/// Skips what may follow `f32[2,3]`: XLA's `{1,0}`, or PyTorch's `[3,1]cuda:0`. Without a device, C's `[2][3]` would
/// pass for strides.
constexpr void skip_memory_order(scanner& in) noexcept {
  const std::size_t start = in.at;
  const char opener = in.peek();
  if (opener != '{' && opener != '[') return;
  while (in.at != in.size && in.peek() != (opener == '{' ? '}' : ']')) ++in.at;
  const bool is_closed = in.take("}") || in.take("]");
  if (!is_closed || (opener == '[' && (!starts_name(in.peek()) || in.take_word() == 0))) in.at = start;
  if (opener == '[' && in.at != start && in.take(":")) in.take_word();
}

/// Takes the closers, then the end of the text.
DIMLIT_DETAIL_PARSER_STEP constexpr bool take_closers(scanner& in, const char* closers) noexcept {
  for (; *closers != '\0' && *closers != '*'; ++closers, ++in.at) {
    if (in.skip_space() == *closers) continue;
    return in.expected(*closers == ')'   ? "expected ')' but found"
                       : *closers == ']' ? "expected ']' but found"
                       : *closers == '}' ? "expected '}' but found"
                                         : "expected '>' but found");
  }
  if (*closers == '*') skip_memory_order(in);
  in.skip_space();
  return in.at == in.size || in.expected("expected the end of the text but found");
}
}  // namespace dimlit::detail
