#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/modes/modes.hpp>
#include <dimlit/syntax/element_types.hpp>

namespace dimlit::detail {
/// XLA's `s32[10,6]{1,0:T(8,128)}`: extents, the axes from fastest to slowest, and tiles.
template <class Lazy>
class xla_layout {
 public:
  /// One digit of an index.
  struct digit {
    std::size_t axis;
    std::int64_t extent;
    std::int64_t unit;  ///< How many indices it counts.
    bool is_outermost;
    std::int64_t stride;
  };

  std::int64_t extents[default_capacity]{};
  std::size_t rank = 0;
  digit digits[max_mapping_modes]{};  ///< The slowest in memory first.
  std::size_t count = 0;

  [[nodiscard]] static constexpr bool starts(scanner in) noexcept {
    in.skip_space();
    const std::size_t start = in.at;
    const std::size_t size = in.take_word();
    return in.peek() == '[' && is_element_type({in.text + start, size});
  }

  constexpr explicit xla_layout(scanner& in) noexcept : in_(in) {
    in.skip_space();
    in.take_word();
    ++in.at;
    if (!read_list(extents, rank) || !in_.expect("]", "expected ']' but found")) return;
    for (; count != rank; ++count) digits[count] = {count, extents[count], 1, true, 0};
    if (in.take("{") && !(read_order() && read_options() && in_.expect("}", "expected '}' but found"))) return;
    std::int64_t stride = 1;
    for (std::size_t left = count; left != 0; --left) {
      digits[left - 1].stride = stride;
      stride = saturating_multiply(stride, larger<std::int64_t>(digits[left - 1].extent, 1));
    }
    if (stride == INT64_MAX) in.fail({errc::overflow, "the strides overflow 64 bits in", "", 0, in.size});
  }

 private:
  constexpr bool read_list(std::int64_t (&numbers)[default_capacity], std::size_t& size) noexcept {
    for (bool goes_on = is_digit(in_.skip_space()); goes_on; goes_on = in_.skip_space() == ',' && in_.take(",")) {
      if (!is_digit(in_.skip_space())) return in_.expected("expected a number but found");
      if (size == default_capacity) {
        return in_.fail(
            {errc::limit_exceeded, "too many dimensions with", "; the limit is ", in_.at, 0, default_capacity});
      }
      if (!in_.take_number(numbers[size++])) return false;
    }
    return true;
  }

  constexpr bool read_order() noexcept {
    const std::size_t start = in_.at;
    std::int64_t order[default_capacity]{};
    std::size_t size = 0;
    if (!read_list(order, size)) return false;
    unsigned seen = 0;
    for (std::size_t i = 0; i != size && size == rank && order[i] < static_cast<std::int64_t>(rank); ++i) {
      const auto axis = static_cast<std::size_t>(order[i]);
      seen |= 1U << axis;
      digits[rank - 1 - i] = {axis, extents[axis], 1, true, 0};
    }
    return (size == rank && seen + 1 == 1U << rank) ||
           in_.fail({errc::bad_axis, "expected each axis once but found", "", start, in_.at - start});
  }

  /// Tiles, and a memory space, which changes no offset.
  constexpr bool read_options() noexcept {
    if (!in_.take(":")) return true;
    for (bool has_tiles = in_.take("T"); has_tiles && in_.peek() == '(';) {
      if (!read_tile()) return false;
    }
    if (!in_.take("S(")) return true;
    in_.take_word();
    return in_.expect(")", "expected ')' but found");
  }

  /// A tile cuts each of the fastest digits in two, and puts the inner halves after the outer ones.
  constexpr bool read_tile() noexcept {
    const std::size_t start = in_.at++;
    std::int64_t sizes[default_capacity]{};
    std::size_t size = 0;
    if (!read_list(sizes, size) || !in_.expect(")", "expected ')' but found")) return false;
    const auto refuse = [&](errc code, const char* cause) {
      return in_.fail({code, cause, "", start, in_.at - start});
    };
    if (size > count) return refuse(errc::rank_mismatch, "there are too few dimensions for the tile");
    if (count + size > max_mapping_modes) return refuse(errc::limit_exceeded, "too many modes with the tile");
    for (std::size_t i = 0; i != size; ++i) {
      digit& outer = digits[count - size + i];
      if (sizes[i] == 0 || (!outer.is_outermost && outer.extent % sizes[i] != 0)) {
        return refuse(errc::not_divisible, "the dimensions cannot be cut evenly by the tile");
      }
      digits[count + i] = {outer.axis, sizes[i], outer.unit, false, 0};
      outer.extent = divide_up(outer.extent, sizes[i]);
      outer.unit = saturating_multiply(outer.unit, sizes[i]);
    }
    count += size;
    return true;
  }

  scanner& in_;
};
}  // namespace dimlit::detail
