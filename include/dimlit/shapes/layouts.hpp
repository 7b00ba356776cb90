#pragma once
#include <dimlit/shapes/basic_layout.hpp>

/// Common layouts, as values. They are spelled out, so that including them runs no parser.
namespace dimlit::layouts {
inline constexpr basic_layout<'N'> N{};
inline constexpr basic_layout<'N', 'C'> NC{};
inline constexpr basic_layout<'N', 'W'> NW{};
inline constexpr basic_layout<'N', 'W', 'C'> NWC{};
inline constexpr basic_layout<'N', 'M', 'C'> NMC{};
inline constexpr basic_layout<'N', 'M', 'D'> NMD{};
inline constexpr basic_layout<'H', 'W', 'C'> HWC{};
inline constexpr basic_layout<'C', 'H', 'W'> CHW{};
inline constexpr basic_layout<'N', 'H', 'W', 'C'> NHWC{};
inline constexpr basic_layout<'N', 'C', 'H', 'W'> NCHW{};
inline constexpr basic_layout<'N', 'D', 'H', 'W', 'C'> NDHWC{};
inline constexpr basic_layout<'N', 'C', 'D', 'H', 'W'> NCDHW{};
inline constexpr basic_layout<'L', 'N', 'H', 'W', 'C'> LNHWC{};
inline constexpr basic_layout<'O', 'I', 'H', 'W'> OIHW{};
inline constexpr basic_layout<'O', 'H', 'W', 'I'> OHWI{};
inline constexpr basic_layout<'H', 'W', 'I', 'O'> HWIO{};
}  // namespace dimlit::layouts
