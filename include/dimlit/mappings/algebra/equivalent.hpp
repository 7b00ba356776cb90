#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/algebra/flatten.hpp>

namespace dimlit {
namespace detail {
/// The most offsets that `equivalent` compares one by one.
inline constexpr std::int64_t max_compared = 1 << 20;

struct equivalent_rule : gives_answer<bool> {
  static constexpr const char* name = "equivalent";

  template <class Number>
  static constexpr bool apply(rule_context<Number>& context, const mapping_ref& left,
                              const mapping_ref& right) noexcept {
    const short_list<Number> a{context, left};
    const short_list<Number> b{context, right};
    const std::int64_t size = size_of_axes(a, 0, a.rank).value();
    if (context.failed() || size != size_of_axes(b, 0, b.rank).value()) return false;
    // Coalesced modes are unique, unless a padded dimension has ended them early.
    if (a.swizzle == b.swizzle && a.origin.value() == b.origin.value()) {
      short_list<Number> runs_of_a{context};
      short_list<Number> runs_of_b{context};
      for (std::size_t i = 0, j = 0;;) {
        i = push_coalesced(runs_of_a, a, i, a.rank);
        j = push_coalesced(runs_of_b, b, j, b.rank);
        const std::size_t run = runs_of_a.rank - 1;
        if (runs_of_a.axes[run].size.value() != runs_of_b.axes[run].size.value()) break;
        if (!same_modes(runs_of_a, runs_of_b)) return false;
        if (i == a.rank) return true;
      }
    }
    for (std::int64_t index = 0; index != smaller(size, max_compared); ++index) {
      if (known_flat(a, index) != known_flat(b, index)) return false;
    }
    if (size > max_compared) {
      context.fail(errc::limit_exceeded) << shown(a) << " and " << shown(b)
                                         << " must be compared offset by offset; the limit is " << max_compared;
    }
    return true;
  }

 private:
  template <class Number>
  static constexpr bool same_modes(const short_list<Number>& a, const short_list<Number>& b) noexcept {
    bool same = a.count == b.count;
    for (std::size_t place = 0; same && place != a.count; ++place) {
      same = a.modes[place].extent.value() == b.modes[place].extent.value() &&
             a.modes[place].stride.value() == b.modes[place].stride.value();
    }
    return same;
  }
};
}  // namespace detail

/// Whether two mappings have the same size and the same `flat` offsets.
template <detail::any_operand A, detail::any_operand B>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto equivalent(DIMLIT_DETAIL_IN(A) a, DIMLIT_DETAIL_IN(B) b) {
  return detail::run<detail::equivalent_rule>({}, a, b);
}

/// `equivalent`, returning its error in place of raising it.
template <detail::any_operand A, detail::any_operand B>
constexpr auto try_equivalent(DIMLIT_DETAIL_IN(A) a, DIMLIT_DETAIL_IN(B) b) {
  return detail::try_run<detail::equivalent_rule>(a, b);
}
}  // namespace dimlit
