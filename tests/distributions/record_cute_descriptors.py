"""Asks CuTe for the tiles and descriptors in cute_descriptors.txt. It needs `.ci/install bench` and CUDA's headers.

Each line has an element's bits, a tile's shape with the contiguous dimension last, its layout in elements as CuTe
prints it, and the descriptor of each slice along K, for a tile at address 0.
"""

import itertools
import tempfile
from pathlib import Path

from support.tools import CUTE_HEADERS, run

ATOMS = {16: "INTER", 32: "SW32", 64: "SW64", 128: "SW128"}
# CuTe finds a shared address only on a device, so this gives it the pointer's distance from the tile.
HEAD = r"""
#include <cute/arch/util.hpp>
alignas(1024) char memory[1 << 17];
#define cast_smem_ptr_to_uint(pointer) uint32_t((const char*)(pointer) - memory)
#include <cute/tensor.hpp>
#include <cute/atom/mma_atom.hpp>
using namespace cute;
template <GMMA::Major Major, class T, int M, int K>
void record(auto atom, auto order) {
  auto layout = tile_to_shape(atom, Shape<Int<M>, Int<K>>{}, order);
  print(as_position_independent_swizzle_layout(layout));
  Tensor tile = make_tensor(make_smem_ptr((T*)memory), layout);
  constexpr int slice = 32 / sizeof(T);
  printf("|");
  if constexpr (K % slice == 0) {
    for (int k = 0; k != K / slice; ++k) {
      auto operand = local_tile(tile, Shape<Int<M>, Int<slice>>{}, make_coord(0, k));
      printf(" %llx", (unsigned long long)GMMA::make_gmma_desc<Major>(operand).desc_);
    }
  }
  printf("\n");
}
"""


def case(bits: int, row_bytes: int, blocks: int, major: str) -> str:
    contiguous = 8 * row_bytes * blocks // bits
    m, k = (24, contiguous) if major == "K" else (contiguous, 64)
    shape, order = (f"M={m}, K={k}", "_1, _2") if major == "K" else (f"K={k}, M={m}", "_2, _1")
    if m > 256 or m % 8 != 0:
        return ""
    atom = f"GMMA::Layout_{major}_{ATOMS[row_bytes]}_Atom<uint{bits}_t>{{}}"
    call = f"record<GMMA::Major::{major}, uint{bits}_t, {m}, {k}>({atom}, Step<{order}>{{}})"
    return f'printf("{bits}|{shape}|"), {call};'


def main() -> None:
    cases = [
        case(bits, row_bytes, blocks, major)
        for bits, row_bytes, major in itertools.product((8, 16, 32), ATOMS, ("K", "MN"))
        for blocks in {16: (1, 2, 3), 128: (1, 2)}.get(row_bytes, (1, 3))
    ]
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch) / "record"
        folders = [f"-I{folder}" for folder in CUTE_HEADERS]
        source = HEAD + "int main() {\n" + "\n".join(cases) + "\n}\n"
        run(["g++", "-std=c++20", "-w", *folders, "-xc++", "-", "-o", program], stdin=source)
        Path(__file__).with_name("cute_descriptors.txt").write_text(run([program]))


if __name__ == "__main__":
    main()
