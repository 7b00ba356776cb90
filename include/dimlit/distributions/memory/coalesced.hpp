#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/distributions/memory/accesses.hpp>

// 128 threads, and (M=128, K=64) of halves: `M=16, K=(vector=8 V=8) -> thread=(M vector), V`.
namespace dimlit {
namespace detail {
struct coalesced_rule : gives_distribution {
  static constexpr const char* name = "coalesced";
  static constexpr kinds takes = kind::typed_shape;

  static constexpr factor_table apply(auto& context, const shape_ref& shape, const input_number& element_bits,
                                      const input_number& given_threads) noexcept {
    const std::int64_t threads = at_least(context, "the number of threads", context.value(given_threads), 1).value();
    std::int64_t vector = widest_access(context, element_bits).vector;
    factor_builder out{context};
    if (!require_tile(context, shape)) return out.made;
    const std::size_t last = shape.rank - 1;
    std::int64_t along[max_rank]{};
    for (vector = power_of_two_in(shape.extents[last], vector); !spread(shape, threads, vector, along); vector /= 2) {
      if (vector != 1) continue;
      context.fail(errc::not_divisible) << "the " << shape.known_product() << " elements of " << shape
                                        << " cannot be shared evenly among " << threads << " threads";
      return out.made;
    }
    for (std::size_t axis = 0; axis != shape.rank; ++axis)
      out.add_dimension(along[axis] * (axis == last ? vector : 1), shape.name(axis));
    out.open_holder(to_name("thread", 6));
    for (std::size_t axis = 0; axis != last; ++axis) out.add_factor(shape.name(axis), along[axis], axis, 1);
    out.add_factor(to_name("vector", 6), along[last], last, vector);
    out.open_holder(to_name("V", 1));
    out.add_factor(to_name("V", 1), vector, last, 1);
    return out.made;
  }

 private:
  /// Puts as many threads along each dimension as divide it, from the last. False if some are left over.
  static constexpr bool spread(const shape_ref& shape, std::int64_t threads, std::int64_t vector,
                               std::int64_t* along) noexcept {
    for (std::size_t left = shape.rank; left != 0; --left) {
      along[left - 1] = greatest_common_divisor(shape.extents[left - 1] / (left == shape.rank ? vector : 1), threads);
      threads /= along[left - 1];
    }
    return threads == 1;
  }
};
}  // namespace detail

/// The distribution in which consecutive threads have consecutive vectors of a row-major tile. The vector is the
/// widest, up to 16 bytes, for which the threads cover the shape evenly.
template <class T, std::int64_t Threads, detail::any_operand S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto coalesced(DIMLIT_DETAIL_IN(S) shape) noexcept {
  return detail::run<detail::coalesced_rule>({}, shape, detail::element_bits_of<T>{}, detail::fixed_number<Threads>{});
}
}  // namespace dimlit
