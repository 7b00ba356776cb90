#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/distributions/nvidia/basic_tensor_map.hpp>
#include <type_traits>

namespace dimlit {
namespace detail {
/// A type that the engine does not know is moved as unsigned integers.
template <class T>
[[nodiscard]] constexpr nvidia::tensor_element tensor_element_of() noexcept {
  using kind = nvidia::tensor_element;
  constexpr bool is_real = std::is_floating_point_v<T>;
  if constexpr (sizeof(T) == 8) return is_real ? kind::float64 : std::is_signed_v<T> ? kind::int64 : kind::uint64;
  if constexpr (sizeof(T) == 4) return is_real ? kind::float32 : std::is_signed_v<T> ? kind::int32 : kind::uint32;
  if constexpr (sizeof(T) == 2 && !std::is_integral_v<T> && std::is_trivially_copyable_v<T> &&
                std::is_constructible_v<T, float> && std::is_constructible_v<float, T>) {
    // Each library has its own class for these two, and the bits of 1 tell them apart. nvcc crashes on a bit cast here.
    const auto value = static_cast<T>(1.0F);
    std::uint16_t one = 0;
    DIMLIT_DETAIL_COPY_BYTES(&one, &value, 2);
    if (one == 0x3C00 || one == 0x3F80) return one == 0x3C00 ? kind::float16 : kind::bfloat16;
  }
  return sizeof(T) == 2 ? kind::uint16 : kind::uint8;
}

template <class View>
[[nodiscard]] constexpr auto* first_element(const View& v) noexcept {
  if constexpr (own_mapping<typename View::mapping_type>) {
    return v.data() + static_cast<std::ptrdiff_t>(v.size() == 0 ? 0 : v.mapping().origin());
  } else {
    return v.data();
  }
}

template <class View>
[[nodiscard]] constexpr int bits_past_vector([[maybe_unused]] const View& v) noexcept {
  if constexpr (addressed<View>) {
    return detail::bits_past(detail::first_element(v), 16);
  } else {
    return 0;
  }
}

/// The limits are those that cuda.h states for `cuTensorMapEncodeTiled`.
struct tensor_map_rule : gives_nothing {
  static constexpr const char* name = "tensor_map";
  static constexpr kinds takes = kind::view;
  static constexpr kinds then_takes = kind::mapping;
  static constexpr needs numbers = needs::some_numbers;
  using extra = box_plan;

  template <class... Arguments>
  using index_type = std::int64_t;
  template <class... Arguments>
  using untyped = nvidia::dyn_tensor_map;

  template <class Rule, class Number>
  static constexpr box_plan evaluate(rule_context<Number>& context, const mapping_ref& tensor, const mapping_ref& tile,
                                     const input_number& element_bits, const input_number& bits_past) {
    const box_plan plan = boxes_rule::apply(context, tile, tensor, element_bits);
    if (context.failed()) return plan;
    const mode_list<Number> modes{context, tensor};
    require_strides(modes);
    for (std::size_t place = 0; place != plan.rank && !context.failed(); ++place) {
      const dimension<Number> side = context.at(tensor, plan.axes[place]);
      Number extent = side.extent;
      if (Number limit = std::int64_t{1} << 32; !context.at_least(extent, 1) || !context.at_least(limit, extent))
        context.fail(errc::limit_exceeded) << side << " must be from 1 to 2^32";
      Number stride = modes.outer(plan.axes[place]).stride;
      if (place != 0) {
        check_stride(context, side, stride, element_bits.given.value / 8);
      } else if (!context.equal(stride, 1)) {
        context.fail(errc::needs_copy) << side << " is contiguous in the tile, but has a stride of " << stride;
      }
    }
    check_address(context, bits_past, 16);
    return plan;
  }

  template <class Plan, class View, class Tile, class Bits>
  static constexpr auto make(const std::int64_t* /*outputs*/, const View& tensor, const Tile& /*tile*/, Bits /*bits*/,
                             int /*bits_past*/) noexcept {
    constexpr box_plan plan = Plan::value.extra;
    return nvidia::basic_tensor_map<typename View::shape_type::layout_type, Tile, Bits::value>{fields(plan, tensor)};
  }

  template <class Made>
  static constexpr Made from_values(const shape_ref& /*none*/, const box_plan& plan, const auto& tensor,
                                    const auto&... /*rest*/) noexcept {
    return fields(plan, tensor);
  }

 private:
  template <class Number>
  static constexpr void check_stride(rule_context<Number>& context, const dimension<Number>& side, Number stride,
                                     std::int64_t element_bytes) noexcept {
    const auto fail = [&](errc code) {
      return context.fail(code) << side << " has a stride of " << stride << " elements of "
                                << counted{static_cast<std::size_t>(element_bytes), "byte"};
    };
    if (Number limit = ((std::int64_t{1} << 40) - 1) / element_bytes;
        !context.at_least(stride, 0) || !context.at_least(limit, stride)) {
      fail(errc::limit_exceeded) << ", but it must be at least 0 and under 2^40 bytes";
    } else if (!context.divides(stride, 16 / element_bytes)) {
      fail(errc::not_divisible) << ", which is no multiple of 16 bytes";
    }
  }

  template <class View>
  static constexpr nvidia::dyn_tensor_map fields([[maybe_unused]] const box_plan& plan,
                                                 [[maybe_unused]] const View& tensor) noexcept {
    nvidia::dyn_tensor_map made;
    if constexpr (addressed<View>) {
      using element = std::remove_cv_t<elements_of<View>>;
      const auto& mapping = tensor.mapping();
      const auto whole = argument<typename View::mapping_type>::lower(mapping);
      made.element = tensor_element_of<element>();
      made.rank = static_cast<std::uint32_t>(plan.rank);
      made.address = const_cast<element*>(detail::first_element(tensor));
      for (std::size_t place = 0; place != plan.rank; ++place) {
        const std::size_t axis = made.axes[place] = plan.axes[place];
        made.extents[place] = static_cast<std::uint64_t>(whole.extents[axis]);
        made.box[place] = static_cast<std::uint32_t>(plan.box[axis]);
        if (place != 0)
          made.strides[place - 1] = static_cast<std::uint64_t>(whole.modes[axis].stride) * sizeof(element);
      }
      made.swizzle_bytes = static_cast<int>(plan.swizzle_bytes);
      made.tile_bytes = static_cast<int>(plan.boxes * plan.box_size * addressed_bytes<View>);
      made.box_count = static_cast<int>(plan.boxes);
      made.detail_plan = plan;
    }
    return made;
  }
};
}  // namespace detail

namespace nvidia {
/// What the copy engine needs to move tiles between a view of global memory and shared memory that is laid out by
/// `tile`. Dimensions are matched by name, and one that the tile lacks has a box of 1.
template <detail::any_operand View, detail::any_operand Tile>
[[nodiscard]] constexpr auto tensor_map(const View& v, DIMLIT_DETAIL_IN(Tile) tile) {
  using bits = detail::addressed_bits<View>;
  return detail::run<detail::tensor_map_rule>({}, detail::operand(v), tile, bits{}, detail::bits_past_vector(v));
}

/// `tensor_map`, returning its error in place of raising it.
template <detail::any_operand View, detail::any_operand Tile>
constexpr auto try_tensor_map(const View& v, DIMLIT_DETAIL_IN(Tile) tile) {
  using bits = detail::addressed_bits<View>;
  return detail::try_run<detail::tensor_map_rule>(detail::operand(v), tile, bits{}, detail::bits_past_vector(v));
}
}  // namespace nvidia
}  // namespace dimlit
