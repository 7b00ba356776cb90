"""Times the compilers as they derive and prove one tile's layouts, within their default limits.

The time is what each further tile adds to a file that has derived one, so it leaves out the headers.
"""

import resource
import tempfile
from pathlib import Path

from support.tools import INCLUDE, finish, need, run

COMPILERS = {
    "g++": ["g++", "-fsyntax-only", "-xc++"],
    "clang": ["clang++-19", "-fsyntax-only", "-xc++"],
    "nvcc": ["nvcc", "--expt-relaxed-constexpr", "-arch=sm_80", "-c", "-x", "cu", "-o", "/dev/null"],
}
HEAD = """
#include <dimlit/nvidia.hpp>
namespace dl = dimlit;
template <class T, int Threads, class S, class Reads>
constexpr bool proves() {
  constexpr auto loads = dl::coalesced<T, Threads>(S{});
  constexpr auto tile = dl::shared_tile<T>(S{}, loads, Reads{});
  static_assert(dl::bank_conflicts<T>(tile, loads) == 0 && dl::bank_conflicts<T>(tile, Reads{}) == 0);
  static_assert(dl::sectors<T>(dl::pitched<0, 4096>(S{}), loads) == 16);
  return true;
}
"""
# The element, the extents, the grid of warps, and what they read the tile with.
TILES = {
    "halves, 128 by 64, `ldmatrix`": ("short", 128, 64, 4, 'ldmatrix<"K">(OF(mma<16, 8, 16>::a))'),
    "halves, 256 by 256, `ldmatrix`": ("short", 256, 256, 8, 'ldmatrix<"K">(OF(mma<16, 8, 16>::a))'),
    "halves, 128 by 80, transposed": ("short", 128, 80, 4, 'ldmatrix<"K">(OF(TURNED(mma<16, 8, 16>::a)))'),
    "bytes, 256 by 192, directly": ("char", 256, 192, 8, "OF(mma<16, 8, 32, 8>::a)"),
    "floats, 256 by 256, 16 warps": ("float", 256, 256, 16, "OF(TURNED(mma<16, 8, 8, 32>::a))"),
}
REPEATS = 3


def source(tile: str, count: int) -> str:
    """Each tile has another name for its rows, so that the compiler shares no work between them."""
    element, rows, columns, warps, reads = TILES[tile]
    lines = [HEAD, 'using namespace dl::nvidia;\n#define TURNED(...) dl::rename<"M -> K, K -> M">(__VA_ARGS__)']
    for name in "PQRSTU"[:count]:
        of = f'#undef OF\n#define OF(...) dl::across<"{name}={warps}">(dl::rename<"M -> {name}">(__VA_ARGS__))'
        shape = f'dl::shape<"{name}={rows}, K={columns}">'
        lines += [of, f"static_assert(proves<{element}, {32 * warps}, {shape}, decltype({reads})>());"]
    return "\n".join(lines) + "\n"


def seconds(compiler: list[str], text: str) -> float:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "tile.cpp"
        file.write_text(text)
        before = used()
        run([*compiler, "-std=c++20", INCLUDE, file])
        return used() - before


def measure() -> None:
    print(f"| seconds for a tile | {' | '.join(COMPILERS)} |\n|---{'|---' * len(COMPILERS)}|")
    for tile in TILES:
        added = [
            (seconds(compiler, source(tile, 1 + REPEATS)) - seconds(compiler, source(tile, 1))) / REPEATS
            for compiler in COMPILERS.values()
        ]
        print(f"| {tile} | " + " | ".join(f"{each:.2f}" for each in added) + " |", flush=True)


if __name__ == "__main__":
    need("g++", "clang++-19", "nvcc")
    measure()
    finish([], len(TILES) * len(COMPILERS))
