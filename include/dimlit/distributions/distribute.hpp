#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/distributions/basic_distribution.hpp>

namespace dimlit {
namespace detail {
struct distribute_rule : gives_distribution {
  static constexpr const char* name = "distribute";
  static constexpr kinds takes = kind::typed_shape;
  static constexpr kinds then_takes = kind::typed_mapping;

  template <class Context>
  static constexpr factor_table apply(Context& context, const shape_ref& tile, const mapping_ref& access) noexcept {
    factor_builder out{context};
    if (!accept(context, tile, access)) return out.made;
    for (std::size_t axis = 0; axis != tile.rank; ++axis) out.add_dimension(tile.extents[axis], tile.name(axis));
    for (const mode* first = access.modes; first != access.modes + access.mode_count && !context.failed();) {
      const mode* last = first;
      while (!last->is_last) ++last;
      const name_ref given = access.name(first->axis);
      out.open_holder(given                       ? given
                      : first->axis == the_thread ? to_name("thread", 6)
                      : access.rank == 2          ? to_name("V", 1)
                                                  : given);
      for (const mode* after = last + 1; after != first; --after) {
        if (after[-1].extent != 1 && !add_mode(out, tile, after[-1])) refuse_modes(context, tile, access);
      }
      first = last + 1;
    }
    if (!context.failed() && !covers_once(out.made)) refuse_modes(context, tile, access);
    return out.made;
  }

 private:
  static constexpr bool accept(auto& context, const shape_ref& tile, const mapping_ref& access) noexcept {
    bool is_static = access.origin == 0 && !access.swizzle.is_on() && access.rank != 0;
    for (const mode* next = access.modes; next != access.modes + access.mode_count; ++next) {
      is_static = is_static && next->extent > 0 && next->stride >= 0 && !next->is_padded;
    }
    if (!is_static)
      context.fail(errc::invalid_argument)
          << with_modes{access}
          << " must be static, with threads, and with no swizzle, origin, padding or negative stride";
    return require_tile(context, tile);
  }

  static constexpr void refuse_modes(auto& context, const shape_ref& tile, const mapping_ref& access) noexcept {
    context.fail(errc::not_divisible) << "the modes of " << with_modes{access} << " do not cut " << tile
                                      << " into factors, with each element once among a thread's values";
  }

  /// A mode of flat indices is a factor of each dimension that it reaches into.
  static constexpr bool add_mode(auto& out, const shape_ref& tile, const mode& given) noexcept {
    if (given.stride == 0) {
      out.add_factor(to_name("copy", 4), given.extent, copies, 1);
      return given.axis == the_thread;
    }
    std::int64_t top = saturating_multiply(given.stride, given.extent);
    std::int64_t unit = tile.known_product();
    if (top > unit) return false;
    for (std::size_t left = tile.rank; left != 0 && top != given.stride; --left) {
      unit /= tile.extents[left - 1];
      const std::int64_t bottom = larger(unit, given.stride);
      if (top <= bottom) continue;
      if (top % bottom != 0 || bottom % unit != 0) return false;
      out.add_factor(tile.name(left - 1), top / bottom, left - 1, bottom / unit);
      top = bottom;
    }
    return true;
  }

  static constexpr bool covers_once(const factor_table& table) noexcept {
    std::size_t places[max_factors]{};
    for (std::size_t axis = 0; axis != table.tile.rank; ++axis) {
      std::int64_t covered = 1;
      for (std::size_t left = table.sort_along(axis, places); left != 0; --left) {
        if (table.factors[places[left - 1]].step != covered) return false;
        covered *= table.factors[places[left - 1]].extent;
      }
      if (covered != table.tile.extents[axis]) return false;
    }
    return true;
  }
};
}  // namespace detail

/// The distribution of a static tile that a thread-value layout describes. Its first dimension is the threads.
template <detail::any_operand Tile, detail::any_operand Access>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto distribute(DIMLIT_DETAIL_IN(Tile) tile,
                                                             DIMLIT_DETAIL_IN(Access) access) noexcept {
  return detail::run<detail::distribute_rule>({}, tile, access);
}
}  // namespace dimlit
