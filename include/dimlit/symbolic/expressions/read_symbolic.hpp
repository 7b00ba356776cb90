#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/symbolic/expressions/read_conditions.hpp>
#include <dimlit/syntax/wrappers.hpp>

namespace dimlit::detail {
/// Reads a symbolic shape, an expression or a claim, and the conditions that follow `where`.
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

  /// Any symbol may be 0, unless `where` has it.
  [[nodiscard]] constexpr claim_ref read_claim() noexcept { return condition_reader{work_, *this, 0, {}}.read_claim(); }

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

  /// A first reading, in which any symbol may be 0, finds those that have a lower bound of their own. If there is more
  /// to the conditions than bounds, a second one simplifies them knowing that.
  constexpr void read_conditions() noexcept {
    const std::size_t start = at;
    const auto bounded = condition_reader{work_, *this, 0, {text, where_}}.require_all();
    if (is_going() && work_.conditions.forget_unless_only_bounds(bounded.given)) {
      at = start;
      static_cast<void>(condition_reader{work_, *this, 1, {text, where_}}.require_all());
    }
    work_.conditions.apply_usual_bounds(bounded.given, bounded.positive);
  }

  workspace& work_;
  std::size_t where_ = 0;
};
}  // namespace dimlit::detail
