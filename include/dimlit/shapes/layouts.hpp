#pragma once
#include <dimlit/shapes/basic_layout.hpp>

/// Common layouts, as values. They are spelled out, so that including them runs no parser.
namespace dimlit::layouts {
/// Batch.
inline constexpr basic_layout<'N'> N{};
/// Batch, channels.
inline constexpr basic_layout<'N', 'C'> NC{};
/// Batch, width.
inline constexpr basic_layout<'N', 'W'> NW{};
/// Batch, width, channels.
inline constexpr basic_layout<'N', 'W', 'C'> NWC{};
/// rocCV's layout for M items in each batch entry.
inline constexpr basic_layout<'N', 'M', 'C'> NMC{};
/// rocCV's layout for M items of D values in each batch entry.
inline constexpr basic_layout<'N', 'M', 'D'> NMD{};
/// Height, width, channels.
inline constexpr basic_layout<'H', 'W', 'C'> HWC{};
/// Channels, height, width.
inline constexpr basic_layout<'C', 'H', 'W'> CHW{};
/// Batch, height, width, channels.
inline constexpr basic_layout<'N', 'H', 'W', 'C'> NHWC{};
/// Batch, channels, height, width.
inline constexpr basic_layout<'N', 'C', 'H', 'W'> NCHW{};
/// Batch, depth, height, width, channels.
inline constexpr basic_layout<'N', 'D', 'H', 'W', 'C'> NDHWC{};
/// Batch, channels, depth, height, width.
inline constexpr basic_layout<'N', 'C', 'D', 'H', 'W'> NCDHW{};
/// rocCV's layout for L batches of images.
inline constexpr basic_layout<'L', 'N', 'H', 'W', 'C'> LNHWC{};
/// Output channels, input channels, height, width.
inline constexpr basic_layout<'O', 'I', 'H', 'W'> OIHW{};
/// Output channels, height, width, input channels.
inline constexpr basic_layout<'O', 'H', 'W', 'I'> OHWI{};
/// Height, width, input channels, output channels.
inline constexpr basic_layout<'H', 'W', 'I', 'O'> HWIO{};
}  // namespace dimlit::layouts
