#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/hash.hpp>
#include <dimlit/errors/raise.hpp>
#include <dimlit/errors/sentence.hpp>
#include <dimlit/mappings/modes/modes.hpp>

namespace dimlit {
/// An element of what a mapping's `modes()` gives: one digit of the index of dimension `axis`.
struct mapping_mode {
  std::int64_t extent;
  std::int64_t stride;
  std::size_t axis;

  [[nodiscard]] constexpr bool operator==(const mapping_mode&) const noexcept = default;
};

namespace detail {
/// A contiguous range that holds a mapping's modes.
template <std::size_t Capacity>
class mode_range {
 public:
  constexpr explicit mode_range(const mapping_ref& whole) noexcept : size_(whole.mode_count) {
    for (std::size_t i = 0; i != size_; ++i)
      at_[i] = {whole.modes[i].extent, whole.modes[i].stride, whole.modes[i].axis};
  }

  [[nodiscard]] constexpr std::size_t size() const noexcept { return size_; }
  [[nodiscard]] constexpr const mapping_mode* begin() const noexcept DIMLIT_DETAIL_BORROWS { return at_; }
  [[nodiscard]] constexpr const mapping_mode* end() const noexcept DIMLIT_DETAIL_BORROWS { return at_ + size_; }

  [[nodiscard]] constexpr mapping_mode operator[](std::size_t i) const {
    if (i >= size_)
      raise_error(say<mode_range>(error{errc::out_of_bounds}) << "there is no mode " << i << " among " << size_);
    return at_[i];
  }

 private:
  mapping_mode at_[Capacity + 1]{};
  std::size_t size_;
};

/// Of all that `==` compares.
template <class Lazy>
[[nodiscard]] constexpr std::size_t hash_mapping(const mapping_ref& whole) noexcept {
  std::uint64_t mixed = hash_dimensions<Lazy>(whole);
  const auto mix = [&](std::int64_t value) { mixed = mix_into(mixed, static_cast<std::uint64_t>(value)); };
  for (const mode* next = whole.modes; next != whole.modes + whole.mode_count; ++next) {
    mix(next->extent);
    mix(next->stride);
  }
  mix(whole.swizzle.bits);
  mix(whole.swizzle.base);
  mix(whole.swizzle.shift);
  mix(whole.origin);
  return mixed & SIZE_MAX;
}
}  // namespace detail
}  // namespace dimlit
