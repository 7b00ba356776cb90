#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/rules/lists.hpp>
#include <dimlit/shapes/gives_shape.hpp>
#include <utility>

namespace dimlit {
namespace detail {
template <class Number>
[[nodiscard]] constexpr bool same_count(rule_context<Number>& context, Number& a, const Number& b) noexcept {
  if constexpr (Number::arithmetic::has_expressions) {
    return context.equal_counts(a, b);
  } else {
    return context.equal(a, b);
  }
}

struct reshape_rule : gives_shape {
  static constexpr const char* name = "reshape";
  using on_mappings = struct reshape_mapping_rule;

  template <input_range List>
  static constexpr void apply(auto& context, const shape_ref& shape, const List& extents) noexcept {
    reshape(context, shape, [&](auto visit) {
      for (std::size_t i = 0; i < std::size(extents) && i <= max_rank; ++i) {
        const input_number given{std::data(extents)[i]};
        const std::int64_t extent = context.value(given).value();
        if (given.node != no_node) {
          visit(target{.extent = 1, .node = given.node});
        } else if (extent == dynamic) {
          visit(target{.extent = dynamic, .is_unknown = true});
        } else if (extent < -1) {
          context.fail(errc::negative_extent)
              << "negative extent " << extent << " in " << extents << "; only -1 is inferred";
        } else {
          visit(target{extent == -1 ? dynamic : extent});
        }
      }
    });
  }

  static constexpr void apply(auto& context, const shape_ref& shape, text_ref text) noexcept {
    reshape(context, shape, [&](auto visit) {
      dimension_reader in{text.data, text.size, grammar::shape};
      while (in.next()) {
        visit(target{in.extent, in.name, in.is_bare && in.name ? shape.find(in.name) : not_found});
      }
      if (in.fault.cause != nullptr) context.fail(in.fault, text);
    });
  }

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& shape, const shape_ref& wanted) noexcept {
    Number count = count_elements(context, shape, 0, shape.rank);
    if (const Number other = count_elements(context, wanted, 0, wanted.rank); !same_count(context, count, other)) {
      context.fail(errc::extent_mismatch)
          << shape << " has " << count << " elements but " << wanted << " has " << other;
    }
    context.append(wanted, 0, wanted.rank);
  }

 private:
  struct target {
    std::int64_t extent;
    name_ref name{};
    std::size_t kept = not_found;  ///< The axis whose extent it keeps.
    bool is_unknown = false;       ///< The caller does not know it, and it is not inferred.
    int node = no_node;            ///< Set if it is an expression.
  };

  /// Reads the same whether it came as text or as a list.
  template <class ForEach>
  struct target_text {
    const ForEach& for_each_target;

    constexpr void print(auto out) const noexcept {
      const char* before = "";
      out << "(";
      for_each_target([&](const target& next) {
        out << std::exchange(before, ", ") << next.name.text();
        if (next.kept != not_found) return;
        out << (next.name ? "=" : "");
        next.extent != dynamic ? out << input_number{next.extent, next.node}
                               : out << (next.name || next.is_unknown ? "?" : "-1");
      });
      out << ")";
    }
  };

  /// Checks the signs of the expressions in a target. To infer an extent, it sets aside those that the shape has too,
  /// since a product of sums is hard to divide. It returns the product of the rest.
  template <class Number>
  static constexpr Number cancel_expressions(rule_context<Number>& context, const shape_ref& shape,
                                             const auto& for_each_target, bool infers, axis_set& kept,
                                             const Number& wanted) noexcept {
    Number rest = 1;
    for_each_target([&](const target& next) {
      if (next.kept != not_found || next.extent == dynamic) return;
      Number extent = context.input(next.extent, next.node);
      if (next.node != no_node) at_least(context, "an extent", extent, infers ? 1 : 0);
      for (std::size_t axis = 0; infers && next.node != no_node && axis != shape.rank; ++axis) {
        if (!kept.contains(axis) && context.proves_equal(extent, context.at(shape, axis).extent))
          return kept.insert(axis);
      }
      if (infers) rest = context.multiply(rest, extent);
    });
    return infers ? rest : wanted;
  }

  /// Kept dimensions are set aside on both sides, so that `N, F=?` knows F whatever N is.
  template <class Number>
  static constexpr void reshape(rule_context<Number>& context, const shape_ref& shape, auto for_each_target) noexcept {
    const target_text<decltype(for_each_target)> shown{for_each_target};
    axis_set kept;
    std::size_t count = 0;
    std::size_t inferred = 0;
    Number wanted = 1;
    bool wants_none = false;
    bool has_unknown = false;
    for_each_target([&](const target& next) {
      ++count;
      if (next.kept != not_found) {
        kept.insert(next.kept);
      } else if (next.is_unknown) {
        has_unknown = true;
      } else if (next.extent == dynamic) {
        ++inferred;
      } else if (next.extent == 0) {
        wants_none = true;
      } else {
        wanted = context.multiply(wanted, context.input(next.extent, next.node));
      }
    });
    if (count > max_rank) {
      context.fail(errc::limit_exceeded) << "the target has too many dimensions; the limit is " << max_rank;
    } else if (inferred > 1) {
      context.fail(errc::invalid_argument)
          << shown << " leaves " << inferred << " extents of " << shape << " to infer, but only one can be";
    } else if (inferred == 1 && wants_none) {
      context.fail(errc::invalid_argument) << "any extent completes " << shown << " for " << shape << ", as it has a 0";
    }
    if constexpr (rule_context<Number>::has_expressions) {
      wanted = cancel_expressions(context, shape, for_each_target, inferred == 1, kept, wanted);
    }
    if (context.failed()) return;

    // With a `?`, as with a -1, the known extents need only divide the number of elements.
    Number missing = solve(context, shape, shown, kept, wants_none ? Number{0} : wanted,
                           inferred == 1 || (has_unknown && !wants_none));
    if (has_unknown) missing = context.extent({dynamic});
    for_each_target([&](const target& next) {
      if (next.kept != not_found) return append_new(context, context.at(shape, next.kept));
      append_new(context, {next.extent == dynamic ? missing : context.input(next.extent, next.node), next.name});
    });
  }

  /// Checks the number of elements, and returns the inferred extent.
  template <class Number>
  static constexpr Number solve(rule_context<Number>& context, const shape_ref& shape, const auto& shown, axis_set kept,
                                const Number& wanted, bool infers) noexcept {
    std::int64_t known = 1;
    Number unknown = 1;
    bool keeps_any = false;
    for (std::size_t axis = 0; axis < shape.rank; ++axis) {
      const Number extent = context.at(shape, axis).extent;
      if (kept.contains(axis)) {
        keeps_any = true;
      } else if (extent.known()) {
        known *= extent.value();
      } else {
        unknown = context.multiply_within(unknown, extent, context.largest());
      }
    }
    Number count = context.multiply_within(unknown, known, context.largest());
    const auto refuse = [&](errc code) {
      const bool is_shown = count.known() || rule_context<Number>::has_expressions;
      const Number shown_count = is_shown ? count : Number{known};
      return context.fail(code) << shape << " has " << (is_shown ? "" : "a multiple of ") << shown_count
                                << (shown_count.is(1) ? " element" : " elements")
                                << (keeps_any ? " in the dimensions not kept" : "");
    };
    if (!infers) {
      const bool possible = known == 0 || !wanted.known() || wanted.value() % known == 0;
      if (!possible || !same_count(context, count, wanted))
        refuse(errc::extent_mismatch) << " but " << shown << " has " << wanted;
      return 0;
    }
    if (wanted.known() && known % wanted.value() == 0) {
      return context.multiply_within(unknown, known / wanted.value(), context.largest());
    }
    if (!context.divides(count, wanted))
      refuse(errc::not_divisible) << ", which " << shown << " cannot divide by " << wanted;
    return context.divide_down(count, wanted);
  }
};
}  // namespace detail

/// The same elements in another shape. A bare name that the shape has keeps its extent; one `?` or -1 is inferred.
template <detail::literal Target, detail::forwarded_operand S>
[[nodiscard]] constexpr auto reshape(S&& s) {
  return detail::run<detail::reshape_rule>({}, detail::operand(static_cast<S&&>(s)), detail::constant<Target>{});
}

/// `reshape`, returning its error in place of raising it.
template <detail::literal Target, detail::forwarded_operand S>
constexpr auto try_reshape(S&& s) {
  return detail::try_run<detail::reshape_rule>(detail::operand(static_cast<S&&>(s)), detail::constant<Target>{});
}

/// The same elements with these extents, of which one may be -1, or in the shape of a text.
template <detail::any_operand S, detail::extent_list Target = detail::number_list>
[[nodiscard]] constexpr auto reshape(S&& s, const Target& target) {
  return detail::run<detail::reshape_rule>({}, detail::operand(static_cast<S&&>(s)), detail::listed(target));
}

/// `reshape`, returning its error in place of raising it.
template <detail::any_operand S, detail::extent_list Target = detail::number_list>
constexpr auto try_reshape(S&& s, const Target& target) {
  return detail::try_run<detail::reshape_rule>(detail::operand(static_cast<S&&>(s)), detail::listed(target));
}

/// To a shape that has as many elements.
template <detail::forwarded_operand S, detail::any_operand Target>
  requires(!detail::extent_range<Target>)
[[nodiscard]] constexpr auto reshape(S&& s, DIMLIT_DETAIL_IN(Target) target) {
  return detail::run<detail::reshape_rule>({}, detail::operand(static_cast<S&&>(s)), target);
}

/// `reshape`, returning its error in place of raising it.
template <detail::forwarded_operand S, detail::any_operand Target>
  requires(!detail::extent_range<Target>)
constexpr auto try_reshape(S&& s, DIMLIT_DETAIL_IN(Target) target) {
  return detail::try_run<detail::reshape_rule>(detail::operand(static_cast<S&&>(s)), target);
}

DIMLIT_DETAIL_BY_VALUE(reshape, (), ())
}  // namespace dimlit
