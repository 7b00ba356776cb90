#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/symbolic/expressions/sum_builder.hpp>
#include <dimlit/syntax/wrappers.hpp>

namespace dimlit::detail {
/// Reads a symbolic shape or one expression, and its conditions.
class symbolic_reader : public scanner {
 public:
  /// The conditions are read first, so that they simplify the rest.
  constexpr symbolic_reader(workspace& work, text_ref source) noexcept
      : scanner(source.data, source.size), work_(work) {
    where_ = find_word(*this, {"where", 5});
    at = smaller(where_ + 5, size);
    if (where_ != size) read_conditions();
    size = where_;
    at = 0;
  }

  [[nodiscard]] constexpr sum_ref read_expression() noexcept {
    const sum_ref sum = sum_builder{work_, *this, 1}.read();
    take_closers(*this, "");
    return sum;
  }

  /// `sums` gets one for each `dynamic` that `out` does.
  constexpr void read_shape(shape_builder& out, sum_ref* sums) noexcept {
    const char* const closers = take_opening();
    sum_builder values{work_, *this, 1};
    while (is_going() && skip_space() != *closers && at != size) {
      const std::size_t start = at;
      const name_ref name = take_label();
      const sum_ref sum = values.read();
      if (out.rank == out.capacity) {
        fail({errc::limit_exceeded, "too many dimensions with", "; the limit is ", start, at - start,
              static_cast<std::int64_t>(out.capacity)});
      } else if (sum.is(-1)) {
        values.refuse_unknown(start, at - start);
      } else if (!work_.conditions.require(sum)) {
        fail({errc::negative_extent, "negative extent", "", start, at - start});
      } else if (!out.push(dynamic, name)) {
        fail({errc::repeated_name, "repeated name", "", start, name.text().size});
      }
      if (!is_going()) return;
      *sums++ = sum;
      if (skip_space() != *closers && at != size && !take(",") && !starts_label()) {
        expected("expected a sign or ',' but found");
      }
    }
    if (is_going()) take_closers(*this, closers);
  }

 private:
  [[nodiscard]] constexpr bool is_going() const noexcept { return fault.cause == nullptr && !work_.fault; }

  /// Where a word starts, or the size of the text.
  [[nodiscard]] static constexpr std::size_t find_word(scanner in, text_ref word) noexcept {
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

  /// Returns the closers. A bracket opens the list only if its twin ends it, unlike that of `(a + b)//2, 3`.
  constexpr const char* take_opening() noexcept {
    const char first = skip_space();
    const std::size_t start = at;
    if (take("[")) return "]";
    if (first == '(') {
      std::size_t depth = 0;
      bool has_comma = false;
      do {
        depth += text[at] == '(' ? 1U : 0U;
        depth -= text[at] == ')' ? 1U : 0U;
        has_comma = has_comma || (depth == 1 && text[at] == ',');
      } while (++at != size && depth != 0);
      skip_space();
      const bool is_list = has_comma || at == size;
      at = start + (is_list ? 1 : 0);
      return is_list ? ")" : "";
    }
    const opening opened = is_product(*this, '\0') ? opening{"", list_kind::product} : open_named_list(*this);
    if (opened.kind == list_kind::product || opened.kind == list_kind::type) {
      fail({errc::syntax, "found dimensions joined by x in", "; part them with commas", start, size - start});
    }
    return opened.closers;
  }

  [[nodiscard]] constexpr bool starts_label() const noexcept {
    scanner ahead = *this;
    return starts_name(ahead.peek()) && ahead.take_word() != 0 && (ahead.skip_space() == '=' || ahead.peek() == ':');
  }

  /// Takes the `S=` of `S=past + seq`, if there is one.
  constexpr name_ref take_label() noexcept {
    name_ref name;
    if (starts_label() && take_name(name)) {
      skip_space();
      ++at;
    }
    return name;
  }

  /// Takes PyTorch's `int_oo` or SymPy's `oo`, if it is a whole side of a comparison and no extent has such a symbol.
  constexpr bool take_infinity(const char* sign) noexcept {
    scanner ahead = *this;
    ahead.skip_space();
    const text_ref word = ahead.take(sign) ? take_symbol(ahead) : text_ref{};
    if (word != text_ref{"oo", 2} && word != text_ref{"int_oo", 6}) return false;
    const char next = ahead.skip_space();
    if (*sign != '\0' ? next != '<' : next != '\0' && next != ',' && !starts_name(next)) return false;
    if (find_word({text, where_}, word) != where_) return false;
    at = ahead.at;
    return true;
  }

  /// Two sets of symbols, each as their sum.
  struct lower_bounds {
    sum_ref given;
    sum_ref positive;  ///< By `past > 0`.
  };

  struct comparison {
    bool at_least = false;
    bool at_most = false;
    bool is_strict = false;
  };

  constexpr comparison take_comparison() noexcept {
    skip_space();
    if (take(">=") || take("\xE2\x89\xA5")) return {.at_least = true};
    if (take("<=") || take("\xE2\x89\xA4")) return {.at_most = true};
    if (take(">")) return {.at_least = true, .is_strict = true};
    if (take("<")) return {.at_most = true, .is_strict = true};
    const bool is_equality = take("==") || take("=");
    return {is_equality, is_equality};
  }

  /// A first reading, in which any symbol may be 0, finds those that have a lower bound of their own. If there is more
  /// to the conditions than bounds, a second one simplifies them knowing that.
  constexpr void read_conditions() noexcept {
    const std::size_t start = at;
    const lower_bounds bounded = read_conditions(0);
    if (is_going() && work_.conditions.forget_unless_only_bounds(bounded.given)) {
      at = start;
      read_conditions(1);
    }
    work_.conditions.apply_usual_bounds(bounded.given, bounded.positive);
  }

  constexpr lower_bounds read_conditions(cell least) noexcept {
    sum_builder values{work_, *this, least};
    const auto read_side = [&] { return work_.proofs.without_facts([&] { return values.read(); }); };
    lower_bounds bounded{work_.sums.zero(), work_.sums.zero()};
    const cell place = work_.sums.mark();
    do {
      skip_space();
      const std::size_t start = at;
      const bool has_no_least = take_infinity("-") && take_comparison().at_most;
      sum_ref left = read_side();
      comparison next = take_comparison();
      if (!next.at_least && !next.at_most && !has_no_least) expected("expected >=, <=, >, < or == but found");
      for (; is_going() && (next.at_least || next.at_most); next = take_comparison()) {
        if (!next.at_least && take_infinity("")) break;
        const sum_ref right = read_side();
        if (next.at_least) state(left, right, next.is_strict, start, bounded);
        if (next.at_most) state(right, left, next.is_strict, start, bounded);
        left = right;
      }
      const sum_ref both[] = {work_.sums.keep(work_.sums.mark(), bounded.given),
                              work_.sums.keep(work_.sums.mark(), bounded.positive)};
      bounded = {work_.sums.keep(place, both[0]), work_.sums.keep(work_.sums.mark(), both[1])};
    } while (is_going() && take_joiner());
    if (at != size) expected("expected a sign or ',' but found");
    return bounded;
  }

  constexpr bool take_joiner() noexcept {
    if (!take(",")) return !continues_name(peek(3)) && take("and");
    skip_space();
    return at != size;
  }

  constexpr void state(sum_ref more, sum_ref less, bool is_strict, std::size_t start, lower_bounds& bounded) noexcept {
    const sum_ref gap = work_.sums.subtract(more, less);
    const sum_ref sum = work_.sums.add(gap, is_strict ? -1 : 0);
    if (!is_going()) return;
    if (sum.has_one_factor() && sum.first_factor().is_symbol() && sum.first_coefficient() > 0) {
      if (sum.constant() >= sum.first_coefficient()) {
        // Such a condition always holds, but as a bound it must be a mistake.
        if (!more.is_bare_factor() || !less.is_constant()) return;
        fail({errc::negative_extent, "found a negative bound in", "; a symbol is a size", start, at - start});
      }
      bounded.given = work_.sums.add(bounded.given, work_.sums.of_factor(sum.first_factor()));
      if (is_strict && gap.is_bare_factor()) bounded.positive = work_.sums.add(bounded.positive, gap);
    }
    if (!work_.conditions.require(sum))
      fail({errc::invalid_argument, "no sizes meet the condition", "", start, at - start});
  }

  workspace& work_;
  std::size_t where_ = 0;
};
}  // namespace dimlit::detail
