#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/checks.hpp>
#include <dimlit/support/arithmetic.hpp>

namespace dimlit {
/// Describes a GPU's shared memory, for `bank_conflicts`. The defaults are NVIDIA's.
struct memory_banks {
  int count = 32;
  int bytes = 4;   ///< The width of one bank.
  int lanes = 32;  ///< The threads of a warp.

  /// Gives one number to the lanes that are served together when each accesses so many bytes. Without it, those are as
  /// many neighbours as fill the banks once.
  int (*group)(int lane, int access_bytes) = nullptr;
};

namespace detail {
inline constexpr int max_lanes = 64;
inline constexpr std::int64_t max_access_bytes = 16;

/// What one thread reads at once.
struct access_width {
  std::int64_t element_bits;
  std::int64_t vector;

  [[nodiscard]] constexpr std::int64_t bits() const noexcept { return element_bits * vector; }

  /// No instruction loads a width that is no power of two, so nvcc loads it in parts as wide as an element's alignment.
  [[nodiscard]] constexpr bool is_split() const noexcept { return !is_power_of_two(bits()); }
  [[nodiscard]] constexpr std::int64_t load_bits() const noexcept {
    return is_split() ? element_bits & -element_bits : bits();
  }
  [[nodiscard]] constexpr int load_bytes() const noexcept { return static_cast<int>((load_bits() + 7) / 8); }

  /// How many elements must lie together.
  [[nodiscard]] constexpr std::int64_t run() const noexcept { return is_split() ? 1 : vector; }
};

template <class Number>
constexpr access_width read_width(rule_context<Number>& context, const input_number& element_bytes,
                                  const input_number& vector) noexcept {
  const std::int64_t bytes = at_least(context, "the size of an element", context.value(element_bytes), 1).value();
  const std::int64_t length = at_least(context, "the vector length", context.value(vector), 1).value();
  if (saturating_multiply(bytes, length) <= max_access_bytes) return {8 * bytes, length};
  context.fail(errc::limit_exceeded) << length << " elements of " << bytes
                                     << " bytes are too wide an access; the limit is " << max_access_bytes << " bytes";
  return {8, 1};
}

/// The default after a failure.
constexpr memory_banks checked_banks(auto& context, const memory_banks& given) noexcept {
  if (given.count >= 4 && given.count <= 64 && is_power_of_two(given.count) && (given.bytes == 4 || given.bytes == 8) &&
      given.lanes >= 1 && given.lanes <= max_lanes) {
    return given;
  }
  context.fail(errc::invalid_argument) << "there are " << given.count << " banks of " << given.bytes << " bytes for "
                                       << given.lanes << " lanes, but there must be 4, 8, 16, 32 or 64, of 4 or 8 "
                                       << "bytes, for 1 to " << max_lanes;
  return {};
}

/// How the banks serve a warp's accesses of one width.
struct bank_service {
  access_width width;
  memory_banks banks;
  int lanes[max_lanes]{};  ///< Group after group.
  bool ends_group[max_lanes]{};

  /// How many lanes fill the banks once.
  [[nodiscard]] static constexpr int together(access_width each, const memory_banks& memory = {}) noexcept {
    return memory.count * memory.bytes / larger(each.load_bytes(), memory.bytes);
  }

  /// So many neighbouring lanes make a group.
  constexpr bank_service(access_width each, const memory_banks& memory, int neighbours) noexcept
      : width(each), banks(memory) {
    for (int lane = 0; lane != banks.lanes; ++lane) lanes[lane] = lane;
    for (int end = neighbours; end < banks.lanes; end += neighbours) ends_group[end - 1] = true;
    ends_group[banks.lanes - 1] = true;
  }

  constexpr explicit bank_service(access_width each, const memory_banks& memory = {}) noexcept
      : bank_service(each, memory, together(each, memory)) {}

  /// Follows the banks' `group`, if they have one.
  constexpr bank_service& regroup() noexcept {
    if (DIMLIT_DETAIL_IS_NULL(banks.group)) return *this;
    int groups[max_lanes]{};
    for (int lane = 0; lane != banks.lanes; ++lane) {
      groups[lane] = banks.group(lane, width.load_bytes());
      int place = lane;
      for (; place != 0 && groups[lanes[place - 1]] > groups[lane]; --place) lanes[place] = lanes[place - 1];
      lanes[place] = lane;
    }
    for (int place = 1; place != banks.lanes; ++place)
      ends_group[place - 1] = groups[lanes[place - 1]] != groups[lanes[place]];
    return *this;
  }
};

constexpr bank_service service_of(auto& /*context*/, access_width width) noexcept { return bank_service{width}; }

constexpr bank_service service_of(auto& context, access_width width, const memory_banks& given) noexcept {
  return bank_service{width, checked_banks(context, given)}.regroup();
}
}  // namespace detail
}  // namespace dimlit
