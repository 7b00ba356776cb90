#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/distributions/memory/accesses.hpp>
#include <dimlit/distributions/memory/row_layout.hpp>

namespace dimlit {
namespace detail {
/// Tries layouts of a shape for some distributions, and keeps the first of those with the fewest conflicts.
template <std::size_t Count>
struct layout_search {
  const shape_ref& shape;
  const factor_table* tables[Count];
  access_width widths[Count];  ///< In the row-major tile.
  row_layout best;
  int fewest;

  /// These three return whether the search is over.
  constexpr bool try_swizzles() noexcept {
    // Where rows are a power of two apart, a kernel swizzles a thread's offset once, and XORs the rest into it.
    const std::int64_t row = shape.extents[shape.rank - 1];
    const std::int64_t block = row & -row;
    return try_rows(block, block, true) || (block != row && try_rows(row, row, true));
  }

  constexpr bool try_padding() noexcept {
    const std::int64_t row = shape.extents[shape.rank - 1];
    const access_width width = widest();
    constexpr memory_banks nvidia;
    const auto step = larger<std::int64_t>(width.vector, std::int64_t{8} * nvidia.bytes / width.element_bits);
    for (std::int64_t extra = step; extra * width.element_bits < std::int64_t{8} * nvidia.count * nvidia.bytes;
         extra += step) {
      if (try_rows(row, row + extra, false)) return true;
    }
    return false;
  }

  constexpr bool try_rows(std::int64_t block, std::int64_t pitch, bool may_swizzle) noexcept {
    return try_rows({block, pitch}, may_swizzle, std::make_index_sequence<Count>{});
  }

 private:
  [[nodiscard]] constexpr access_width widest() const noexcept {
    access_width found = widths[0];
    for (const access_width& next : widths) found.vector = larger(found.vector, next.vector);
    return found;
  }

  template <std::size_t... Nth>
  constexpr bool try_rows(row_layout tried, bool may_swizzle, std::index_sequence<Nth...> /*all*/) noexcept {
    // Unless it is deferred, g++ 16 fails to load this function from the module.
    using number_type = deferred<known_integer, layout_search>;
    // A layout that cannot be partitioned is only passed over, so it gets a context of its own.
    rule_context<number_type> context{{}, "", {}, {}, nullptr};
    mode_list<number_type> modes{context};
    tried.push(modes, shape);
    const access_width most = widest_access(context, {widths[0].element_bits});
    const tile_accesses<number_type> accesses[] = {{modes, *tables[Nth], most}...};
    if (context.failed() || ((accesses[Nth].width().vector != widths[Nth].vector) || ...)) return false;
    const bank_service services[] = {bank_service{widths[Nth]}...};
    const auto conflicts = [&](int enough, std::int64_t sample) {
      int found = 0;
      for (std::size_t i = 0; i != Count && found < enough; ++i)
        found = larger(found, accesses[i].conflicts(tried.swizzle, services[i], enough, sample));
      return found;
    };
    // Most layouts fail at the first group of one of the distributions.
    const auto frees = [&](const xor_swizzle& swizzle) {
      tried.swizzle = swizzle;
      if (const int found = conflicts(fewest, 1) < fewest ? conflicts(fewest, INT64_MAX) : fewest; found < fewest) {
        fewest = found;
        best = tried;
      }
      return fewest == 0;
    };
    // With more conflicts than any swizzle can remove, the one with the most bits still leaves the fewest.
    const int bits = smaller(bit_width(conflicts(max_lanes, 1)), bit_width(bank_service::together(widest()) - 1));
    return frees({}) || (may_swizzle && any_swizzle(widest(), shape.known_product() - 1, larger(bits, 1), frees));
  }
};

struct shared_tile_rule : gives_row_layout {
  static constexpr const char* name = "shared_tile";
  static constexpr kinds then_takes = kind::distribution;

  template <class Number, class... Tables>
  static constexpr void apply(rule_context<Number>& context, short_list<Number>& out, const shape_ref& shape,
                              const input_number& element_bits, const Tables&... tables) noexcept {
    const access_width most = widest_access(context, element_bits);
    if (!accept(context, shape)) return;
    const std::int64_t row = shape.extents[shape.rank - 1];
    layout_search<sizeof...(Tables)> search{shape, {&tables...}, {}, {row, row}, 0};
    mode_list<Number> row_major{context};
    search.best.push(row_major, shape);
    for (std::size_t i = 0; i != sizeof...(Tables) && !context.failed(); ++i) {
      const tile_accesses<Number> accesses{row_major, *search.tables[i], most};
      search.widths[i] = accesses.width();
      search.fewest = larger(search.fewest, accesses.conflicts({}, bank_service{accesses.width()}));
    }
    if (context.failed()) return;
    const bool is_free = search.fewest == 0 || search.try_swizzles() || search.try_padding();
    search.best.give(out, shape);
    if (is_free) return;
    context.fail(errc::no_match) << "found no layout that is free of bank conflicts; the best, " << shown(out)
                                 << ", leaves " << search.fewest
                                 << (search.fewest == 1 ? " extra pass" : " extra passes");
  }
};
}  // namespace detail

/// A mapping of `shape` under which no distribution has a bank conflict, and each keeps the vector that it has in a
/// row-major tile. It prefers no swizzle, then a swizzle, then padding.
template <class T, detail::any_operand S, detail::any_operand First, detail::any_operand... Rest>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto shared_tile(DIMLIT_DETAIL_IN(S) shape, DIMLIT_DETAIL_IN(First) first,
                                                              DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::run<detail::shared_tile_rule>({}, shape, detail::element_bits_of<T>{}, first, rest...);
}

/// `shared_tile`, returning its error in place of raising it.
template <class T, detail::any_operand S, detail::any_operand First, detail::any_operand... Rest>
constexpr auto try_shared_tile(DIMLIT_DETAIL_IN(S) shape, DIMLIT_DETAIL_IN(First) first,
                               DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::try_run<detail::shared_tile_rule>(shape, detail::element_bits_of<T>{}, first, rest...);
}
}  // namespace dimlit
