"""Reads the sentences that failed checks would print out of compiled kernels. It needs no GPU."""

import re
import tempfile
from pathlib import Path

from support.tools import INCLUDE, finish, in_parallel, need, run

SOURCE = """
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;
using Image = dl::shape<"N=?, H=4, W=5, C=3">;
__global__ void kernel(dl::packed_view<float, dl::shape<"M=1024, N=?">> v, Image image, const int* n, long* out) {
  // Each call has numbers of its own, or the optimiser would drop the checks that earlier ones imply.
  dl::tile<"M=64, N=16">(v, n[0], n[1])(0, 0) = 0;
  out[0] = dl::squeeze<"N">(image).size() + dl::shape<"rows=?, 3">{n[2]}.size() + dl::repeat<"C">(image, n[3]).size();
  out[1] = dl::try_broadcast(image, dl::shape<"?, ?">{n[4], n[5]}).error().c_str()[n[6]];
}
"""
PRINTED = [
    "tile: the index is outside the 16 by ? tiles of (M=1024, N=?)",
    "squeeze: N=? of (N=?, H=4, W=5, C=3) is not 1",
    "shape: the extents given for (rows=?, 3) include a negative one",
    "repeat: the number of repeats is ? but must be at least 0 for (N=?, H=4, W=5, C=3)",
]
RETURNED = "broadcast: C=3 of (N=?, H=4, W=5, C=3) does not broadcast with axis 1 (?) of (?, ?)"
HANDLER = ["-DDIMLIT_DEVICE_FAILURE_HANDLER=handle", "-rdc=true"]
# For each set of flags, the texts that the kernel must hold, and those that it must not.
CASES = [
    ([], [RETURNED, *(f"dimlit: {line}\n" for line in PRINTED)], ["is out of bounds for"]),
    (HANDLER, [RETURNED, *(f"{line}\0" for line in PRINTED)], ["dimlit: "]),
    (["-DDIMLIT_DEVICE_VALUES"], [" is out of bounds for ", "dimlit: %s\n"], PRINTED),
]


def check(case: tuple[list[str], list[str], list[str]]) -> list[str]:
    flags, wanted, unwanted = case
    with tempfile.TemporaryDirectory() as scratch:
        source, ptx = Path(scratch) / "kernel.cu", Path(scratch) / "kernel.ptx"
        source.write_text('extern "C" __device__ void handle(const char*);' + SOURCE)
        run(["nvcc", "-std=c++20", "--expt-relaxed-constexpr", INCLUDE, *flags, "-ptx", source, "-o", ptx])
        arrays = re.findall(r"\.b8 \S+ = \{([\d, ]+)\}", ptx.read_text())
    held = "".join("".join(chr(int(code)) for code in array.split(",")) + "\0" for array in arrays)
    missing = [f"{flags}: no {text!r}" for text in wanted if text not in held]
    return missing + [f"{flags}: has {text!r}" for text in unwanted if text in held]


if __name__ == "__main__":
    need("nvcc")
    finish([fault for faults in in_parallel(check, CASES) for fault in faults], sum(len(a + b) for _, a, b in CASES))
