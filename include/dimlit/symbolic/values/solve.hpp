#pragma once
#include <cstddef>
#include <dimlit/engine/door.hpp>
#include <dimlit/symbolic/dyn_symbolic.hpp>
#include <dimlit/symbolic/values/bindings.hpp>
#include <dimlit/symbolic/values/valuation.hpp>
#include <utility>

namespace dimlit {
namespace detail {
/// Finds symbols from pairs of shapes. An extent gives one away if it has no other unknown, and is linear in it.
template <class Number>
class solver {
 public:
  constexpr solver(rule_context<Number>& context, valuation<Number>& values) noexcept
      : context_(context), values_(values) {}

  /// `for_each_pair(visit)` calls `visit(symbolic, concrete)` with two `shape_ref`s.
  constexpr void solve(const auto& for_each_pair) noexcept {
    for_each_pair([&](const shape_ref& symbolic, const shape_ref& concrete) { admit(symbolic, concrete); });
    const auto for_each_axis = [&](const auto& visit) {
      std::size_t place = 0;
      for_each_pair([&](const shape_ref& symbolic, const shape_ref& concrete) {
        for (std::size_t axis = 0; axis != symbolic.rank && !context_.failed(); ++axis) {
          visit(symbolic, context_.at(concrete, axis), place++);
        }
      });
    };
    // Bare symbols first, since they need no arithmetic, and a slope that is no constant last, since it may be 0.
    for (int effort = 0; effort != 3 && !context_.failed();) {
      bool has_found = false;
      for_each_axis([&](const shape_ref& symbolic, const dimension<Number>& given, std::size_t place) {
        has_found = find(symbolic, given, place, effort) || has_found;
      });
      effort = has_found ? smaller(effort + 1, 1) : effort + 1;
    }
    for_each_axis([&](const shape_ref& symbolic, const dimension<Number>& given, std::size_t place) {
      verify(symbolic, given, place);
    });
    for_each_pair([&](const shape_ref& symbolic, const shape_ref& /*concrete*/) { values_.fill_pinned(symbolic); });
    for_each_pair([&](const shape_ref& symbolic, const shape_ref& /*concrete*/) { values_.check(symbolic); });
  }

 private:
  constexpr void admit(const shape_ref& symbolic, const shape_ref& concrete) noexcept {
    if (symbolic.rank != concrete.rank) {
      context_.fail(errc::rank_mismatch) << concrete << " has " << counted{concrete.rank, "dimension"} << " but "
                                         << dimensions_text{symbolic} << " has " << symbolic.rank;
    }
    for (std::size_t axis = 0; axis != concrete.rank && !context_.failed(); ++axis) {
      const dimension<Number> given = context_.at(concrete, axis);
      if (const name_ref name = symbolic.name(axis); given.name && name && given.name != name) {
        context_.fail(errc::name_mismatch)
            << given << " is aligned with " << name << " of " << dimensions_text{symbolic} << ", which is another name";
      } else if (!given.extent.known() && !context_.is_tracing()) {
        context_.fail(errc::unknown_extent) << given << " is unknown, but every extent is needed";
      }
    }
    values_.expect(symbolic);
  }

  /// Whether it has given a symbol its value.
  constexpr bool find(const stored_shape& symbolic, const dimension<Number>& given, std::size_t place,
                      int effort) noexcept {
    if (symbolic.cells[given.axis] != dynamic) return false;
    const sum_ref sum = symbolic.sum(given.axis);
    factor_ref unknown{};
    const auto is_unknown = [&](factor_ref factor) { return values_.lacks(unknown = factor); };
    if (!any_factor(sum, is_unknown) || (effort == 0 && !sum.is_bare_factor()) || !is_linear(sum, unknown, effort)) {
      return false;
    }
    const std::size_t index = values_.find(unknown);
    auto& found = values_[index];
    if (sum.is_bare_factor()) {
      found.value = given.extent;
      found_at_[index] = place + 1;
    } else {
      line<Number> left = values_.line_in(sum, unknown);
      if (left.slope.is(0)) return false;
      // A program cannot choose another extent once its slope turns out to be 0. `verify` checks what it then finds.
      if (left.slope.may_be(0)) left.slope = context_.select(context_.is_equal(left.slope, 0), 1, left.slope);
      found.value = solve_linear(context_, left, given, symbol_text{unknown}, sum_text{sum});
    }
    return found.has_value = true;
  }

  /// In `unknown`, with no other symbol that lacks a value.
  [[nodiscard]] constexpr bool is_linear(sum_ref sum, factor_ref unknown, int effort) const noexcept {
    const auto is_in_the_way = [&](factor_ref factor) {
      if (factor.is_symbol()) return values_.lacks(factor) && factor != unknown;
      bool holds_it = false;
      for (const sum_ref operand : factor.operands()) holds_it = holds_it || mentions(operand, unknown);
      return holds_it;
    };
    for (const monomial_ref monomial : sum.monomials()) {
      const int degree = monomial.degree_in(unknown);
      if (degree > 1 || (degree == 1 && effort < 2 && !monomial.has_one_factor())) return false;
    }
    return !any_factor(sum, is_in_the_way);
  }

  constexpr void verify(const shape_ref& symbolic, const dimension<Number>& given, std::size_t place) noexcept {
    for (std::size_t index = 0; index != values_.size(); ++index) {
      if (found_at_[index] == place + 1) return;
    }
    const bool is_number = symbolic.extents[given.axis] != dynamic;
    const sum_ref sum = stored_shape{symbolic}.sum(given.axis);
    factor_ref unknown{};
    if (!is_number && any_factor(sum, [&](factor_ref factor) { return values_.lacks(unknown = factor); })) {
      context_.fail(errc::unknown_extent)
          << "cannot find " << symbol_text{unknown} << " from " << sum_text{sum} << " of " << dimensions_text{symbolic}
          << "; it must be the only unknown, and linear";
      return;
    }
    const Number wanted = values_.extent(symbolic, given.axis);
    if (Number value = given.extent; !context_.equal(value, wanted)) {
      const auto out = context_.fail(errc::extent_mismatch) << given << " does not match ";
      if (!is_number) out << sum_text{sum} << ", which is ";
      out << wanted << (is_number ? " of " : ", of ") << dimensions_text{symbolic};
    }
  }

  rule_context<Number>& context_;
  valuation<Number>& values_;
  std::size_t found_at_[max_symbols]{};  ///< For a symbol that is a whole extent, 1 more than that extent's place.
};

struct solve_rule : gives_nothing {
  static constexpr const char* name = "solve";
  static constexpr bool runs_on_integers = false;

  using extra = bindings;
  template <class... Arguments>
  using untyped = extra;

  template <class Rule, class Number>
  static constexpr extra evaluate(rule_context<Number>& context, const auto& for_each_pair) noexcept {
    valuation<Number> values{context};
    solver<Number>{context, values}.solve(for_each_pair);
    return context.failed() ? bindings{} : bindings_access::from(values);
  }
};

template <class T>
concept shape_pair =
    any_symbolic<std::remove_cvref_t<decltype(T::first)>> && any_shape<std::remove_cvref_t<decltype(T::second)>>;

template <class Range>
concept pair_range = shape_pair<std::remove_cvref_t<decltype(*std::begin(std::declval<const Range&>()))>>;

constexpr void visit_pairs(const auto& /*visit*/) noexcept {}

template <any_symbolic S, any_shape Concrete, class... Rest>
constexpr void visit_pairs(const auto& visit, const S& symbolic, const Concrete& concrete,
                           const Rest&... rest) noexcept {
  visit(detail::expressions_of(symbolic), access::ref(concrete));
  detail::visit_pairs(visit, rest...);
}

template <class... Shapes>
[[nodiscard]] constexpr bool alternates() noexcept {
  std::size_t place = 0;
  return sizeof...(Shapes) % 2 == 0 && ((place++ % 2 == 0 ? any_symbolic<Shapes> : any_shape<Shapes>) && ...);
}

using pair_list = std::initializer_list<std::pair<dyn_symbolic, dyn_shape>>;
}  // namespace detail

/// The values for which each symbolic shape is the concrete one that follows it. It checks the conditions.
template <class... Shapes>
  requires(detail::alternates<Shapes...>())
constexpr result<bindings> try_solve(const Shapes&... shapes) noexcept {
  return detail::try_run<detail::solve_rule>([&](const auto& visit) { detail::visit_pairs(visit, shapes...); });
}

/// `try_solve` for std::pairs.
template <detail::shape_pair First, detail::shape_pair... Rest>
constexpr result<bindings> try_solve(const First& first, const Rest&... rest) noexcept {
  return detail::try_run<detail::solve_rule>([&](const auto& visit) {
    detail::visit_pairs(visit, first.first, first.second);
    (detail::visit_pairs(visit, rest.first, rest.second), ...);
  });
}

/// `try_solve` for a range of pairs, or a braced list.
template <detail::pair_range Pairs = detail::pair_list>
constexpr result<bindings> try_solve(const Pairs& pairs) noexcept {
  return detail::try_run<detail::solve_rule>([&](const auto& visit) {
    for (const auto& next : pairs) detail::visit_pairs(visit, next.first, next.second);
  });
}

/// The values for which each symbolic shape is the concrete one that follows it. It checks the conditions.
template <class... Shapes>
  requires(detail::alternates<Shapes...>())
[[nodiscard]] constexpr bindings solve(const Shapes&... shapes) {
  return dimlit::try_solve(shapes...).value();
}

/// `solve` for std::pairs.
template <detail::shape_pair First, detail::shape_pair... Rest>
[[nodiscard]] constexpr bindings solve(const First& first, const Rest&... rest) {
  return dimlit::try_solve(first, rest...).value();
}

/// The values for which each pair of a range or a braced list is equal. It checks the conditions.
template <detail::pair_range Pairs = detail::pair_list>
[[nodiscard]] constexpr bindings solve(const Pairs& pairs) {
  return dimlit::try_solve(pairs).value();
}

/// Says what to pass.
template <detail::any_operand First, detail::any_operand Second, detail::any_operand... Rest>
  requires(!detail::alternates<First, Second>())
constexpr auto solve(const First& /*first*/, const Second& /*second*/, const Rest&... /*rest*/) noexcept {
  constexpr bool starts_right = detail::any_symbolic<First>;
  using wrong = detail::type_if<starts_right, Second, First>;
  constexpr detail::kinds wanted = starts_right ? detail::kind::shape : detail::kind::symbolic;
  return refuse(detail::wrong_operand<"solve", wanted, wrong>);
}

/// Says what to pass.
template <detail::any_operand First, detail::any_operand Second, detail::any_operand... Rest>
  requires(!detail::alternates<First, Second>())
constexpr auto try_solve(const First& /*first*/, const Second& /*second*/, const Rest&... /*rest*/) noexcept {
  constexpr bool starts_right = detail::any_symbolic<First>;
  using wrong = detail::type_if<starts_right, Second, First>;
  constexpr detail::kinds wanted = starts_right ? detail::kind::shape : detail::kind::symbolic;
  return refuse(detail::wrong_operand<"solve", wanted, wrong>);
}
}  // namespace dimlit
