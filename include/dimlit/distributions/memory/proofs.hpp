#pragma once
#include <dimlit/distributions/memory/accesses.hpp>

namespace dimlit {
namespace detail {
/// The base of a rule that asks what some distributions do in a mapping.
template <class Answer>
struct asks_accesses : gives_answer<Answer> {
  static constexpr kinds then_takes = kind::distribution;
};

struct tile_conflicts_rule : asks_accesses<int> {
  static constexpr const char* name = "bank_conflicts";

  template <class Number>
  static constexpr int apply(rule_context<Number>& context, const mapping_ref& mapping, const factor_table& table,
                             const input_number& element_bits, const auto&... banks) noexcept {
    const tile_accesses<Number> accesses{{context, mapping}, table, widest_access(context, element_bits)};
    return accesses.conflicts(mapping.swizzle, service_of(context, accesses.width(), banks...));
  }
};

struct sectors_rule : asks_accesses<int> {
  static constexpr const char* name = "sectors";

  template <class Number>
  static constexpr int apply(rule_context<Number>& context, const mapping_ref& mapping, const factor_table& table,
                             const input_number& element_bits) noexcept {
    return tile_accesses<Number>{{context, mapping}, table, widest_access(context, element_bits)}.sectors();
  }
};
}  // namespace detail

/// The most extra passes that NVIDIA's shared memory needs, when the threads of `d` access their shares of `m`.
template <class T, detail::any_operand Mapping, detail::any_operand Distribution>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto bank_conflicts(DIMLIT_DETAIL_IN(Mapping) m,
                                                                 DIMLIT_DETAIL_IN(Distribution) d) {
  return detail::run<detail::tile_conflicts_rule>({}, m, d, detail::element_bits_of<T>{});
}

/// `bank_conflicts`, returning its error in place of raising it.
template <class T, detail::any_operand Mapping, detail::any_operand Distribution>
constexpr auto try_bank_conflicts(DIMLIT_DETAIL_IN(Mapping) m, DIMLIT_DETAIL_IN(Distribution) d) {
  return detail::try_run<detail::tile_conflicts_rule>(m, d, detail::element_bits_of<T>{});
}

/// The same for other banks than NVIDIA's.
template <class T, detail::any_operand Mapping, detail::any_operand Distribution>
[[nodiscard]] constexpr auto bank_conflicts(DIMLIT_DETAIL_IN(Mapping) m, DIMLIT_DETAIL_IN(Distribution) d,
                                            memory_banks banks) {
  return detail::run<detail::tile_conflicts_rule>({}, m, d, detail::element_bits_of<T>{}, banks);
}

/// `bank_conflicts`, returning its error in place of raising it.
template <class T, detail::any_operand Mapping, detail::any_operand Distribution>
constexpr auto try_bank_conflicts(DIMLIT_DETAIL_IN(Mapping) m, DIMLIT_DETAIL_IN(Distribution) d, memory_banks banks) {
  return detail::try_run<detail::tile_conflicts_rule>(m, d, detail::element_bits_of<T>{}, banks);
}

/// The most sectors of 32 bytes that one access of a warp touches, if offset 0 starts one.
template <class T, detail::any_operand Mapping, detail::any_operand Distribution>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto sectors(DIMLIT_DETAIL_IN(Mapping) m,
                                                          DIMLIT_DETAIL_IN(Distribution) d) {
  return detail::run<detail::sectors_rule>({}, m, d, detail::element_bits_of<T>{});
}

/// `sectors`, returning its error in place of raising it.
template <class T, detail::any_operand Mapping, detail::any_operand Distribution>
constexpr auto try_sectors(DIMLIT_DETAIL_IN(Mapping) m, DIMLIT_DETAIL_IN(Distribution) d) {
  return detail::try_run<detail::sectors_rule>(m, d, detail::element_bits_of<T>{});
}
}  // namespace dimlit
