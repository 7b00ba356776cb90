#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/support/fixed_string.hpp>

namespace dimlit {
/// How a shape is rendered. The defaults give `(?, 4, 5)`.
struct style {
  fixed_string<15> open = "(";
  fixed_string<15> separator = ", ";
  fixed_string<15> close = ")";
  fixed_string<15> unknown = "?";
  fixed_string<15> after_only{};  ///< Follows the extent of a shape that has just one.
  bool names = false;
  fixed_string<15> invalid{};  ///< If not empty, stands for an extent that is negative or above `max_extent`.
  std::int64_t max_extent = INT64_MAX;
  fixed_string<47> too_many{};  ///< If not empty, stands for a whole shape of more than `max_rank` dimensions.
  std::size_t max_rank = SIZE_MAX;
};

namespace styles {
/// `(N=?, H=4, W=5)`: the default, which reads back equal.
inline constexpr style named{.names = true};
/// `(ERR, 4, 5)`, as ExecuTorch logs sizes.
inline constexpr style executorch{.unknown = "ERR",
                                  .invalid = "ERR",
                                  .max_extent = INT32_MAX,
                                  .too_many = "(ERR: tensor ndim exceeds limit)",
                                  .max_rank = 16};
/// `?, 4, 5`, as in the diagnostics of MLIR's TOSA dialect.
inline constexpr style tosa{.open = "", .close = ""};
/// `?x4x5`
inline constexpr style mlir{.open = "", .separator = "x", .close = ""};
/// `(None, 4, 5)`
inline constexpr style numpy{.unknown = "None", .after_only = ","};
/// `[-1, 4, 5]`
inline constexpr style list{.open = "[", .close = "]", .unknown = "-1"};
/// `(?,4,5)`
inline constexpr style cute{.separator = ","};
}  // namespace styles
}  // namespace dimlit
