#pragma once

#include <cstddef>
#include <dimlit/symbolic/expr.hpp>

namespace dimlit {
/// Something that symbols may meet, such as `seq <= 512` or `b == 1 or b == c`. It is no `bool`: ask `proves` or
/// `holds`. Like an `expr`, it remembers what is known of its symbols, but is compared and rendered without that.
class condition {
 public:
  using detail_symbolic_tag = void;
  using detail_conditions_tag = void;

  /// One that always holds.
  constexpr condition() noexcept { set_true(); }

  /// The symbols that it has, or that it knows of.
  [[nodiscard]] constexpr symbol_list symbol_names() const noexcept { return symbol_list{stored()}; }

  [[nodiscard]] friend constexpr bool operator==(const condition& a, const condition& b) noexcept {
    return a.claim() == b.claim();
  }

 private:
  friend detail::symbolic_access;
  friend detail::symbolic_text<condition>;

  /// One of a shape's conditions, which knows nothing of the others. A division by symbols may lean on their bounds,
  /// though.
  constexpr condition(const detail::stored_shape& from, detail::claim_ref one) {
    const bool keeps_bounds = any_factor(
        one, [](detail::factor_ref factor) { return factor.is_division() && !factor.divisor().is_constant(); });
    detail::stored_writer out{store_.cells.at, 0};
    out.put_list([&] {
      for (const detail::symbol_ref symbol : from.symbols()) {
        if (!mentions(one, symbol.factor())) continue;
        out.put_symbol(symbol.factor(), keeps_bounds ? symbol.least() : 0,
                       keeps_bounds ? symbol.most() : detail::unbounded, false);
      }
    });
    out.put_no_facts();
    out.put(one);
    store_.size = out.size();
    if (store_.size > detail::max_stored_cells) {
      detail::raise_error({errc::limit_exceeded, "the condition takes too many bytes to stand by itself"});
    }
  }

  [[nodiscard]] constexpr detail::stored_shape stored() const noexcept { return {store_.cells.at, 0}; }
  [[nodiscard]] constexpr detail::claim_ref claim() const noexcept { return store_.trailer(0).first; }

  constexpr void set_true() noexcept {
    store_.end_numbers(0);
    store_.cells.at[store_.size++] = detail::header;
    store_.cells.at[store_.size++] = static_cast<detail::cell>(detail::relation::all);
  }

  constexpr void take(detail::workspace& work, detail::claim_ref made) noexcept {
    if (!work.fault) store_.size = work.store(store_.cells.at, made);
    if (detail::bounded_sink counter; !work.fault && store_.size > 128) {
      detail::sum_writer{counter}.put_claim(made);
      detail::symbolic_table::check_text_size(work, counter);
    }
    if (work.fault) set_true();
  }

  template <style Style>
  constexpr void put(detail::bounded_sink& sink) const noexcept {
    detail::sum_writer{sink}.put_claim(claim());
  }

  detail::cell_store store_;  ///< A shape of no dimensions, whose trailer is the claim.
};

namespace detail {
/// The condition that `make(workspace)` claims, with all that two values know.
template <class A, class B, class Make>
[[nodiscard]] constexpr condition condition_of(const char* name, const A& a, const B& b, const Make& make) {
  return try_in_workspace<condition>(name,
                                     [&](workspace& work, condition& made) {
                                       work.conditions.assume(symbolic_access::stored(a));
                                       work.conditions.assume(symbolic_access::stored(b));
                                       symbolic_access::take(work, made, make(work));
                                     })
      .value();
}

/// Compares `a - b - margin` with 0.
template <class Lazy>
[[nodiscard]] constexpr condition compared(const char* name, relation how, const expr& a, const expr& b,
                                           cell margin = 0) {
  return condition_of(name, a, b, [&](workspace& work) {
    const sum_ref left = symbolic_access::sum_in(work, a);
    return work.claims.compare(how, work.sums.add(work.sums.subtract(left, symbolic_access::sum_in(work, b)), -margin));
  });
}

template <class Condition>
[[nodiscard]] constexpr condition joined_by(const char* name, relation how, const Condition& a, const Condition& b) {
  return condition_of(name, a, b, [&](workspace& work) {
    return work.claims.join(how, symbolic_access::claim(a), symbolic_access::claim(b));
  });
}
}  // namespace detail

// The operators are templates, so that a program's own are preferred.

/// The condition that one expression is less than another.
template <std::same_as<void> Lazy = void>
[[nodiscard]] constexpr condition operator<(const expr& a, const expr& b) {
  return detail::compared<Lazy>("<", detail::relation::at_least, b, a, 1);
}

/// The condition that one expression is at most another.
template <std::same_as<void> Lazy = void>
[[nodiscard]] constexpr condition operator<=(const expr& a, const expr& b) {
  return detail::compared<Lazy>("<=", detail::relation::at_least, b, a);
}

/// The condition that one expression is greater than another.
template <std::same_as<void> Lazy = void>
[[nodiscard]] constexpr condition operator>(const expr& a, const expr& b) {
  return detail::compared<Lazy>(">", detail::relation::at_least, a, b, 1);
}

/// The condition that one expression is at least another.
template <std::same_as<void> Lazy = void>
[[nodiscard]] constexpr condition operator>=(const expr& a, const expr& b) {
  return detail::compared<Lazy>(">=", detail::relation::at_least, a, b);
}

/// The condition that two expressions have one value. `==` says whether they have one form.
template <std::same_as<void> Lazy = void>
[[nodiscard]] constexpr condition equal(const expr& a, const expr& b) {
  return detail::compared<Lazy>("equal", detail::relation::equal, a, b);
}

/// The condition that two expressions have different values.
template <std::same_as<void> Lazy = void>
[[nodiscard]] constexpr condition not_equal(const expr& a, const expr& b) {
  return detail::compared<Lazy>("not_equal", detail::relation::not_equal, a, b);
}

/// The condition that both hold.
template <std::same_as<condition> Condition>
[[nodiscard]] constexpr condition operator&&(const Condition& a, const Condition& b) {
  return detail::joined_by("&&", detail::relation::all, a, b);
}

/// The condition that one holds, or both.
template <std::same_as<condition> Condition>
[[nodiscard]] constexpr condition operator||(const Condition& a, const Condition& b) {
  return detail::joined_by("||", detail::relation::any, a, b);
}

/// The opposite condition.
template <std::same_as<condition> Condition>
[[nodiscard]] constexpr condition operator!(const Condition& c) {
  return detail::condition_of(
      "!", c, c, [&](detail::workspace& work) { return work.claims.negated(detail::symbolic_access::claim(c)); });
}

/// `parse_condition`, returning its error in place of raising it.
constexpr result<condition> try_parse_condition(detail::text_ref text) noexcept {
  result<condition> parsed;
  error failure{detail::no_error};
  const bool is_valid = detail::with_workspace([&](detail::workspace& work) {
    detail::symbolic_reader in{work, text};
    const detail::claim_ref claim = in.read_claim();
    if (in.fault.cause == nullptr) detail::symbolic_access::take(work, *parsed, claim);
    return detail::symbolic_table::accept_text(in, work, text, failure);
  });
  if (!is_valid) parsed = failure;
  return parsed;
}

/// Reads what may follow `where`, or a guard as PyTorch prints it. It takes no symbol to be more than 0.
[[nodiscard]] constexpr condition parse_condition(detail::text_ref text) { return try_parse_condition(text).value(); }
}  // namespace dimlit
