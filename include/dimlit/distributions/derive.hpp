#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/distributions/instruction.hpp>
#include <dimlit/rules/rename.hpp>
#include <dimlit/rules/repeat.hpp>

// Distributions from distributions. For a whole instruction, a rule also gets the tables of `a` and `c`, whose names
// count as known.
namespace dimlit {
namespace detail {
[[nodiscard]] constexpr bool any_tile_has(const name_ref& name, const auto&... tables) noexcept {
  return ((tables.tile.find(name) != not_found) || ...);
}

/// Reads as `(M=16, K=16) or (M=16, N=8)`.
constexpr void put_tiles(auto out, const factor_table& only) noexcept { out << only.tile.ref(); }

constexpr void put_tiles(auto out, const factor_table& /*changed*/, const factor_table& a,
                         const factor_table& c) noexcept {
  out << a.tile.ref() << " or " << c.tile.ref();
}

struct across_rule : gives_distribution {
  static constexpr const char* name = "across";

  template <class Context>
  static constexpr factor_table apply(Context& context, const factor_table& table, text_ref text,
                                      const auto&... instruction) noexcept {
    dimension_list<max_factors> grid;
    bool is_shared_out = false;
    dimension_reader in{text.data, text.size, grammar::shape};
    while (in.fault.cause == nullptr && in.next()) {
      if (!in.name || in.extent < 1 || grid.rank == max_factors) {
        in.fail(
            {errc::syntax, "expected name=size with a size of at least 1 but found", "", in.start, in.at - in.start});
      } else if (!grid.push(in.extent, in.name)) {
        in.fail(repeated_name_at(in));
      }
      is_shared_out = is_shared_out || any_tile_has(in.name, table, instruction...);
    }
    if (in.fault.cause != nullptr) context.fail(in.fault, text);
    if (!is_shared_out) {
      put_tiles(context.fail(errc::unknown_name) << "no name of the grid " << grid.ref() << " is in the tile ", table,
                instruction...);
    }
    factor_builder out{context};
    for (std::size_t axis = 0; axis != table.tile.rank; ++axis) {
      const std::size_t place = grid.find(table.tile.name(axis));
      out.add_dimension(saturating_multiply(table.tile.extents[axis], place == not_found ? 1 : grid.extents[place]),
                        table.tile.name(axis));
    }
    const name_ref thread = to_name("thread", 6);
    out.open_holder(table.holders.find(thread) == not_found ? thread : table.holders.name(the_thread));
    for (std::size_t place = 0; place != grid.rank; ++place) {
      const std::size_t axis = table.tile.find(grid.name(place));
      out.add_factor(grid.name(place), grid.extents[place], axis == not_found ? copies : axis,
                     axis == not_found ? 1 : table.tile.extents[axis]);
    }
    out.copy_factors(table, the_thread);
    out.copy_holders(table, 1, table.holders.rank);
    return out.made;
  }
};

struct repeat_distribution_rule : gives_distribution {
  static constexpr const char* name = "repeat";

  static constexpr factor_table apply(auto& context, const factor_table& table, const axis_ref& along,
                                      const input_number& times, text_ref text = {}) noexcept {
    const std::size_t repeated = context.find(table.tile.ref(), along);
    const std::int64_t count = at_least(context, "the number of repeats", context.value(times), 1).value();
    const name_ref value = read_one_name(context, text);
    factor_builder out{context};
    if (context.failed()) return out.made;
    for (std::size_t axis = 0; axis != table.tile.rank; ++axis) {
      out.add_dimension(saturating_multiply(table.tile.extents[axis], axis == repeated ? count : 1),
                        table.tile.name(axis));
    }
    out.copy_holders(table, the_thread, 1);
    out.open_holder(value);
    out.add_factor(value ? value : to_name("repeat", 6), count, repeated, table.tile.extents[repeated]);
    out.copy_holders(table, 1, table.holders.rank);
    return out.made;
  }

  static constexpr factor_table apply(auto& context, const factor_table& table, const axis_ref& along,
                                      const input_number& times, text_ref text, const factor_table& a,
                                      const factor_table& c) noexcept {
    const name_ref repeated = along.is_name ? to_name(along.name) : name_ref{};
    if (!any_tile_has(repeated, a, c)) {
      put_tiles(context.fail(errc::unknown_name) << "an instruction is repeated along a name of ", table, a, c);
    }
    return any_tile_has(repeated, table) ? apply(context, table, along, times, text) : table;
  }
};

struct rename_distribution_rule : gives_distribution {
  static constexpr const char* name = "rename";

  static constexpr factor_table apply(auto& context, const factor_table& table, text_ref pairs) noexcept {
    const auto renamed = [&](name_ref old) {
      for (rename_reader in{pairs}; in.next();) {
        if (in.from == old) return in.to;
      }
      return old;
    };
    rename_reader in{pairs};
    while (in.next()) {
      const bool is_known = any_tile_has(in.from, table) || table.holders.ref().find(in.from) != not_found ||
                            table.names.find(in.from) != not_found;
      if (!is_known) context.fail(errc::unknown_name) << absent_name{table.tile.ref(), in.from.text()};
      if (renamed(in.from) != in.to) context.fail(errc::repeated_name) << in.from << " is renamed twice";
      if (!in.to && any_tile_has(in.from, table))
        context.fail(errc::missing_name) << "a dimension of the tile needs a name";
    }
    if (in.fault.cause != nullptr) context.fail(in.fault, pairs);
    factor_builder out{context};
    for (std::size_t axis = 0; axis != table.tile.rank; ++axis)
      out.add_dimension(table.tile.extents[axis], renamed(table.tile.name(axis)));
    for (std::size_t holder = 0, place = 0; holder != table.holders.rank; ++holder) {
      out.open_holder(renamed(table.holders.name(holder)));
      for (; place != table.count() && table.factors[place].holder == holder; ++place) {
        const tile_factor& next = table.factors[place];
        out.add_factor(renamed(table.names.name(place)), next.extent, next.axis, next.step);
      }
    }
    return out.made;
  }
};

struct project_rule : gives_distribution {
  static constexpr const char* name = "project";

  static constexpr factor_table apply(auto& context, const factor_table& table, text_ref names) noexcept {
    factor_builder out{context};
    std::size_t kept_as[copies + 1];
    for (std::size_t& axis : kept_as) axis = copies;
    context.for_each_name(names, [&](const name_ref& name) {
      const std::size_t axis = context.find(table.tile.ref(), name.text());
      if (axis == not_found) return;
      kept_as[axis] = out.made.tile.rank;
      out.add_dimension(table.tile.extents[axis], name);
    });
    if (out.made.tile.rank == 0)
      context.fail(errc::missing_name) << "name a dimension of " << table.tile.ref() << " to keep";
    // The threads that differed in the others now hold copies. A value that had only the others is gone.
    out.open_holder(table.holders.name(the_thread));
    for (std::size_t place = 0, open = the_thread; place != table.count(); ++place) {
      const tile_factor& next = table.factors[place];
      if (next.holder != the_thread && kept_as[next.axis] == copies) continue;
      if (next.holder != open) out.open_holder(table.holders.name(open = next.holder));
      out.add_factor(table.names.name(place), next.extent, kept_as[next.axis], next.step);
    }
    return out.made;
  }
};
}  // namespace detail

/// Repeats a distribution over a row-major grid of groups of threads, such as `M=2, N=2`. A name that the tile lacks
/// makes copies.
template <detail::literal Grid, detail::any_operand Distribution>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto across(DIMLIT_DETAIL_IN(Distribution) d) noexcept {
  return detail::run<detail::across_rule>({}, d, detail::constant<Grid>{});
}

/// `across` for each operand of an instruction.
template <detail::literal Grid, class A, class C, class... B>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto across(basic_instruction<A, C, B...> /*instruction*/) noexcept {
  using rule = detail::across_rule;
  using grid = detail::constant<Grid>;
  const auto a = detail::run<rule>({}, A{}, grid{}, A{}, C{});
  return detail::make_instruction(a, detail::run<rule>({}, C{}, grid{}, A{}, C{}),
                                  detail::run<rule>({}, B{}, grid{}, A{}, C{})...);
}

/// Gives the same threads several tiles side by side, and their values a first dimension with this name.
template <detail::axis_literal Axis, std::int64_t Times, detail::literal Name, detail::any_operand Distribution>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto repeat(DIMLIT_DETAIL_IN(Distribution) d) noexcept {
  using rule = detail::repeat_distribution_rule;
  return detail::run<rule>({}, d, detail::constant<Axis>{}, detail::fixed_number<Times>{}, detail::constant<Name>{});
}

/// `repeat` for each operand of an instruction that has the dimension.
template <detail::axis_literal Axis, std::int64_t Times, detail::literal Name = detail::no_text, class A, class C,
          class... B>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto repeat(basic_instruction<A, C, B...> /*instruction*/) noexcept {
  using rule = detail::repeat_distribution_rule;
  using axis = detail::constant<Axis>;
  using times = detail::fixed_number<Times>;
  using name = detail::constant<Name>;
  const auto a = detail::run<rule>({}, A{}, axis{}, times{}, name{}, A{}, C{});
  const auto c = detail::run<rule>({}, C{}, axis{}, times{}, name{}, A{}, C{});
  return detail::make_instruction(a, c, detail::run<rule>({}, B{}, axis{}, times{}, name{}, A{}, C{})...);
}

/// Keeps only the factors of some dimensions: for `M`, who holds each row's maximum or sum.
template <detail::literal Names, detail::any_operand Distribution>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto project(DIMLIT_DETAIL_IN(Distribution) d) noexcept {
  return detail::run<detail::project_rule>({}, d, detail::constant<Names>{});
}
}  // namespace dimlit
