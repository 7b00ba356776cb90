#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/algebra/passes.hpp>

namespace dimlit {
namespace detail {
inline constexpr std::int64_t max_accesses = 1 << 22;

/// Whether conflicts can be counted, and nothing has failed.
template <class Number>
[[nodiscard]] constexpr bool is_countable(const short_list<Number>& access) noexcept {
  if (!require_known(access)) return false;
  if (size_of_axes(access, 0, access.rank).value() > max_accesses) {
    access.context.fail(errc::limit_exceeded)
        << shown(access) << " has too many accesses; the limit is " << max_accesses;
  }
  return !access.context.failed();
}

/// The offset of a vector of `run` elements that is not aligned, or that the swizzle splits; or else `dynamic`.
template <class Number>
[[nodiscard]] constexpr std::int64_t broken_vector(const short_list<Number>& access, std::int64_t run) noexcept {
  bool is_sure = access.origin.value() % run == 0 && (!access.swizzle.is_on() || run >> access.swizzle.base <= 1);
  for (const mode_of<Number>& next : access) is_sure = is_sure && (next.extent.is(1) || next.stride.value() % run == 0);
  const std::int64_t count = is_sure ? 0 : size_of_axes(access, 0, access.rank).value();
  for (std::int64_t index = 0; index != count; ++index) {
    const std::int64_t plain = access.origin.value() + known_offset(access, 0, access.rank, index);
    const std::int64_t first = access.swizzle(plain);
    bool is_whole = first % run == 0 && plain <= INT64_MAX - run;
    for (std::int64_t i = 1; is_whole && i != run; ++i) is_whole = access.swizzle(plain + i) == first + i;
    if (!is_whole) return first;
  }
  return dynamic;
}

/// Whether each vector is aligned, and whole under the swizzle, as a load needs.
template <class Number>
[[nodiscard]] constexpr bool has_whole_vectors(const short_list<Number>& access, access_width width) noexcept {
  const std::int64_t first = broken_vector(access, width.run());
  if (first == dynamic) return true;
  access.context.fail(errc::invalid_argument)
      << "the vector of " << width.run() << " at offset " << first << " of " << shown(access)
      << (first % width.run() != 0 ? " is not aligned" : " is split by the swizzle")
      << ", so it cannot be loaded at once";
  return false;
}

struct bank_conflicts_rule : gives_answer<int> {
  static constexpr const char* name = "bank_conflicts";

  template <class Number>
  static constexpr int apply(rule_context<Number>& context, const mapping_ref& mapping,
                             const input_number& element_bytes, const input_number& vector,
                             const auto&... banks) noexcept {
    const short_list<Number> access{context, mapping};
    const bank_service service = service_of(context, read_width(context, element_bytes, vector), banks...);
    if (!is_countable(access) || !has_whole_vectors(access, service.width)) return 0;
    return count_conflicts(access, access.swizzle, service);
  }
};
}  // namespace detail

/// The most extra passes that NVIDIA's shared memory needs to serve a group of threads. The first dimension of `access`
/// is the thread, and the others count its accesses, each of `vector` elements.
template <detail::any_operand Mapping, detail::integer_like Bytes,
          detail::integer_like Vector = detail::fixed_number<1>>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto bank_conflicts(DIMLIT_DETAIL_IN(Mapping) access, Bytes element_bytes,
                                                                 Vector vector = {}) {
  return detail::run<detail::bank_conflicts_rule>({}, access, element_bytes, vector);
}

/// `bank_conflicts`, returning its error in place of raising it.
template <detail::any_operand Mapping, detail::integer_like Bytes,
          detail::integer_like Vector = detail::fixed_number<1>>
constexpr auto try_bank_conflicts(DIMLIT_DETAIL_IN(Mapping) access, Bytes element_bytes, Vector vector = {}) {
  return detail::try_run<detail::bank_conflicts_rule>(access, element_bytes, vector);
}

/// The same for other banks than NVIDIA's.
template <detail::any_operand Mapping, detail::integer_like Bytes, detail::integer_like Vector>
[[nodiscard]] constexpr auto bank_conflicts(DIMLIT_DETAIL_IN(Mapping) access, Bytes element_bytes, Vector vector,
                                            memory_banks banks) {
  return detail::run<detail::bank_conflicts_rule>({}, access, element_bytes, vector, banks);
}

/// `bank_conflicts`, returning its error in place of raising it.
template <detail::any_operand Mapping, detail::integer_like Bytes, detail::integer_like Vector>
constexpr auto try_bank_conflicts(DIMLIT_DETAIL_IN(Mapping) access, Bytes element_bytes, Vector vector,
                                  memory_banks banks) {
  return detail::try_run<detail::bank_conflicts_rule>(access, element_bytes, vector, banks);
}
}  // namespace dimlit
