#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/distributions/nvidia/addressed.hpp>
#include <dimlit/distributions/nvidia/swizzled_tile.hpp>

// The copy engine moves a box of a tensor, and packs it in shared memory with its first dimension fastest. A tile that
// is larger than a box, or that lies in blocks, is several boxes one after another.
namespace dimlit::detail {
inline constexpr std::size_t max_tensor_rank = 5;
inline constexpr std::int64_t max_box_extent = 256;
inline constexpr std::int64_t box_alignment = 128;
inline constexpr std::int64_t max_tile_bytes = std::int64_t{228} * 1024;  ///< All of an H100's shared memory.

/// So many indices of a dimension of the tensor, `step` apart, which lie `stride` apart in the tile.
struct tile_digit {
  std::size_t axis = 0;
  std::int64_t step = 1;
  std::int64_t extent = 1;
  std::int64_t stride = 0;
};

struct box_plan {
  std::size_t rank = 0;
  std::size_t axes[max_tensor_rank]{};               ///< The tensor's, in the engine's order.
  std::int64_t box[max_tensor_rank]{1, 1, 1, 1, 1};  ///< This and the next are by the tensor's axes.
  std::int64_t tile[max_tensor_rank]{1, 1, 1, 1, 1};
  std::int64_t swizzle_bytes = 0;
  std::int64_t box_size = 1;
  std::int64_t boxes = 1;
  tile_digit cuts[12];  ///< They count the boxes, the fastest first. Each has at least 2, of at least 128 bytes.
  std::size_t cut_count = 0;

  /// Where a box starts in the tile, along one of the tensor's dimensions.
  [[nodiscard]] constexpr std::int64_t start(std::int64_t nth, std::size_t axis) const noexcept {
    std::int64_t index = 0;
    for (const tile_digit* next = cuts; next != cuts + cut_count; nth /= next++->extent)
      index += next->axis == axis ? nth % next->extent * next->step : 0;
    return index;
  }
};

template <class Number>
class box_planner {
 public:
  box_plan made;

  constexpr box_planner(rule_context<Number>& context, const mapping_ref& tile, const shape_ref& tensor,
                        std::int64_t element_bits) noexcept
      : context_(context), tile_(context, tile), element_bytes_(element_bits / 8) {
    if (tensor.rank == 0 || tensor.rank > max_tensor_rank) {
      context.fail(errc::rank_mismatch) << tensor << " has " << counted{tensor.rank, "dimension"}
                                        << ", but a tensor map has 1 to " << max_tensor_rank;
    }
    if (!require_element_bytes(context, element_bits, 8) || !require_known(tile_)) return;
    made.rank = tensor.rank;
    if (tile.swizzle.is_on()) made.swizzle_bytes = swizzled_row_bytes(context, tile, element_bits);
    const std::int64_t size = size_of_axes(tile_, 0, tile_.rank).value();
    if (size == 0) fail(errc::invalid_argument) << " has no elements";
    if (size > max_tile_bytes / element_bytes_)
      fail(errc::limit_exceeded) << " is larger than shared memory; the limit is " << max_tile_bytes << " bytes";
    for (std::size_t axis = 0; axis != tile.rank && !context.failed(); ++axis) read_digits(tensor, axis);
    if (!context.failed()) check_packing();
    if (!context.failed()) cut_into_boxes();
  }

 private:
  constexpr auto fail(errc code) noexcept { return context_.fail(code) << "the tile " << shown(tile_); }

  /// Keeps them in the order of their strides.
  constexpr void read_digits(const shape_ref& tensor, std::size_t axis) noexcept {
    const name_ref name = tile_.names->name(axis);
    const std::size_t twin = name ? tensor.find(name) : not_found;
    if (!name) fail(errc::missing_name) << " needs a name for each dimension";
    if (twin == not_found) fail(errc::unknown_name) << " has " << name << ", but " << tensor << " has not";
    short_list<Number> along{context_};
    if (!push_unpadded(along, tile_, axis, axis + 1)) return;
    for (const mode_of<Number>& next : along) {
      if (next.extent.is(1)) continue;
      std::size_t place = count_++;
      for (; place != 0 && digits_[place - 1].stride > next.stride.value(); --place)
        digits_[place] = digits_[place - 1];
      digits_[place] = {twin, made.tile[twin], next.extent.value(), next.stride.value()};
      made.tile[twin] *= next.extent.value();
    }
  }

  constexpr void check_packing() noexcept {
    bool is_packed = tile_.origin.is(0) && digits_[0].step == 1;
    std::int64_t size = 1;
    for (const tile_digit* next = digits_; next != digits_ + count_; size *= next++->extent)
      is_packed = is_packed && next->stride == size;
    const std::int64_t row_bytes = digits_[0].extent * element_bytes_;
    if (!is_packed) {
      fail(errc::needs_copy) << " is not what the copy engine writes, which is rows from offset 0 on, with no gaps";
    } else if (made.swizzle_bytes != 0 && row_bytes != made.swizzle_bytes) {
      fail(errc::extent_mismatch) << " has rows of " << row_bytes << " bytes, but a swizzle of " << made.swizzle_bytes;
    } else if (row_bytes % 16 != 0) {
      fail(errc::not_divisible) << " has rows of " << row_bytes << " bytes, which is no multiple of 16";
    }
  }

  [[nodiscard]] constexpr std::int64_t alignment() const noexcept {
    return larger(box_alignment, pattern_rows * made.swizzle_bytes);
  }

  /// The most indices of a digit that the box can have.
  constexpr std::int64_t part_of(const tile_digit& digit) noexcept {
    if (digit.extent <= max_box_extent) return digit.extent;
    for (std::int64_t part = max_box_extent; part != 1; --part) {
      if (digit.extent % part == 0 && part * digit.stride * element_bytes_ % alignment() == 0) return part;
    }
    fail(errc::limit_exceeded) << " has an extent of " << digit.extent << ", which cannot be cut into boxes of up to "
                               << max_box_extent << " that each start on a multiple of " << alignment() << " bytes";
    return digit.extent;
  }

  constexpr void cut_into_boxes() noexcept {
    for (const tile_digit* next = digits_; next != digits_ + count_ && !context_.failed(); ++next) {
      const std::int64_t part = made.boxes == 1 && next->step == 1 ? part_of(*next) : 1;
      made.box[next->axis] *= part;
      made.box_size *= part;
      if (part == next->extent) continue;
      if (made.box_size * element_bytes_ % alignment() != 0) {
        fail(errc::not_divisible) << " takes several boxes of " << made.box_size * element_bytes_
                                  << " bytes, but each must start on a multiple of " << alignment();
      }
      made.cuts[made.cut_count++] = {next->axis, next->step * part, next->extent / part, next->stride * part};
      made.boxes *= next->extent / part;
    }
    // The box's dimensions must go in the tile's order. The others keep their places, counting from the tensor's last.
    const tile_digit* in_box = digits_;
    std::size_t place = 0;
    made.axes[place++] = in_box++->axis;
    for (std::size_t left = made.rank; left != 0; --left) {
      if (left - 1 != made.axes[0]) made.axes[place++] = made.box[left - 1] == 1 ? left - 1 : in_box++->axis;
    }
  }

  rule_context<Number>& context_;
  short_list<Number> tile_;
  std::int64_t element_bytes_;
  tile_digit digits_[max_mapping_modes];
  std::size_t count_ = 0;
};

struct boxes_rule : gives_answer<box_plan> {
  static constexpr const char* name = "tensor_map";

  template <class Number>
  static constexpr box_plan apply(rule_context<Number>& context, const mapping_ref& tile, const shape_ref& tensor,
                                  const input_number& element_bits) noexcept {
    return box_planner<Number>{context, tile, tensor, element_bits.given.value}.made;
  }
};
}  // namespace dimlit::detail
