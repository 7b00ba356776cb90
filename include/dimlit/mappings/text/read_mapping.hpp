#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/dyn_mapping.hpp>
#include <dimlit/mappings/results/promises.hpp>
#include <dimlit/mappings/text/xla_layout.hpp>
#include <dimlit/syntax/scanner.hpp>

namespace dimlit::detail {
inline constexpr int max_nesting = 8;

/// Reads a mapping's text, without checking that its numbers make a valid one. The result is like the pattern of a
/// type, but its shape has an extent only for a padded dimension. It points into the reader.
template <class Lazy>
class mapping_reader : public scanner {
 public:
  mapping_ref written{};

  /// For each `?` in turn, what it must be a multiple of, where `written` cannot say.
  std::int64_t multiples[4 * max_mapping_modes];
  std::size_t unknowns = 0;

  constexpr explicit mapping_reader(text_ref whole) noexcept : scanner(whole.data, whole.size) {
    if (!(xla_layout<Lazy>::starts(*this) ? read_xla() : read_cute())) return;
    if (skip_space(); at != size) expected("expected the end but found");
    static_cast<shape_ref&>(written) = shape_.ref();
    written.modes = modes_;
  }

  mapping_reader(const mapping_reader&) = delete;
  mapping_reader& operator=(const mapping_reader&) = delete;

 private:
  constexpr bool read_cute() noexcept {
    skip_space();
    const bool is_tensor = take("Tensor<");
    if (is_tensor) {
      // The CuTe DSL's `0x1000@gmem o`.
      while (at != size && text[at] != ' ') ++at;
      if (!expect("o", "expected 'o' but found")) return false;
    }
    return read_swizzle() && read_side(true) && expect(":", "expected a colon and the strides but found") &&
           read_side(false) && (!is_tensor || expect(">", "expected '>' but found"));
  }

  constexpr bool read_xla() noexcept {
    const xla_layout<Lazy> layout{*this};
    if (fault.cause != nullptr) return false;
    for (std::size_t axis = 0; axis != layout.rank; ++axis) {
      std::int64_t unit = 1;
      for (bool is_last = false; !is_last;) {
        const auto* next = layout.digits;
        while (next->axis != axis || next->unit != unit || (next->extent == 1 && !next->is_outermost)) ++next;
        is_last = next->is_outermost;
        const bool is_padded = is_last && layout.extents[axis] % unit != 0;
        modes_[written.mode_count++] = {next->extent, next->stride, static_cast<std::uint8_t>(axis), is_last,
                                        is_padded};
        if (is_last) shape_.push(is_padded ? layout.extents[axis] : dynamic, {});
        unit *= next->extent;
      }
    }
    return true;
  }

  /// `8`, CuTe's `_8`, `-8` or `?`.
  constexpr bool read_number(std::int64_t& value, bool has_sign) noexcept {
    char c = skip_space();
    const std::size_t start = at;
    if (c == '?') {
      ++at;
      value = dynamic;
      return read_promise();
    }
    if (c == '_') c = ++at < size ? text[at] : '\0';
    const bool is_negative = (c < '0' || c > '9') && (take("-") || take("\xE2\x88\x92"));
    if (is_negative) c = peek();
    if (c < '0' || c > '9') return expected(has_sign ? "expected a number but found" : "expected an extent but found");
    if (!take_number(value)) return false;
    if (is_negative) value = -value;
    return has_sign || value >= 0 || fail({errc::negative_extent, "negative extent", "", start, at - start});
  }

  /// What the CuTe DSL may print after a `?`: `{div=16}`, `{i64}` or `{i64 div=16}`.
  constexpr bool read_promise() noexcept {
    std::int64_t& multiple = multiples[unknowns++] = 1;
    if (!take("{")) return true;
    if (take("i64") || take("i32")) skip_space();
    if (take("div=") &&
        (peek() < '1' || peek() > '9' ? !expected("expected a positive number but found") : !take_number(multiple))) {
      return false;
    }
    return expect("}", "expected '}' but found");
  }

  /// What a type can keep of the multiple of the number that was just read.
  [[nodiscard]] constexpr std::uint16_t promise_of(std::int64_t value) noexcept {
    if (value != dynamic || multiples[unknowns - 1] > max_promised_multiple) return 1;
    return static_cast<std::uint16_t>(std::exchange(multiples[unknowns - 1], 1));
  }

  constexpr bool read_small(int& value, const char* after, const char* cause) noexcept {
    std::int64_t wide = 0;
    skip_space();
    const std::size_t start = at;
    if (!read_number(wide, true)) return false;
    if (wide < -128 || wide > 128)
      return fail({errc::syntax, "expected a count of bits but found", "", start, at - start});
    value = static_cast<int>(wide);
    return expect(after, cause);
  }

  /// `144 o`, if it is there.
  constexpr bool read_origin() noexcept {
    if (fault.cause != nullptr) return false;
    if (skip_space() == '(') return true;
    const scanner before = *this;
    // CuTe's `M_0|(144&432)=144` ends in the value.
    for (const bool is_mixed = take("M_") && take_word() != 0 && take("|"); at != size && is_mixed && !take("=");) ++at;
    if (read_number(written.origin, true) && skip_space() == 'o') {
      written.origin_multiple = promise_of(written.origin);
      ++at;
    } else {
      static_cast<scanner&>(*this) = before;
      written.origin = 0;
      unknowns = 0;
    }
    return true;
  }

  /// CuTe's `smem_ptr[16b](0x1000) o`, if it is there. A swizzle before it is of addresses, and becomes one of
  /// elements.
  constexpr bool read_pointer(bool& is_there) noexcept {
    const std::size_t start = at;
    const std::size_t letters = take_word();
    is_there = letters >= 3 && text_ref{text + at - 3, 3} == text_ref{"ptr", 3} && take("[");
    if (!is_there) return at = start, true;
    int bits = 0;
    if (!read_small(bits, "b](", "expected 'b](' but found")) return false;
    std::uint64_t address = 0;
    if (take("0x")) {
      for (; continues_name(peek()); ++at)
        address =
            address % (1ULL << 59) * 16 + static_cast<unsigned>(is_digit(peek()) ? peek() & 15 : (peek() & 15) + 9);
    } else {
      static_cast<void>(take("unset") || take("(nil)"));
    }
    if (!expect(")", "expected an address and ')' but found")) return false;
    if (xor_swizzle& swizzle = written.swizzle; swizzle.is_on()) {
      const int top = swizzle.base + swizzle.bits + larger(swizzle.shift, -swizzle.shift);
      if (top > 0 && top < 59 && address % (1ULL << top) != 0) {
        return fail(
            {errc::invalid_argument, "the swizzle's period does not divide the address of", "", start, at - start});
      }
      for (; bits > 8 && bits % 2 == 0; bits /= 2) --swizzle.base;
      for (; bits > 0 && bits < 8; bits *= 2) ++swizzle.base;
      if (bits != 8) return fail({errc::syntax, "the element size is no power of two in", "", start, at - start});
    }
    return expect("o", "expected 'o' but found");
  }

  /// `Sw<3,3,3> o 0 o`, where either part may be left out, and a pointer may stand for the second or before both.
  constexpr bool read_swizzle() noexcept {
    bool has_pointer = false;
    if (skip_space(); !read_pointer(has_pointer)) return false;
    if (skip_space() != 'S') return read_origin();
    const std::size_t start = at;
    const bool is_swizzle = (take("Swizzle") || take("Sw") || take("S")) && skip_space() == '<';
    at = is_swizzle ? at + 1 : start;
    if (!is_swizzle) return true;
    xor_swizzle& swizzle = written.swizzle;
    if (!read_small(swizzle.bits, ",", "expected ',' but found") ||
        !read_small(swizzle.base, ",", "expected ',' but found") ||
        !read_small(swizzle.shift, ">", "expected '>' but found")) {
      return false;
    }
    const bool joins_pointer = peek() == '_' && starts_name(peek(1)) && take("_");
    if (!joins_pointer && !expect("o", "expected 'o' but found")) return false;
    if (skip_space(); !read_pointer(has_pointer) || (!has_pointer && !read_origin())) return false;
    if (!swizzle.is_on()) swizzle = {};
    return true;
  }

  /// The extents or the strides: one dimension, or a list of them.
  constexpr bool read_side(bool are_extents) noexcept {
    const bool is_list = skip_space() == '(';
    if (is_list) ++at;
    std::size_t axis = 0;
    place_ = 0;
    while (!is_list || skip_space() != ')') {
      if (!(are_extents ? read_extents(axis) : read_strides(axis))) return false;
      ++axis;
      if (!is_list) break;
      const char c = skip_space();
      if (c == ')') break;
      if (c != ',') return expected("expected ',' or ')' but found");
      ++at;
    }
    if (is_list) ++at;
    return axis == shape_.rank || unlike(axis, "no stride is given for");
  }

  constexpr bool read_extents(std::size_t axis) noexcept {
    const char first = skip_space();
    const std::size_t start = at;
    name_ref name;
    if (first > '@' && starts_name(first)) {
      take_word();
      const bool is_named = skip_space() == '=';
      const std::size_t after = at + 1;
      at = start;
      if (is_named && !take_name(name)) return false;
      if (is_named) at = after;
    }
    if (axis == default_capacity) {
      return fail({errc::limit_exceeded, "too many dimensions with", "; the limit is ", start, 0, default_capacity});
    }
    const std::size_t first_place = place_;
    if (!read_nest(axis, true)) return false;
    texts_[axis] = {start, at - start};
    mode& last = modes_[place_ - 1];
    last.is_last = true;
    written.mode_count = place_;
    std::int64_t extent = dynamic;
    if (place_ - first_place > 1 && skip_space() == '[') {
      ++at;
      last.is_padded =
          expect(":", "expected ':' but found") && read_number(extent, false) && expect("]", "expected ']' but found");
      if (!last.is_padded) return false;
    }
    return shape_.push(extent, name) || fail({errc::repeated_name, "repeated name", "", start, name.text().size});
  }

  constexpr bool read_strides(std::size_t axis) noexcept {
    if (axis != shape_.rank) return read_nest(axis, false);
    const char c = skip_space();
    if (c != '(' && c != '?' && c != '-' && c != '_' && !is_digit(c)) return expected("expected ')' but found");
    const std::size_t start = at;
    return fail({errc::rank_mismatch, "no extent is given for the stride", "", start, take_word()});
  }

  /// A number, or nests in brackets. Only the order of the numbers matters to a mapping, but the brackets around each
  /// stride must be those around its extent.
  constexpr bool read_nest(std::size_t axis, bool are_extents) noexcept {
    int depth = 0;
    do {
      const int outside = depth;
      for (; skip_space() == '('; ++at) {
        if (++depth <= max_nesting) continue;
        return fail({errc::limit_exceeded, "too deep a nest with", "; the limit is ", at, 0, max_nesting});
      }
      const std::size_t start = at;
      std::int64_t value = 0;
      if (!read_number(value, !are_extents)) return false;
      if (peek() == '@') {
        return fail({errc::syntax, "found",
                     ", one of CuTe's coordinates; a mapping gives offsets, so use dimlit::coordinates", start,
                     at + 2 - start - (at + 1 == size ? 1 : 0)});
      }
      const int opened = depth - outside;
      while (depth != 0) {
        const bool has_comma = skip_space() == ',';
        if (has_comma) ++at;
        if (skip_space() != ')' && has_comma) break;
        if (!expect(")", "expected ',' or ')' but found")) return false;
        --depth;
      }
      const int brackets = opened * 2 * max_nesting + depth;
      if (!are_extents) {
        if (brackets != brackets_[place_]) return unlike(axis, "the strides are not nested like the extents");
        modes_[place_].stride_multiple = promise_of(value);
        modes_[place_++].stride = value;
      } else if (place_ == max_mapping_modes) {
        return fail({errc::limit_exceeded, "too many modes with", "; the limit is ", start, 0, max_mapping_modes});
      } else {
        brackets_[place_] = brackets;
        modes_[place_++] = {value, 0, static_cast<std::uint8_t>(axis), false, false, promise_of(value)};
      }
    } while (depth != 0);
    return true;
  }

  constexpr bool unlike(std::size_t axis, const char* cause) noexcept {
    return fail(text_fault{errc::rank_mismatch, cause, "", texts_[axis].start, texts_[axis].size});
  }

  struct text_span {
    std::size_t start;
    std::size_t size;
  };

  mode modes_[max_mapping_modes];
  int brackets_[max_mapping_modes];
  text_span texts_[default_capacity];  ///< Of each dimension's extents.
  std::int64_t extents_[default_capacity];
  name_key keys_[default_capacity];
  name_word words_[default_capacity];
  shape_builder shape_{extents_, keys_, words_, default_capacity};
  std::size_t place_ = 0;
};
}  // namespace dimlit::detail
