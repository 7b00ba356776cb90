#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/distributions/nvidia/addressed.hpp>
#include <dimlit/distributions/nvidia/swizzled_tile.hpp>

// `wgmma` reads an operand as patterns of 8 rows, each as wide as the swizzle or else 16 bytes. Its rows run along the
// contiguous dimension. A descriptor gives the first address, and the distance between patterns along each dimension.
namespace dimlit {
namespace detail {
inline constexpr std::int64_t shared_address_space = 1 << 18;

/// The dimensions of an operand.
struct operand_axes {
  std::size_t k = 1;  ///< What the product sums over.
  std::size_t contiguous = 1;

  template <class Number>
  constexpr explicit operand_axes(const short_list<Number>& modes) noexcept {
    const shape_ref& shape = *modes.names;
    if (shape.rank != 2) {
      modes.context.fail(errc::rank_mismatch)
          << shape << " has " << counted{shape.rank, "dimension"} << ", but an operand has 2";
    }
    for (const mode_of<Number>& next : modes) {
      if (!next.extent.known() || !next.stride.known()) refuse_unknown(modes);
    }
    if (shape.unknowns_among(shape.rank) != 0) refuse_unknown(modes);
    if (modes.context.failed()) return;
    if (shape.find(to_name("K", 1)) == 0) k = 0;
    const auto is_contiguous = [&](std::size_t axis) {
      return modes.axes[axis].size.value() > 1 && known_offset(modes, axis, axis + 1, 1) == 1;
    };
    contiguous = is_contiguous(k) ? k : 1 - k;
    if (is_contiguous(contiguous)) return;
    modes.context.fail(errc::needs_copy) << "neither dimension of " << shown(modes) << " is contiguous";
  }
};

struct descriptor_fields {
  std::uint64_t layout;  ///< All but the address.
  std::int64_t start;    ///< In units of 16 bytes.
};

/// For a view, the address is known to be of shared memory, and the instruction must exist.
template <bool IsView>
struct wgmma_descriptor_rule : gives_nothing {
  static constexpr const char* name = "wgmma_descriptor";
  static constexpr kinds takes = IsView ? kind::view : kind::mapping;
  static constexpr needs numbers = needs::some_numbers;
  using extra = descriptor_fields;

  template <class First, class... Rest>
  using index_type = typename First::index_type;
  template <class... Arguments>
  using untyped = std::uint64_t;

  template <class Rule, class Number>
  static constexpr extra evaluate(rule_context<Number>& context, const mapping_ref& mapping,
                                  const input_number& element_bits, const input_number& address) {
    if (!require_element_bytes(context, element_bits.given.value, 4)) return {};
    const short_list<Number> modes{context, mapping};
    const operand<Number> read{modes, operand_axes{modes}, element_bits.given.value / 8,
                               swizzled_row_bytes(context, mapping, element_bits.given.value)};
    if (context.failed() || !read.has_sizes()) return {};
    const std::uint64_t layout = read.layout();
    if (context.failed()) return {};
    const Number start = read.start(address);
    return {layout, context.failed() ? 0 : context.output(start)};
  }

  template <class Plan>
  DIMLIT_DETAIL_INLINE static constexpr std::uint64_t make(const std::int64_t* outputs,
                                                           const auto&... /*arguments*/) noexcept {
    constexpr descriptor_fields found = Plan::value.extra;
    return joined({found.layout, found.start == dynamic ? outputs[0] : found.start});
  }

  template <class Plan>
  static constexpr std::uint64_t make_constant(const void* /*first*/) noexcept {
    return value_of<joined(Plan::value.extra)>;
  }

  template <class Made>
  static constexpr Made from_values(const shape_ref& /*none*/, const extra& found,
                                    const auto&... /*arguments*/) noexcept {
    return joined(found);
  }

 private:
  /// In halves, so that a GPU adds only the lower ones.
  DIMLIT_DETAIL_INLINE static constexpr std::uint64_t joined(descriptor_fields parts) noexcept {
    const std::uint32_t lower = static_cast<std::uint32_t>(parts.layout) + static_cast<std::uint32_t>(parts.start);
    return parts.layout >> 32 << 32 | lower;
  }

  template <class Number>
  struct operand {
    const short_list<Number>& modes;
    operand_axes axes;
    std::int64_t element_bytes;
    std::int64_t row_bytes;

    [[nodiscard]] constexpr std::int64_t extent(std::size_t axis) const noexcept {
      return modes.axes[axis].size.value();
    }
    [[nodiscard]] constexpr std::int64_t row() const noexcept { return row_bytes / element_bytes; }

    /// What an address, or the distance between two patterns, must be a multiple of.
    [[nodiscard]] constexpr std::int64_t period_bytes() const noexcept {
      return modes.swizzle.is_on() ? pattern_rows * row_bytes : row_bytes;
    }

    [[nodiscard]] constexpr bool has_sizes() const noexcept {
      rule_context<Number>& context = modes.context;
      if (extent(axes.k) != 32 / element_bytes) {
        context.fail(errc::extent_mismatch)
            << "an instruction sums over " << 32 / element_bytes << " of these elements, and not over "
            << context.at(*modes.names, axes.k) << "; that is the dimension named K, or else the second";
      }
      if (const std::int64_t other = extent(1 - axes.k); other == 0 || other > 256 || other % 8 != 0)
        context.fail(errc::not_divisible)
            << context.at(*modes.names, 1 - axes.k) << " must be a multiple of 8 up to 256";
      if (IsView && axes.contiguous != axes.k && element_bytes != 2) {
        context.fail(errc::needs_copy) << "wgmma transposes only elements of 16 bits, so "
                                       << context.at(*modes.names, axes.k) << " must be contiguous";
      }
      return !context.failed();
    }

    /// The field for the distance between a dimension's patterns, in each of which `count` indices lie `step` apart.
    [[nodiscard]] constexpr std::uint64_t distance(std::size_t axis, std::int64_t count,
                                                   std::int64_t step) const noexcept {
      short_list<Number> along{modes.context};
      push_coalesced(along, modes, axis, axis + 1);
      const bool is_cut = along.count == 2 && along.modes[0].extent.is(count);
      const std::int64_t apart = is_cut ? along.modes[1].stride.value() : extent(axis) > count ? count * step : 0;
      const auto fail = [&] {
        return modes.context.fail(errc::needs_copy)
               << "no descriptor gives " << shown(modes) << ", since axis " << axis;
      };
      if ((along.count != 1 && !is_cut) || !along.modes[0].stride.is(step)) {
        fail() << " must have a stride of " << step << " within evenly spaced runs of " << count;
      } else if (apart < 0 || apart >= shared_address_space / element_bytes ||
                 apart * element_bytes % period_bytes() != 0) {
        fail() << " has runs of " << count << " that lie " << apart << " apart, which is no multiple of "
               << period_bytes() / element_bytes << " from 0 to 256 KB";
      }
      return modes.context.failed() ? 0 : static_cast<std::uint64_t>(apart * element_bytes / 16);
    }

    [[nodiscard]] constexpr std::uint64_t layout() const noexcept {
      const std::uint64_t along_rows = distance(axes.contiguous, row(), 1);
      const std::uint64_t down_rows = distance(1 - axes.contiguous, pattern_rows, row());
      std::uint64_t leading = along_rows;
      std::uint64_t stride = down_rows;
      if (modes.swizzle.is_on() && axes.contiguous == axes.k) leading = 1;  // It is not used.
      if (!modes.swizzle.is_on() && axes.contiguous != axes.k) leading = std::exchange(stride, leading);
      const auto swizzle = static_cast<std::uint64_t>((4 - modes.swizzle.bits) % 4);
      return leading << 16 | stride << 32 | swizzle << 62;
    }

    [[nodiscard]] constexpr Number start(const input_number& given) const noexcept {
      rule_context<Number>& context = modes.context;
      const std::int64_t vector = 16 / element_bytes;
      Number address = context.input(given.given.saturated(), given.node);
      if (!context.is_index(address, shared_address_space)) {
        context.fail(errc::out_of_bounds) << "the address " << given << " is not within 256 KB of shared memory";
      } else if (!context.divides(address, period_bytes())) {
        context.fail(errc::not_divisible) << "the address " << address << " is not a multiple of " << period_bytes()
                                          << " bytes, as " << shown(modes) << " needs";
      }
      Number origin = modes.origin;
      Number room = larger<std::int64_t>(row() - extent(axes.contiguous), 0);
      if (!context.at_least(origin, 0) || !context.divides(origin, vector) ||
          !context.at_least(room, context.remainder(origin, period_bytes() / element_bytes))) {
        context.fail(errc::not_divisible) << shown(modes) << " must start on 16 bytes in the first of " << pattern_rows
                                          << " rows, and keep within that row or start it";
      }
      if (context.failed()) return 0;
      if constexpr (!IsView) {
        Number last = (shared_address_space - 1) / element_bytes - reach_of<Number>(modes, 0, 1).value();
        if (!context.at_least(last, origin) ||
            !context.at_least(last, context.add_within(origin, context.divide_down(address, element_bytes), INT32_MAX)))
          context.fail(errc::out_of_bounds) << shown(modes) << " at the address " << address << " ends past 256 KB";
      }
      if (context.failed()) return 0;
      return context.add_within(context.divide_down(address, 16), context.divide_down(origin, vector), INT32_MAX);
    }
  };
};

/// nvcc seldom sees that shared memory is aligned, and a check that may print makes ptxas run each `wgmma` only after
/// the last has ended. So in a kernel, what only run time knows is a precondition, as an index is.
template <class Rule>
using assumed_on_device = type_if<is_device_pass, assumed<Rule>, Rule>;

struct operand_transposes_rule : gives_answer<bool> {
  static constexpr const char* name = "transposes";

  template <class Number>
  static constexpr bool apply(rule_context<Number>& context, const mapping_ref& mapping) noexcept {
    const operand_axes axes{short_list<Number>{context, mapping}};
    return axes.contiguous != axes.k;
  }
};

/// The bits of a view's address that a descriptor holds.
template <class View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr int shared_address_of([[maybe_unused]] const View& v) noexcept {
  if constexpr (addressed<View>) {
    return static_cast<int>(static_cast<std::uint32_t>(DIMLIT_DETAIL_SHARED_ADDRESS(v.data())) % shared_address_space);
  } else {
    return 0;
  }
}
}  // namespace detail

namespace nvidia {
/// The 64 bits by which `wgmma` finds one instruction's operand, whose offset 0 is at this address of shared memory.
/// The product sums over the dimension named `K`, or else the second. A kernel checks a run-time address or origin only
/// under `DIMLIT_CHECK_BOUNDS`.
template <class T, detail::any_operand Mapping, detail::integer_like Address>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto wgmma_descriptor(DIMLIT_DETAIL_IN(Mapping) m, Address address) {
  using rule = detail::assumed_on_device<detail::wgmma_descriptor_rule<false>>;
  return detail::run<rule>({}, m, detail::element_bits_of<T>{}, address);
}

/// `wgmma_descriptor`, returning its error in place of raising it.
template <class T, detail::any_operand Mapping, detail::integer_like Address>
constexpr auto try_wgmma_descriptor(DIMLIT_DETAIL_IN(Mapping) m, Address address) {
  return detail::try_run<detail::wgmma_descriptor_rule<false>>(m, detail::element_bits_of<T>{}, address);
}

/// The same for a view of shared memory. On a host, the address is the pointer's lowest 18 bits.
template <detail::any_operand View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto wgmma_descriptor(const View& v) {
  using rule = detail::assumed_on_device<detail::wgmma_descriptor_rule<true>>;
  return detail::run<rule>({}, detail::operand(v), detail::addressed_bits<View>{}, detail::shared_address_of(v));
}

/// `wgmma_descriptor`, returning its error in place of raising it.
template <detail::any_operand View>
constexpr auto try_wgmma_descriptor(const View& v) {
  using rule = detail::wgmma_descriptor_rule<true>;
  return detail::try_run<rule>(detail::operand(v), detail::addressed_bits<View>{}, detail::shared_address_of(v));
}

/// Whether `wgmma` must be told to transpose an operand that has this mapping, since its `K` is not contiguous.
template <detail::any_operand Mapping>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto transposes(DIMLIT_DETAIL_IN(Mapping) m) {
  return detail::run<detail::operand_transposes_rule>({}, m);
}
}  // namespace nvidia
}  // namespace dimlit
