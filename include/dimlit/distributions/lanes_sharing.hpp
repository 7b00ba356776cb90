#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/distributions/basic_distribution.hpp>
#include <dimlit/support/arithmetic.hpp>

namespace dimlit {
namespace detail {
inline constexpr std::int64_t warp_size = 32;

/// The base of a rule that asks a question of distributions.
template <class Answer>
struct asks_distribution : gives_answer<Answer> {
  static constexpr kinds takes = kind::distribution;
  static constexpr kinds then_takes = takes;
};

struct lanes_sharing_rule : asks_distribution<unsigned> {
  static constexpr const char* name = "lanes_sharing";

  static constexpr unsigned apply(auto& context, const factor_table& table, text_ref names) noexcept {
    axis_set kept;
    context.for_each_name(names,
                          [&](const name_ref& name) { kept.insert(context.find(table.tile.ref(), name.text())); });
    std::int64_t mask = 0;
    for (std::size_t place = 0; place != table.count(); ++place) {
      const tile_factor& next = table.factors[place];
      if (next.holder != the_thread || next.extent == 1 || kept.contains(next.axis)) continue;
      const auto fail = [&](errc code) {
        return context.fail(code) << "the threads that share their " << names << " differ in "
                                  << table.names.name(place).text() << "=" << next.extent;
      };
      if (next.weight * next.extent > warp_size) fail(errc::invalid_argument) << ", and so are not in one warp";
      if (!is_power_of_two(next.weight * next.extent))
        fail(errc::not_divisible) << ", which is no set of bits of their numbers";
      mask |= (next.extent - 1) * next.weight;
    }
    return static_cast<unsigned>(mask);
  }
};
}  // namespace detail

/// The mask of the bits of a thread's number that leave its indices along these dimensions unchanged. A reduction along
/// the others shuffles over those bits.
template <detail::literal Names, detail::any_operand Distribution>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto lanes_sharing(DIMLIT_DETAIL_IN(Distribution) d) noexcept {
  return detail::run<detail::lanes_sharing_rule>({}, d, detail::constant<Names>{});
}
}  // namespace dimlit
