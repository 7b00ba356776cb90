#pragma once
#include <bit>
#include <dimlit/nvidia.hpp>

#include "ptx.cuh"

// How the tensor-core examples move a tile of halves through shared memory.
namespace dl = dimlit;

/// Neighbouring threads take neighbouring 16 bytes of a row.
template <dl::fixed_string Row, dl::fixed_string Column, int Columns, int Threads>
using by_rows = dl::distribution<dl::formatted<"{}=(row={}), {}=(vector={} V=8) -> thread=(row vector), V", Row,
                                               Threads * 8 / Columns, Column, Columns / 8>>;

/// A row-major tile, in which each run of 8 rows has its 16-byte vectors in different banks.
template <dl::fixed_string Shape, int Columns>
using shared_array =
    dl::array<half, decltype(dl::swizzle<Columns == 32 ? 2 : 3, 3, Columns == 32 ? 3 : std::bit_width(Columns / 16U)>(
                        dl::packed(dl::shape<Shape, int>{})))>;
