"""Asks CuTe for the thread-value layouts in cute_traits.txt. It needs `.ci/install bench` and CUDA's headers.

Each line has an instruction, an operand, and its layout as CuTe prints it.
"""

import tempfile
from pathlib import Path

from support.tools import CUTE_HEADERS, run

# M, N, K, the bits of an element, and CuTe's name.
MMA = [
    *((16, 8, k, 4, f"SM80_16x8x{k}_S32S4S4S32_TN") for k in (32, 64)),
    *((16, 8, k, 8, f"SM80_16x8x{k}_S32S8S8S32_TN") for k in (16, 32)),
    *((16, 8, k, 16, f"SM80_16x8x{k}_F32F16F16F32_TN") for k in (8, 16)),
    *((16, 8, k, 32, f"SM80_16x8x{k}_F32TF32TF32F32_TN") for k in (4, 8)),
    *((16, 8, k, 64, f"SM90_16x8x{k}_F64F64F64F64_TN") for k in (4, 8, 16)),
    (8, 8, 4, 64, "SM80_8x8x4_F64F64F64F64_TN"),
]
WGMMA = [(8, 32), (24, 16), (256, 8)]


def main() -> None:
    layouts = {
        f"mma {m} {n} {k} {bits} {operand.lower()}": f"MMA_Traits<{name}>::{operand}Layout"
        for m, n, k, bits, name in MMA
        for operand in "ABC"
    }
    for n, bits in WGMMA:
        layouts[f"wgmma {n} {bits} a"] = f"GMMA::ALayout_64x{256 // bits}"
        layouts[f"wgmma {n} {bits} c"] = f"GMMA::CLayout_64xN<{n}>"
    lines = [f'printf("{name}|"), print({layout}{{}}), printf("\\n");' for name, layout in layouts.items()]
    head = "#include <cute/tensor.hpp>\n#include <cute/atom/mma_atom.hpp>\nusing namespace cute;\n"
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch) / "record"
        folders = [f"-I{folder}" for folder in CUTE_HEADERS]
        source = head + "int main() {\n" + "\n".join(lines) + "\n}\n"
        run(["g++", "-std=c++17", "-w", *folders, "-xc++", "-", "-o", program], stdin=source)
        Path(__file__).with_name("cute_traits.txt").write_text(run([program]))


if __name__ == "__main__":
    main()
