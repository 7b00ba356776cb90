#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/kinds.hpp>
#include <dimlit/mappings/basic_mapping.hpp>
#include <dimlit/shapes/dyn_shape.hpp>
#include <optional>
#include <span>

namespace dimlit {
/// The type of `dyn_mapping`. Its template argument is not part of the interface.
template <std::size_t Modes>
class basic_dyn_mapping {
 public:
  using shape_type = detail::deferred<dyn_shape, basic_dyn_mapping>;
  using index_type = detail::deferred<std::int64_t, basic_dyn_mapping>;
  using detail_mapping_tag = void;
  static constexpr detail::kinds detail_kind = detail::kind::dyn_mapping;

  /// Of no dimensions.
  constexpr basic_dyn_mapping() noexcept = default;

  template <class Shape, class Spelled>
  constexpr basic_dyn_mapping(const basic_mapping<Shape, Spelled>& typed) noexcept
      : basic_dyn_mapping(detail::valid_tag{}, detail::argument<basic_mapping<Shape, Spelled>>::lower(typed)) {
    static_assert(Shape::rank() <= shape_type::capacity() && detail::mode_table<Shape, Spelled>::count <= Modes,
                  "dimlit: a dyn_mapping holds at most 16 dimensions and 32 modes");
  }

  constexpr basic_dyn_mapping(detail::valid_tag /*tag*/, const detail::mapping_ref& whole) noexcept
      : count_(whole.mode_count), swizzle_(whole.swizzle), origin_(whole.origin) {
    detail::access::table(shape_).assign(whole);
    for (std::size_t place = 0; place != count_; ++place) {
      modes_[place] = whole.modes[place];
      strides_[modes_[place].axis] = modes_[place].stride;
    }
  }

  /// The number of dimensions.
  [[nodiscard]] constexpr std::size_t rank() const noexcept { return shape_.rank(); }

  /// The names and extents.
  [[nodiscard]] constexpr const shape_type& shape() const& noexcept DIMLIT_DETAIL_BORROWS { return shape_; }

  /// The names and extents.
  [[nodiscard]] constexpr shape_type shape() const&& noexcept { return shape_; }

  /// The number of elements.
  [[nodiscard]] constexpr index_type size() const noexcept { return shape_.size(); }

  /// In elements. A nested dimension's is that of its last mode.
  [[nodiscard]] constexpr std::span<const index_type> strides() const noexcept DIMLIT_DETAIL_BORROWS {
    return {strides_, rank()};
  }

  /// Each dimension's modes in turn, the fastest first.
  [[nodiscard]] constexpr auto modes() const noexcept { return detail::mode_range<Modes>{ref()}; }

  /// What is added to the modes' offset, before the swizzle.
  [[nodiscard]] constexpr index_type origin() const noexcept { return origin_; }

  /// It has `bits`, `base` and `shift`, and takes an offset. Without a swizzle, it has 0 bits and changes nothing.
  [[nodiscard]] constexpr detail::xor_swizzle swizzle() const noexcept { return swizzle_; }

  /// Drops a dimension: the first, or the one that `at` names. The index is checked.
  template <detail::one_index Index>
  [[nodiscard]] constexpr basic_dyn_mapping operator[](Index index) const {
    return detail::run<detail::deferred<detail::subscript_rule, Index>>({}, *this, index);
  }

  /// The offset of an index, given by position or by name with `at`. It raises if the indices do not match the
  /// dimensions.
  template <detail::integer_like... Indices>
  [[nodiscard]] constexpr index_type operator()(Indices... indices) const {
    if (sizeof...(Indices) != rank()) return (*this)(detail::number_list{indices...});
    const detail::number given[] = {indices..., 0};
    return offset([&](std::size_t axis) DIMLIT_DETAIL_THIN_LAMBDA { return given[axis]; });
  }

  template <detail::integer_range Indices = detail::number_list>
  [[nodiscard]] constexpr index_type operator()(const Indices& indices) const {
    if (std::size(indices) != rank()) {
      const char* const noun = std::size(indices) == 1 ? "index" : "indices";
      detail::raise_error(detail::match_positions<Indices>(ref(), std::size(indices), noun).failure);
    }
    return offset([&](std::size_t axis) { return std::data(indices)[axis]; });
  }

  template <detail::is_named_index First, detail::is_named_index... Rest>
  [[nodiscard]] constexpr index_type operator()(const First& first, const Rest&... rest) const {
    const detail::text_ref names[] = {First::name, Rest::name...};
    const detail::matching order =
        detail::match_names(ref(), sizeof...(Rest) + 1, [&](std::size_t i) { return names[i]; });
    if (order.failed()) detail::raise_error(order.failure);
    const detail::number given[] = {first.value, rest.value...};
    return offset([&](std::size_t axis) { return given[order.source[axis]]; });
  }

  /// The offset of the element with this number, counting with the first dimension fastest.
  [[nodiscard]] constexpr index_type flat(detail::number index) const {
#if defined(DIMLIT_DETAIL_CHECKS_BOUNDS)
    if (static_cast<std::uint64_t>(index.value) >= static_cast<std::uint64_t>(size())) {
      detail::raise_error(detail::flat_failure<shape_type>::explain(shape_, index));
    }
#endif
    const std::int64_t* const extents = ref().extents;
    return offset([&](std::size_t axis) {
      return axis + 1 == rank() ? index.value : detail::take_digit(index.value, extents[axis]);
    });
  }

  /// How many elements lie from `min_offset()` to the highest offset.
  [[nodiscard]] constexpr index_type required_span_size() const noexcept { return measure<detail::span_rule>(); }

  /// The lowest offset, or 0 if none is negative.
  [[nodiscard]] constexpr index_type min_offset() const noexcept { return -measure<detail::depth_rule>(); }

  /// Whether the offsets are those of `packed(shape())`.
  [[nodiscard]] constexpr bool is_contiguous() const noexcept { return measure<detail::contiguous_rule>() != 0; }

  /// One index for each dimension, as `operator()` takes them.
  struct whole_index {
    index_type values[detail::default_capacity];
    std::size_t rank;

    [[nodiscard]] constexpr const index_type* data() const noexcept { return values; }
    [[nodiscard]] constexpr std::size_t size() const noexcept { return rank; }
    [[nodiscard]] constexpr index_type operator[](std::size_t axis) const noexcept { return values[axis]; }
  };

  /// An index that has this offset, if any has. It raises if the search is too long.
  [[nodiscard]] constexpr std::optional<whole_index> index_at(detail::number offset) const {
    const detail::mapping_ref whole = ref();
    whole_index found{{}, rank()};
    if (detail::was_found<true>(detail::inverse<Modes>{whole}.find_index(offset, found.values), shape_)) return found;
    return std::nullopt;
  }

  /// Whether no two indices share an offset. It raises if the search is too long.
  [[nodiscard]] constexpr bool is_injective() const {
    const detail::mapping_ref whole = ref();
    return !detail::was_found<false>(detail::inverse<Modes>{whole}.find_collision(), shape_);
  }

 private:
  friend detail::access;

  [[nodiscard]] constexpr auto ref() const noexcept {
    return detail::mapping_ref{detail::access::ref(shape_), modes_, count_, false, swizzle_, origin_};
  }

  /// It asks for each dimension's index once, in order.
  [[nodiscard]] constexpr index_type offset(auto index_of) const {
    std::int64_t total = origin_;
    for (const detail::mode* next = modes_; next != modes_ + count_; ++next) {
      detail::number index = index_of(next->axis);
#if defined(DIMLIT_DETAIL_CHECKS_BOUNDS)
      if (static_cast<std::uint64_t>(index.value) >= static_cast<std::uint64_t>(ref().extents[next->axis])) {
        detail::raise_error(detail::explain_bounds(ref(), next->axis, index));
      }
#endif
      for (; !next->is_last; ++next) total += detail::take_digit(index.value, next->extent) * next->stride;
      total += index.value * next->stride;
    }
    return swizzle_.bits == 0 ? total : swizzle_(total);
  }

  template <class Rule>
  [[nodiscard]] constexpr index_type measure() const noexcept {
    detail::shape_builder no_dimensions{};
    std::int64_t found = 0;
    static_cast<void>(detail::evaluate_on_integers<Rule>(no_dimensions, found, {}, ref()));
    return found;
  }

  shape_type shape_;
  detail::mode modes_[Modes]{};
  std::int64_t strides_[detail::default_capacity]{};
  std::size_t count_ = 0;
  detail::xor_swizzle swizzle_{};
  std::int64_t origin_ = 0;
};

/// A mapping whose names, modes and swizzle are chosen at run time. It has the members of a typed one, and no `?`.
using dyn_mapping = basic_dyn_mapping<max_mapping_modes>;

namespace detail {
template <std::size_t Modes>
struct argument<basic_dyn_mapping<Modes>> {
  static constexpr bool is_typed = false;
  using type = mapping_ref;
  static constexpr mapping_ref lower(const basic_dyn_mapping<Modes>& value) noexcept { return access::ref(value); }
};

template <std::size_t Modes>
struct mapping_text<basic_dyn_mapping<Modes>> {
  template <style Style>
  static constexpr void render(auto& sink, const basic_dyn_mapping<Modes>& value) noexcept {
    render_mapping<Style>(sink, access::ref(value));
  }

  template <style Style>
  [[nodiscard]] static constexpr std::size_t capacity() noexcept {
    constexpr std::size_t number = max_digits + 4;  // With a separator and a bracket.
    return default_capacity * ((Style.names ? max_name_size + 1 : 0) + number) + (2 * Modes + 3) * number;
  }
};
}  // namespace detail

/// A stride by name or position.
template <detail::axis_literal Axis, std::size_t Modes>
[[nodiscard]] constexpr std::int64_t stride(const basic_dyn_mapping<Modes>& mapping) {
  constexpr auto axis = Axis;
  return mapping.strides()[detail::axis_of(mapping.shape(), axis)];
}
}  // namespace dimlit
