#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/algebra/bank_conflicts.hpp>
#include <dimlit/mappings/algebra/compose.hpp>

namespace dimlit {
namespace detail {
struct conflict_free_rule : gives_any_mapping {
  static constexpr const char* name = "conflict_free";

  template <class Number, class... Accesses>
  static constexpr void apply(rule_context<Number>& context, short_list<Number>& out, const mapping_ref& mapping,
                              const input_number& element_bytes, const input_number& vector,
                              const Accesses&... accesses) noexcept {
    const short_list<Number> tile{context, mapping};
    const access_width width = read_width(context, element_bytes, vector);
    require_linear(tile, "it cannot take another swizzle");
    if (!require_known(tile)) return;
    short_list<Number> reads[] = {(static_cast<void>(accesses), short_list<Number>{context})...};
    short_list<Number>* next = reads;
    in_order{(read_through(*next++, tile, short_list<Number>{context, accesses}), 0)...};
    for (const short_list<Number>& read : reads) {
      if (context.failed() || !has_whole_vectors(read, width)) return;
    }

    const bank_service service{width};
    const auto conflicts = [&](const xor_swizzle& swizzle, int enough, std::int64_t sample) {
      int most = 0;
      for (const short_list<Number>& read : reads) {
        if (most < enough) most = larger(most, count_conflicts(read, swizzle, service, enough, sample));
      }
      return most;
    };
    xor_swizzle best{};
    int fewest = conflicts(best, max_lanes, INT64_MAX);
    const std::int64_t highest = reach_of(tile, tile.is_empty(), 1).value();
    const int least_bits = bit_width(fewest);
    // Most swizzles fail within the first few groups of one of the accesses.
    const auto frees = [&](const xor_swizzle& tried) {
      return conflicts(best = tried, 1, 1) == 0 && conflicts(tried, 1, few_groups) == 0 &&
             conflicts(tried, 1, INT64_MAX) == 0;
    };
    if (fewest == 0 || any_swizzle(width, highest, least_bits, frees)) return push_swizzled(out, tile, best);

    // Counting all the conflicts of each swizzle would take a compiler too long, for what only words the failure.
    best = {};
    static_cast<void>(any_swizzle(width, highest, least_bits, [&](const xor_swizzle& tried) {
      if (fewest == 1) return true;
      if (const int found = larger(conflicts(tried, fewest, few_groups), 1); found < fewest) {
        fewest = found;
        best = tried;
      }
      return false;
    }));
    bool is_sampled = false;
    for (const short_list<Number>& read : reads) {
      is_sampled = is_sampled || size_of_axes(read, 0, read.rank).value() > few_groups * bank_service::together(width);
    }
    const auto sentence = context.fail(errc::no_match) << "no swizzle frees " << shown(tile) << " of bank conflicts; ";
    if (best.is_on()) sentence << "the best, swizzle<" << best.bits << ", " << best.base << ", " << best.shift << ">,";
    if (!best.is_on()) sentence << "the best, none,";
    sentence << (best.is_on() && is_sampled ? " leaves at least " : " leaves ") << fewest
             << (fewest == 1 ? " extra pass" : " extra passes");
  }

 private:
  static constexpr std::int64_t few_groups = 16;

  template <class Number>
  static constexpr void read_through(short_list<Number>& out, const short_list<Number>& tile,
                                     const short_list<Number>& access) noexcept {
    require_linear(access, "it cannot be an access");
    if (is_countable(access)) push_composed<Number>(out, {tile, 0, tile.rank}, {access, 0, access.rank});
  }
};
}  // namespace detail

/// `tile` under the swizzle with the fewest bits that frees every access of bank conflicts and keeps vectors whole. An
/// access maps a thread and its accesses to the tile's flat index.
template <std::int64_t ElementBytes, std::int64_t Vector = 1, detail::any_operand Tile, detail::any_operand First,
          detail::any_operand... Rest>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto conflict_free(DIMLIT_DETAIL_IN(Tile) tile,
                                                                DIMLIT_DETAIL_IN(First) first,
                                                                DIMLIT_DETAIL_IN(Rest)... rest) {
  using rule = detail::conflict_free_rule;
  using bytes = detail::fixed_number<ElementBytes>;
  using width = detail::fixed_number<Vector>;
  return detail::run<rule>({}, tile, bytes{}, width{}, first, rest...);
}

/// `conflict_free`, returning its error in place of raising it.
template <std::int64_t ElementBytes, std::int64_t Vector = 1, detail::any_operand Tile, detail::any_operand First,
          detail::any_operand... Rest>
constexpr auto try_conflict_free(DIMLIT_DETAIL_IN(Tile) tile, DIMLIT_DETAIL_IN(First) first,
                                 DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::try_run<detail::conflict_free_rule>(tile, detail::fixed_number<ElementBytes>{},
                                                     detail::fixed_number<Vector>{}, first, rest...);
}
}  // namespace dimlit
