#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/syntax/scanner.hpp>

namespace dimlit::detail {
/// What an expression does to the one or two values before it.
enum class op : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,  ///< Exactly.
  floor_divide,
  ceil_divide,
  remainder,
  power,
  min,
  max,
  digit,  ///< `(a//b) % c`, which is applied as those two.
  // These take one value.
  negate,
  floor,
  ceiling,
  truncate,
  magnitude,
  none
};

/// The most brackets and operators that may wait for their operands, and so the most values that wait for an operator.
inline constexpr std::size_t max_pending_ops = 64;

/// Takes an identifier, which may have dots in it.
template <class Scanner>
constexpr text_ref take_symbol(Scanner& in) noexcept {
  const std::size_t start = in.at;
  for (in.take_word(); in.peek() == '.' && continues_name(in.peek(1)); in.take_word()) ++in.at;
  return {in.text + start, in.at - start};
}

/// Reads one expression in Python's syntax, with the functions that SymPy, JAX and PyTorch print. It is the only parser
/// of expressions. `Values` gets it in postfix order, through `number(value)`, `symbol(text)` and `apply(op)`.
/// It does not recurse, so that device code can run it.
template <class Values>
class expression_reader {
 public:
  /// With `spaces_part`, an operator that has a space only before it starts something else, as in `n *batch`.
  constexpr expression_reader(scanner& in, Values& out, bool spaces_part = false) noexcept
      : in_(in), out_(out), spaces_part_(spaces_part) {}

  /// It stops at the first thing that cannot go on.
  DIMLIT_DETAIL_PARSER_STEP constexpr bool read() noexcept {
    while (take_operand() && take_operators()) {
    }
    return in_.fault.cause == nullptr;
  }

 private:
  struct pending {
    op what;
    std::uint8_t binding;    ///< How tightly it binds; 0 for a bracket.
    std::uint8_t arguments;  ///< Of a function: 1 if it has had a comma.
  };

  [[nodiscard]] DIMLIT_DETAIL_PARSER_STEP static constexpr bool is_named(text_ref word,
                                                                         const char* small_letters) noexcept {
    std::size_t i = 0;
    while (i != word.size && (word.data[i] | 0x20) == (small_letters[i] | 0x20) && small_letters[i] != '\0') ++i;
    return i == word.size && small_letters[i] == '\0';
  }

  /// `negate` if there is no such function.
  [[nodiscard]] static constexpr op function_named(text_ref word) noexcept {
    std::size_t start = word.size;
    while (start != 0 && word.data[start - 1] != '.') --start;  // As in `math.floor`.
    word = {word.data + start, word.size - start};
    if (word.size > 4 && is_named({word.data, 4}, "sym_")) word = {word.data + 4, word.size - 4};
    if (is_named(word, "floor") || is_named(word, "floortoint")) return op::floor;
    if (is_named(word, "ceiling") || is_named(word, "ceil") || is_named(word, "ceiltoint")) return op::ceiling;
    if (is_named(word, "floordiv") || is_named(word, "cleandiv")) return op::floor_divide;
    if (is_named(word, "mod") || is_named(word, "pythonmod")) return op::remainder;
    if (is_named(word, "ceildiv")) return op::ceil_divide;
    if (is_named(word, "inttruediv") || is_named(word, "floattruediv")) return op::divide;
    if (is_named(word, "trunc") || is_named(word, "trunctoint")) return op::truncate;
    if (is_named(word, "powbynatural")) return op::power;
    if (is_named(word, "modularindexing")) return op::digit;
    if (is_named(word, "tofloat") || is_named(word, "identity")) return op::none;
    if (is_named(word, "abs")) return op::magnitude;
    return is_named(word, "min") ? op::min : is_named(word, "max") ? op::max : op::negate;
  }

  constexpr bool take_minus() noexcept { return in_.take("-") || in_.take("\xE2\x88\x92"); }

  constexpr bool push(op what, std::uint8_t binding) noexcept {
    if (count_ == max_pending_ops) {
      return in_.fail({errc::limit_exceeded, "too many open brackets and signs before", "; the limit is ", in_.at, 0,
                       max_pending_ops});
    }
    stack_[count_++] = {what, binding, 0};
    brackets_ += binding == 0 ? 1 : 0;
    return true;
  }

  /// Applies the waiting operators that bind at least so tightly.
  constexpr void reduce(std::uint8_t binding) noexcept {
    while (count_ != 0 && stack_[count_ - 1].binding >= binding) out_.apply(stack_[--count_].what);
  }

  /// Takes a number or a symbol, with whatever opens before it.
  constexpr bool take_operand() noexcept {
    for (bool has_plus = false;;) {
      const char c = in_.skip_space();
      const std::size_t start = in_.at;
      if (is_digit(c)) return take_number();
      if (starts_name(c)) {
        const text_ref word = take_symbol(in_);
        if (!in_.take("(")) return out_.symbol(word), true;
        const op function = function_named(word);
        if (function == op::negate) return in_.fail({errc::syntax, "unknown function", "", start, word.size});
        if (!push(function, 0)) return false;
      } else if (in_.take("(")) {
        if (!push(op::none, 0)) return false;
      } else if (take_minus()) {
        if (!push(op::negate, 3)) return false;
      } else if (const bool is_leading = count_ == 0 || stack_[count_ - 1].binding == 0;
                 !is_leading || has_plus || !in_.take("+")) {
        return in_.expected("expected a number or a symbol but found");
      } else {
        has_plus = true;
      }
    }
  }

  /// A decimal, as in `floor(0.5*height)`, is an exact fraction.
  constexpr bool take_number() noexcept {
    const std::size_t start = in_.at;
    std::int64_t value = 0;
    if (!in_.take_number(value)) return false;
    std::int64_t scale = 1;
    if (in_.peek() == '.' && is_digit(in_.peek(1))) {
      std::size_t zeros = 0;
      for (++in_.at; is_digit(in_.peek()); ++in_.at) {
        for (++zeros; in_.peek() != '0' && zeros != 0; --zeros) {
          if (!checked_multiply(value, 10, value) || !checked_multiply(scale, 10, scale) || value > INT64_MAX - 9) {
            return in_.fail({errc::overflow, "too many digits in", "", start, in_.at + 1 - start});
          }
        }
        value += in_.peek() - '0';
      }
    }
    if (starts_name(in_.peek())) return in_.expected("expected a sign after the number but found", "; write 2*n");
    out_.number(value);
    if (scale != 1) {
      out_.number(scale);
      out_.apply(op::divide);
    }
    return true;
  }

  /// Takes closing brackets, and then an operator or a comma. False if no operand is to follow.
  constexpr bool take_operators() noexcept {
    while (brackets_ != 0 && in_.skip_space() == ')') {
      if (!close()) return false;
    }
    const std::size_t end = in_.at;
    if (const char c = in_.skip_space(); brackets_ != 0 && c == ',') return next_argument();
    const bool follows_space = in_.at != end;
    const pending next = take_binary_sign();
    const std::size_t end_of_sign = in_.at;
    in_.skip_space();
    const bool parts = spaces_part_ && brackets_ == 0 && follows_space && in_.at == end_of_sign;
    if (next.binding != 0 && !parts) {
      if (next.what != op::power) reduce(next.binding);
      return push(next.what, next.binding);
    }
    if (brackets_ != 0) return in_.expected("expected a sign or ')' but found");
    in_.at = end;
    reduce(1);
    return false;
  }

  constexpr pending take_binary_sign() noexcept {
    if (in_.take("**") || in_.take("^")) return {op::power, 4, 0};
    if (in_.take("*") || in_.take("\xC3\x97")) return {op::multiply, 2, 0};
    if (in_.take("//")) return {op::floor_divide, 2, 0};
    if (in_.take("/")) return {op::divide, 2, 0};
    if (in_.take("%")) return {op::remainder, 2, 0};
    if (in_.take("+")) return {op::add, 1, 0};
    return in_.peek(1) != '>' && take_minus() ? pending{op::subtract, 1, 0} : pending{op::none, 0, 0};
  }

  constexpr bool next_argument() noexcept {
    reduce(1);
    pending& call = stack_[count_ - 1];
    if (call.what == op::digit && call.arguments != 0) {
      out_.apply(op::floor_divide);
      call = {op::remainder, 0, 0};
    }
    const bool takes_many = call.what == op::min || call.what == op::max;
    if (call.what >= op::negate || (call.arguments != 0 && !takes_many)) {
      return in_.expected("expected a sign or ')' but found");
    }
    if (call.arguments != 0) out_.apply(call.what);
    call.arguments = 1;
    ++in_.at;
    return true;
  }

  constexpr bool close() noexcept {
    reduce(1);
    const pending call = stack_[--count_];
    if (call.what < op::negate && call.arguments == 0) return in_.expected("expected a second argument but found");
    if (call.what == op::digit) return in_.expected("expected a third argument but found");
    if (call.what != op::none) out_.apply(call.what);
    --brackets_;
    ++in_.at;
    return true;
  }

  scanner& in_;
  Values& out_;
  bool spaces_part_;
  pending stack_[max_pending_ops];
  std::size_t count_ = 0;
  std::size_t brackets_ = 0;
};
}  // namespace dimlit::detail
