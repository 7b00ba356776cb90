#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/algebra/swizzle.hpp>

namespace dimlit::detail {
inline constexpr std::int64_t max_shared_elements = 1 << 24;

/// A row-major layout whose last dimension may be cut into blocks, each of which has all the rows of the dimension
/// before it. With a `block` and a `pitch` of 64, (S=2, M=8, K=128) is (S=2, M=8, K=(64, 2)):(1024, 64, (1, 512)).
struct row_layout {
  std::int64_t block;
  std::int64_t pitch;
  xor_swizzle swizzle{};

  template <class Number, std::size_t... Room>
  constexpr void push(mode_list<Number, Room...>& out, const shape_ref& shape) const noexcept {
    const std::size_t last = shape.rank - 1;
    const std::int64_t blocks = block == 0 ? 1 : shape.extents[last] / block;
    for (std::size_t axis = 0; axis != last; ++axis) {
      const std::int64_t rows = shape_ref{shape.extents + axis + 1, {}, {}, last - axis - 1}.known_product();
      out.push_plain(shape.extents[axis], axis + 1 == last ? pitch : pitch * blocks * rows);
    }
    out.push(block, 1);
    if (blocks != 1) out.push(blocks, last == 0 ? pitch : pitch * shape.extents[last - 1]);
    out.close();
    out.names = &shape;
    out.swizzle = swizzle;
  }

  /// Makes it a rule's result.
  template <class Number>
  constexpr void give(short_list<Number>& out, const shape_ref& shape) const noexcept {
    push(out, shape);
    append_dimensions(out, names_from{&shape});
    check_offsets(out);
    if (swizzle.is_on()) check_swizzle(out);
  }
};

/// The base of a rule that lays out a shape in shared memory.
struct gives_row_layout : gives_any_mapping {
  static constexpr kinds takes = kind::typed_shape | kind::dyn_shape;

  /// Whether a shape can have one, and nothing has failed.
  static constexpr bool accept(auto& context, const shape_ref& shape) noexcept {
    if (shape.rank == 0) context.fail(errc::rank_mismatch) << "a tile needs a dimension, but the shape is ()";
    if (shape.unknowns_among(shape.rank) != 0)
      context.fail(errc::unknown_extent) << "a mapping needs every extent, but " << shape << " has a ?";
    if (shape.known_product() > max_shared_elements)
      context.fail(errc::limit_exceeded) << shape << " has too many elements; the limit is " << max_shared_elements;
    return !context.failed();
  }
};
}  // namespace dimlit::detail
