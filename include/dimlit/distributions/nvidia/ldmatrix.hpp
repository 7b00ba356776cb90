#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/distributions/redistribute.hpp>
#include <dimlit/syntax/formatted.hpp>
#include <dimlit/views/composite/round_up.hpp>
#include <dimlit/views/vectors/vector_width.hpp>

// `ldmatrix` loads one matrix of 8 rows of 16 bytes for each register, and lane 8*register + row points at that row.
// Lane 4*group + member then has, in each register:
//   plainly:    the member's quarter of row `group`;
//   transposed: column `group` of rows 2*member and 2*member + 1.
namespace dimlit {
namespace detail {
/// The digits of a thread's number, or of the row-major number of its values, whose weights are from `low` up to
/// `high`.
struct digit_range {
  bool is_thread;
  std::int64_t low;
  std::int64_t high;
};

/// Calls `visit(place, factor)` for each part of a factor in the range, the slowest first. False if one cannot be cut
/// there.
constexpr bool for_each_digit(const factor_table& table, digit_range range, const auto& visit) noexcept {
  for (std::size_t place = 0; place != table.count(); ++place) {
    const tile_factor& next = table.factors[place];
    if ((next.holder == the_thread) != range.is_thread) continue;
    const std::int64_t weight = range.is_thread ? next.weight : table.weight_among_values(next);
    const std::int64_t low = larger(weight, range.low);
    const std::int64_t high = smaller(weight * next.extent, range.high);
    if (high <= low) continue;
    if (low % weight != 0 || high % low != 0 || weight * next.extent % high != 0) return false;
    visit(place, tile_factor{high / low, next.axis, next.step * (low / weight), next.holder, low});
  }
  return true;
}

/// Whether counting through the digits moves along an axis in steps of `step`.
[[nodiscard]] constexpr bool counts_along(const factor_table& table, digit_range range, std::size_t axis,
                                          std::int64_t step) noexcept {
  std::int64_t count = 1;
  bool is_even = true;
  const bool is_whole = for_each_digit(table, range, [&](std::size_t /*place*/, const tile_factor& part) {
    is_even = is_even && part.axis == axis && part.step == step * (part.weight / range.low);
    count *= part.extent;
  });
  return is_whole && is_even && count == range.high / range.low;
}

/// How `ldmatrix` serves a distribution.
struct matrix_load {
  bool transposes = false;
  std::int64_t pair = 0;  ///< The elements in a register.
  std::int64_t registers = 0;

  constexpr matrix_load(auto& context, const factor_table& table, const axis_ref& contiguous) noexcept {
    const std::size_t axis = context.find(table.tile.ref(), contiguous);
    if (axis == not_found) return;
    for (std::int64_t elements = 1; elements <= 8; elements *= 2) {
      if (counts_along(table, {false, 1, elements}, axis, 1) && counts_along(table, {true, 1, 4}, axis, elements))
        pair = elements;
    }
    transposes = pair == 0 && counts_along(table, {true, 4, warp_size}, axis, 1);
    if (transposes) pair = 2;
    const std::int64_t values = table.values().known_product();
    if (pair == 0 || table.threads() % warp_size != 0) {
      context.fail(errc::invalid_argument)
          << "along " << table.tile.name(axis) << " of " << table.tile.ref()
          << ", neither 4 neighbouring lanes nor every fourth lane of a warp hold a row of 16 bytes";
    } else if (values != pair && values != 2 * pair && values != 4 * pair) {
      context.fail(errc::invalid_argument) << "the values " << table.values() << " must be 1, 2 or 4 registers of "
                                           << counted{static_cast<std::size_t>(pair), "element"};
    } else {
      registers = values / pair;
    }
  }
};

struct ldmatrix_rule : gives_distribution {
  static constexpr const char* name = "ldmatrix";

  static constexpr factor_table apply(auto& context, const factor_table& table, const axis_ref& contiguous) noexcept {
    const matrix_load load{context, table, contiguous};
    factor_builder out{context};
    if (context.failed()) return out.made;
    const auto add = [&](digit_range range) {
      const bool is_whole = for_each_digit(table, range, [&](std::size_t place, const tile_factor& part) {
        out.add_factor(table.names.name(place), part.extent, part.axis, part.step);
      });
      if (!is_whole)
        context.fail(errc::not_divisible) << "a factor of the threads straddles a group of 4 lanes, or a warp";
    };
    const auto add_members_and_pair = [&] {
      add({true, 1, 4});
      add({false, 1, load.pair});
    };
    out.made.tile = table.tile;
    out.open_holder(table.holders.name(the_thread));
    add({true, warp_size, table.threads()});
    if (load.registers != 4) out.add_factor(to_name("unused", 6), 4 / load.registers, copies, 1);
    add({false, load.pair, load.pair * load.registers});
    load.transposes ? add_members_and_pair() : add({true, 4, warp_size});
    out.open_holder(to_name("V", 1));
    load.transposes ? add({true, 4, warp_size}) : add_members_and_pair();
    return out.made;
  }
};

struct transposes_rule : asks_distribution<bool> {
  static constexpr const char* name = "transposes";

  static constexpr bool apply(auto& context, const factor_table& table, const axis_ref& contiguous) noexcept {
    return matrix_load{context, table, contiguous}.transposes;
  }
};

/// Merges the values into `V`, which must be contiguous.
struct rows_rule : gives_submapping {
  static constexpr const char* name = "rows";
  static constexpr kinds takes = kind::typed_view;
  static constexpr kinds then_takes = kind::distribution;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const mapping_ref& held,
                              const mode_list<Number>& modes, const factor_table& table,
                              const input_number& row) noexcept {
    const shape_ref repeats = before_values(context, held, table);
    if (context.failed()) return;
    const std::int64_t values = table.values().known_product();
    if (const std::int64_t most = row.given.value; values != most && 2 * values != most && 4 * values != most) {
      context.fail(errc::invalid_argument)
          << "the values " << table.values() << " must be 1, 2 or 4 registers, where 4 hold " << most
          << " of these elements";
    }
    for (std::size_t axis = 0; axis != repeats.rank; ++axis) {
      context.append(context.at(held, axis));
      out.push_axis(modes, axis);
    }
    append_new(context, {values, to_name("V", 1)});
    for (std::size_t left = held.rank; left != repeats.rank; --left) out.extend(modes, left - 1);
    out.coalesce();
    if (values != 1 && !context.failed() &&
        (out.count != out.current.first + 1U || !out.modes[out.current.first].stride.is(1))) {
      context.fail(errc::needs_copy) << "the registers of one load are not adjacent in "
                                     << static_cast<const shape_ref&>(held) << " with strides " << modes;
    }
    out.close();
  }
};

/// How many elements of a view make 16 bytes.
template <class View>
[[nodiscard]] constexpr std::int64_t elements_in_row() noexcept {
  if constexpr (view_like<View> && requires { elements<elements_of<View>>::bits; }) {
    return 8 * max_vector_bytes / std::int64_t{elements<elements_of<View>>::bits};
  } else {
    return 0;
  }
}

template <class View, std::int64_t Row>
concept is_short_row =
    of_kind<View, kind::typed_view> && static_extent_of<typename View::shape_type, View::rank() - 1> != Row;

/// A view whose `V` is a whole row, of which only the registers exist.
template <std::int64_t Row, class View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto as_whole_row(const View& registers) {
  if constexpr (is_short_row<View, Row>) {
    return dimlit::round_up<formatted<"V={}", Row>>(registers);
  } else {
    return registers;
  }
}
}  // namespace detail

namespace nvidia {
/// The distribution of the 16-byte rows that each lane must point at, for `ldmatrix` to give each thread the values of
/// `d`, or for `stmatrix` to store them. `Axis` is contiguous in memory.
template <detail::axis_literal Axis, detail::any_operand Distribution>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto ldmatrix(DIMLIT_DETAIL_IN(Distribution) d) noexcept {
  return detail::run<detail::ldmatrix_rule>({}, d, detail::constant<Axis>{});
}

/// Whether that instruction needs `.trans`.
template <detail::axis_literal Axis, detail::any_operand Distribution>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto transposes(DIMLIT_DETAIL_IN(Distribution) d) noexcept {
  return detail::run<detail::transposes_rule>({}, d, detail::constant<Axis>{});
}

/// A fragment of `d` in the shape of a partition by `ldmatrix<Axis>(d)`, so that `copy` can match the two. With fewer
/// than 4 registers, it is masked, and only those are inside.
template <detail::any_operand View, detail::any_operand Distribution>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto rows(View&& held, DIMLIT_DETAIL_IN(Distribution) d) {
  using row = detail::fixed_number<detail::elements_in_row<View>()>;
  const auto registers = detail::run<detail::rows_rule>({}, detail::operand<true>(static_cast<View&&>(held)), d, row{});
  return detail::as_whole_row<row::value>(registers);
}
}  // namespace nvidia
}  // namespace dimlit
