#pragma once

#include <cstddef>
#include <dimlit/symbolic/expressions/sum_builder.hpp>
#include <utility>

// NOLINTBEGIN(misc-no-recursion): to `max_pending_ops`
namespace dimlit::detail {

/// Where a word starts, or the size of the text.
[[nodiscard]] constexpr std::size_t find_word(scanner in, text_ref word) noexcept {
  while (in.at != in.size) {
    const std::size_t start = in.at;
    if (!continues_name(in.peek())) {
      ++in.at;
    } else if (take_symbol(in) == word) {
      return start;
    }
  }
  return in.size;
}

/// Reads conditions as Python, C++ and SymPy write them. It is their only parser.
/// A comparison that must hold becomes a condition of the workspace at once, so that it simplifies what follows. One
/// that is under `or` or `not` becomes part of a claim.
class condition_reader {
 public:
  /// A symbol that is new is at least `least`. No word in `extents` is taken for infinity.
  constexpr condition_reader(workspace& work, scanner& in, cell least, text_ref extents) noexcept
      : work_(work), in_(in), values_(work, in, least), extents_(extents) {}

  /// Two sets of symbols, each as their sum.
  struct lower_bounds {
    sum_ref given;
    sum_ref positive;  ///< By `past > 0`.
  };

  /// Makes conditions of all that is left of the text, and says which symbols got a lower bound of their own.
  [[nodiscard]] constexpr lower_bounds require_all() noexcept {
    const cell place = work_.sums.mark();
    do {
      static_cast<void>(read_any(true));
      keep_bounds(place);
    } while (take_comma());
    return bounded_;
  }

  /// The same text as a claim.
  [[nodiscard]] constexpr claim_ref read_claim() noexcept {
    const cell place = work_.sums.mark();
    claim_ref total = work_.claims.constant(true);
    do {
      total = work_.claims.keep(place, work_.claims.join(relation::all, total, read_any(false)));
    } while (take_comma());
    return total;
  }

 private:
  using fraction = sum_builder::fraction;

  struct comparison {
    bool at_least = false;
    bool at_most = false;
    bool is_strict = false;  ///< With both of the others, it means `!=`.

    constexpr explicit operator bool() const noexcept { return at_least || at_most; }
  };

  [[nodiscard]] constexpr bool is_going() const noexcept { return in_.fault.cause == nullptr && !work_.fault; }

  /// False at the end, which may follow a comma.
  constexpr bool take_comma() noexcept {
    in_.skip_space();
    const bool has_comma = is_going() && in_.take(",");
    in_.skip_space();
    if (!has_comma && in_.at != in_.size) in_.expected("expected a sign or ',' but found");
    return has_comma && in_.at != in_.size;
  }

  [[nodiscard]] static constexpr bool take_keyword(scanner& in, text_ref word) noexcept {
    in.skip_space();
    const std::size_t start = in.at;
    if (starts_name(in.peek()) && take_symbol(in) == word) return true;
    in.at = start;
    return false;
  }

  [[nodiscard]] static constexpr bool take_or(scanner& in) noexcept {
    return take_keyword(in, "or") || in.take("||") || in.take("|");
  }

  [[nodiscard]] constexpr bool take_and() noexcept {
    return take_keyword(in_, "and") || in_.take("&&") || in_.take("&");
  }

  /// `not` is a symbol, unless a condition follows.
  [[nodiscard]] constexpr bool take_not() noexcept {
    scanner ahead = in_;
    if (take_keyword(ahead, "not") && (continues_name(ahead.skip_space()) || ahead.peek() == '(')) {
      in_.at = ahead.at;
      return true;
    }
    return in_.skip_space() != '\0' && in_.peek(1) != '=' && (in_.take("~") || in_.take("!"));
  }

  /// Whether an `or` comes before the comma or bracket that ends this condition. Where an operand is due, it is a
  /// symbol.
  [[nodiscard]] constexpr bool has_or_ahead() const noexcept {
    scanner ahead = in_;
    bool follows_operand = false;
    for (int depth = 0; depth >= 0 && ahead.skip_space() != '\0' && (depth != 0 || ahead.peek() != ',');) {
      if (depth == 0 && follows_operand && take_or(ahead)) return true;
      if (continues_name(ahead.peek())) {
        follows_operand = take_symbol(ahead) != text_ref{"and", 3};
      } else if (!ahead.take_quote()) {
        depth += ahead.peek() == '(' ? 1 : ahead.peek() == ')' ? -1 : 0;
        follows_operand = ahead.text[ahead.at++] == ')';
      }
    }
    return false;
  }

  /// Whether the bracket that opens here holds a condition, and not a number.
  [[nodiscard]] constexpr bool opens_condition() const noexcept {
    scanner ahead = in_;
    for (int depth = 0; ahead.skip_space() != '\0';) {
      if (take_comparison(ahead) || take_function(ahead)) return true;
      if (ahead.take("And(") || ahead.take("Or(") || ahead.take("Not(")) return true;
      if (continues_name(ahead.peek())) {
        take_symbol(ahead);
        continue;
      }
      depth += ahead.peek() == '(' ? 1 : ahead.peek() == ')' ? -1 : 0;
      if (depth == 0) return false;
      ++ahead.at;
    }
    return false;
  }

  [[nodiscard]] static constexpr comparison take_comparison(scanner& in) noexcept {
    in.skip_space();
    if (in.take(">=") || in.take("\xE2\x89\xA5")) return {.at_least = true};
    if (in.take("<=") || in.take("\xE2\x89\xA4")) return {.at_most = true};
    if (in.take(">")) return {.at_least = true, .is_strict = true};
    if (in.take("<")) return {.at_most = true, .is_strict = true};
    if (in.take("!=") || in.take("\xE2\x89\xA0")) return {true, true, true};
    const bool is_equality = in.take("==") || in.take("=");
    return {is_equality, is_equality};
  }

  /// SymPy's `Eq(` and its like.
  [[nodiscard]] static constexpr comparison take_function(scanner& in) noexcept {
    if (in.peek(2) != '(') return {};
    if (in.take("Eq(")) return {true, true};
    if (in.take("Ne(")) return {true, true, true};
    const bool is_strict = in.peek(1) == 't';
    if (in.take("Ge(") || in.take("Gt(")) return {true, false, is_strict};
    return {false, in.take("Le(") || in.take("Lt("), is_strict};
  }

  /// Takes a word such as `True`, if it ends a condition. Elsewhere it is a symbol.
  [[nodiscard]] static constexpr bool take_whole(scanner& in, text_ref word) noexcept {
    scanner ahead = in;
    if (!take_keyword(ahead, word) || !is_at_end(ahead)) return false;
    in.at = ahead.at;
    return true;
  }

  [[nodiscard]] static constexpr bool is_at_end(scanner& in) noexcept {
    const char next = in.skip_space();
    return next == '\0' || next == ',' || next == ')' || next == '|' || next == '&' || starts_name(next);
  }

  /// Takes PyTorch's `int_oo` or SymPy's `oo`, if it is a whole side of a comparison and no extent has such a symbol.
  constexpr bool take_infinity(const char* sign) noexcept {
    scanner ahead = in_;
    ahead.skip_space();
    const text_ref word = ahead.take(sign) ? take_symbol(ahead) : text_ref{};
    if (word != text_ref{"oo", 2} && word != text_ref{"int_oo", 6}) return false;
    if (*sign != '\0' ? ahead.skip_space() != '<' : !is_at_end(ahead)) return false;
    if (find_word({extents_.data, extents_.size}, word) != extents_.size) return false;
    in_.at = ahead.at;
    return true;
  }

  [[nodiscard]] constexpr claim_ref read_joined(relation how, bool must_hold, const auto& read_part,
                                                const auto& take_joiner) noexcept {
    const cell place = work_.sums.mark();
    claim_ref total = read_part();
    while (is_going() && take_joiner()) {
      const claim_ref next = read_part();
      must_hold ? keep_bounds(place) : void(total = work_.claims.keep(place, work_.claims.join(how, total, next)));
    }
    return total;
  }

  /// From after a bracket to after its twin.
  [[nodiscard]] constexpr claim_ref read_bracketed(const auto& read_inside) noexcept {
    if (depth_ == max_pending_ops) {
      in_.fail({errc::limit_exceeded, "too many open brackets before", "; the limit is ", in_.at, 0, max_pending_ops});
      return work_.claims.constant(true);
    }
    ++depth_;
    const claim_ref claim = read_inside();
    --depth_;
    in_.expect(")", "expected a sign or ')' but found");
    return claim;
  }

  // Each of these gives what is left to require. That is nothing, if what it reads `must_hold`.
  [[nodiscard]] constexpr claim_ref read_any(bool must_hold) noexcept {
    in_.skip_space();
    const std::size_t start = in_.at;
    if (must_hold && has_or_ahead()) return required(read_any(false), start);
    return read_joined(relation::any, must_hold, [&] { return read_all(must_hold); }, [&] { return take_or(in_); });
  }

  [[nodiscard]] constexpr claim_ref read_all(bool must_hold) noexcept {
    return read_joined(relation::all, must_hold, [&] { return read_negation(must_hold); }, [&] { return take_and(); });
  }

  /// Drops all that came after `place`, but for `bounded_`.
  constexpr void keep_bounds(cell place) noexcept {
    polynomials& sums = work_.sums;
    const sum_ref both[] = {sums.keep(sums.mark(), bounded_.given), sums.keep(sums.mark(), bounded_.positive)};
    bounded_ = {sums.keep(place, both[0]), sums.keep(sums.mark(), both[1])};
  }

  [[nodiscard]] constexpr claim_ref read_negation(bool must_hold) noexcept {
    in_.skip_space();
    const std::size_t start = in_.at;
    bool is_negated = false;
    while (take_not()) is_negated = !is_negated;
    const bool is_call = in_.skip_space() == 'N' && in_.take("Not(");
    if (!is_negated && !is_call) return read_group(must_hold);
    const claim_ref inner = is_call ? read_bracketed([&] { return read_any(false); }) : read_group(false);
    const claim_ref claim = is_negated != is_call ? work_.claims.negated(inner) : inner;
    return must_hold ? required(claim, start) : claim;
  }

  [[nodiscard]] constexpr claim_ref read_group(bool must_hold) noexcept {
    const std::size_t start = in_.at;
    if (in_.peek() == '(' && opens_condition()) {
      ++in_.at;
      return read_bracketed([&] { return read_any(must_hold); });
    }
    if (in_.take("And(")) return read_arguments(relation::all, must_hold);
    if (take_whole(in_, "True")) return work_.claims.constant(true);
    if (const bool is_call = in_.take("Or("); is_call || take_whole(in_, "False")) {
      const claim_ref claim = is_call ? read_arguments(relation::any, false) : work_.claims.constant(false);
      return must_hold ? required(claim, start) : claim;
    }
    const comparison how = take_function(in_);
    if (!how) return read_chain(must_hold);
    work_.known.shows_equalities = true;
    return read_bracketed([&] {
      const fraction left = read_side(false);
      in_.expect(",", "expected a sign or ',' but found");
      return related(left, how, read_side(false), must_hold, start);
    });
  }

  [[nodiscard]] constexpr claim_ref read_arguments(relation how, bool must_hold) noexcept {
    return read_bracketed([&] {
      return read_joined(
          how, must_hold, [&] { return read_any(must_hold); },
          [&] { return in_.skip_space() == ',' && in_.take(","); });
    });
  }

  /// As `1 <= seq <= 512`.
  [[nodiscard]] constexpr claim_ref read_chain(bool must_hold) noexcept {
    const std::size_t start = in_.at;
    const bool has_no_least = take_infinity("-") && take_comparison(in_).at_most;
    claim_ref total = work_.claims.constant(true);
    fraction left = read_side(must_hold);
    comparison next = take_comparison(in_);
    if (!next && !has_no_least) in_.expected("expected >=, <=, >, <, == or != but found");
    for (; is_going() && next; next = take_comparison(in_)) {
      if (!next.at_least && take_infinity("")) break;
      const fraction right = read_side(must_hold);
      const claim_ref link = related(left, next, right, must_hold, start);
      if (!must_hold) total = work_.claims.join(relation::all, total, link);
      left = right;
    }
    return total;
  }

  [[nodiscard]] constexpr fraction read_side(bool is_whole) noexcept {
    return work_.proofs.without_facts([&] { return values_.read(is_whole); });
  }

  [[nodiscard]] constexpr claim_ref related(const fraction& a, comparison how, const fraction& b, bool must_hold,
                                            std::size_t start) noexcept {
    const sum_ref left = b.below.is(1) ? a.above : work_.sums.multiply(a.above, b.below);
    const sum_ref right = a.below.is(1) ? b.above : work_.sums.multiply(b.above, a.below);
    const bool is_order = how.at_least != how.at_most;
    if (must_hold && (is_order || !how.is_strict)) {
      if (how.at_least) state(left, right, how.is_strict, start);
      if (how.at_most) state(right, left, how.is_strict, start);
      return work_.claims.constant(true);
    }
    const sum_ref gap = how.at_least ? work_.sums.subtract(left, right) : work_.sums.subtract(right, left);
    const claim_ref claim = is_order
                                ? work_.claims.compare(relation::at_least, work_.sums.add(gap, how.is_strict ? -1 : 0))
                                : work_.claims.compare(how.is_strict ? relation::not_equal : relation::equal, gap);
    return must_hold ? required(claim, start) : claim;
  }

  constexpr void state(sum_ref more, sum_ref less, bool is_strict, std::size_t start) noexcept {
    const sum_ref gap = work_.sums.subtract(more, less);
    const sum_ref sum = work_.sums.add(gap, is_strict ? -1 : 0);
    if (!is_going()) return;
    if (sum.has_one_factor() && sum.first_factor().is_symbol() && sum.first_coefficient() > 0) {
      if (sum.constant() >= sum.first_coefficient()) {
        // Such a condition always holds, but as a bound it must be a mistake.
        if (!more.is_bare_factor() || !less.is_constant()) return;
        in_.fail({errc::negative_extent, "found a negative bound in", "; a symbol is a size", start, in_.at - start});
      }
      bounded_.given = work_.sums.add(bounded_.given, work_.sums.of_factor(sum.first_factor()));
      if (is_strict && gap.is_bare_factor()) bounded_.positive = work_.sums.add(bounded_.positive, gap);
    }
    if (!work_.conditions.require(sum)) refuse(start);
  }

  /// Makes a claim a condition. Whoever writes `n == 0` in it means that `n` can be.
  [[nodiscard]] constexpr claim_ref required(claim_ref claim, std::size_t start) noexcept {
    work_.known.shows_equalities = true;
    static_cast<void>(any_comparison(claim, [&](claim_ref next) {
      if (next.is(relation::equal) && next.sum().is_bare_factor() && next.sum().first_factor().is_symbol()) {
        bounded_.given = work_.sums.add(bounded_.given, next.sum());
      }
      return false;
    }));
    if (is_going() && !work_.logic.require(claim)) refuse(start);
    return work_.claims.constant(true);
  }

  constexpr void refuse(std::size_t start) noexcept {
    in_.fail({errc::invalid_argument, "no sizes meet the condition", "", start, in_.at - start});
  }

  workspace& work_;
  scanner& in_;
  sum_builder values_;
  text_ref extents_;
  std::size_t depth_ = 0;
  lower_bounds bounded_{work_.sums.zero(), work_.sums.zero()};
};

}  // namespace dimlit::detail
// NOLINTEND(misc-no-recursion)
