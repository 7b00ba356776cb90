#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/engine/arguments.hpp>
#include <dimlit/runtime/engine/program.hpp>
#include <dimlit/runtime/shape_ref.hpp>
#include <dimlit/text/error.hpp>

namespace dimlit::detail {
/// A context for the hottest run-time rules, made to live in registers: plain integers, one-letter names, no messages.
/// At anything else it gives up, and the rule runs again in a `rule_context`.
template <bool OnlyReorders, bool HasNames>
class quick_context {
 public:
  struct dimension {
    std::int64_t extent;
    name_ref name;
  };

  struct no_sentence {
    DIMLIT_DETAIL_INLINE constexpr no_sentence operator<<(const auto& /*part*/) const noexcept { return {}; }
  };

  DIMLIT_DETAIL_INLINE constexpr explicit quick_context(const shape_builder& out) noexcept : out_(out) {
    // Bit 63 is no letter's; it says that the result may have names.
    if constexpr (HasNames) out_.seen_keys = std::uint64_t{1} << 63;
  }

  /// A product that reached 0 could hide an overflow, so that too is left to the slower context.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool succeeded() const noexcept { return !failed_ && product_ != 0; }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool failed() const noexcept { return failed_; }
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr const shape_builder& built() const noexcept { return out_; }

  DIMLIT_DETAIL_INLINE constexpr no_sentence fail(errc /*code*/) noexcept {
    failed_ = true;
    return {};
  }

  /// The caller has ruled out long names; the mask tells the optimiser so.
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr dimension at(const shape_ref& shape, std::size_t axis) noexcept {
    if constexpr (!HasNames) return {shape.extents[axis], {}};
    return {shape.extents[axis], {static_cast<name_key>(static_cast<unsigned>(shape.keys[axis]) & 127)}};
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr dimension unit() noexcept { return {1, {}}; }
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool is_one(std::int64_t value) noexcept { return value == 1; }
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool is_known(std::int64_t /*value*/) noexcept { return true; }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::size_t find(const shape_ref& shape, const axis_ref& axis) noexcept {
    const std::size_t found = axis.is_name ? not_found : shape.axis_at(axis.position.saturated());
    if (found == not_found) failed_ = true;
    return found;
  }

  DIMLIT_DETAIL_INLINE constexpr void for_each_name(text_ref text, auto visit) noexcept {
    for (std::size_t i = 0; i < text.size && !failed_; ++i) {
      if (is_capital(text.data[i])) {
        visit(name_ref{static_cast<name_key>(text.data[i])});
      } else {
        failed_ = true;
      }
    }
  }

  DIMLIT_DETAIL_INLINE constexpr void for_each_name(const shape_ref& layout, auto visit) noexcept {
    for (std::size_t axis = 0; axis < layout.rank && !failed_; ++axis) visit(name_ref{layout.keys[axis]});
  }

  // `dynamic` passes these only against itself or 1, where treating it as a number gives the right answer.

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool equal(std::int64_t& a, std::int64_t b) noexcept {
    return a == b;
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool broadcast(std::int64_t& a, std::int64_t b) noexcept {
    return broadcast_extents(a, b, a);
  }

  /// The rule must not make more dimensions than its largest operand has.
  DIMLIT_DETAIL_INLINE constexpr bool append(const dimension& next) noexcept {
    if constexpr (!OnlyReorders) {
      if (!checked_multiply(product_, next.extent, product_)) [[unlikely]]
        failed_ = true;
      if (next.name) {
        const std::uint64_t bit = std::uint64_t{1} << (static_cast<unsigned>(next.name.key) & 63);
        if ((out_.seen_keys & bit) != 0) failed_ = true;
        out_.seen_keys |= bit;
      }
    }
    if constexpr (HasNames) out_.keys[out_.rank] = next.name.key;
    out_.extents[out_.rank++] = next.extent;
    return true;
  }

 private:
  shape_builder out_;
  std::int64_t product_ = 1;
  bool failed_ = false;
};
}  // namespace dimlit::detail
