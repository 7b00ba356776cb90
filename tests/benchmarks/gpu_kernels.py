"""Compiles the example kernels and their twins, and compares registers and inner loops. It needs no GPU.

A kernel's inner loop is its longest. With --cute it also takes CuTe's twins, and times the compiler.
"""

import re
import resource
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from support.tools import CUTE_HEADERS, DISASSEMBLER, INCLUDE, ROOT, finish, in_parallel, need, run

KERNELS = ["gemm", "transpose", "tensor_core_gemm"]
ARCHITECTURES = ["sm_80", "sm_90"]
# The one target that is missed against a hand-written twin, and by how many instructions; see docs/performance.md.
KNOWN_MISSES = {"transpose, sm_80": 2}
NVCC = ["nvcc", "-std=c++20", "--expt-relaxed-constexpr", "-x", "cu", INCLUDE, f"-I{CUTE_HEADERS[0]}"]


class Usage(NamedTuple):
    registers: int
    loop: int
    stack: int


def source_of(kernel: str, side: str) -> Path:
    return ROOT / (f"docs/examples/{kernel}.cuh" if side == "dimlit" else f"tests/benchmarks/gpu/{side}_{kernel}.cuh")


def usage(job: tuple[str, str, str]) -> Usage:
    kernel, architecture, side = job
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(scratch) / "kernel.cubin"
        report = run(
            [*NVCC, "-w", f"-arch={architecture}", "-Xptxas=-v", "-cubin", source_of(kernel, side), "-o", built]
        )
        code = run([DISASSEMBLER, "-sass", built])
    stack, registers = re.findall(r"(\d+) bytes stack.*?Used (\d+) reg", report, re.S)[0]
    jumps = [(int(at, 16), int(to, 16)) for at, to in re.findall(r"/\*(\w{4})\*/[^;\n]*\bBRA\b[^;]*?(0x\w+) ?;", code)]
    start, end = max(((to, at) for at, to in jumps), key=lambda loop: loop[1] - loop[0])
    # A compiler may unroll the loop, so count for each pair of barriers.
    body = [text for at, text in re.findall(r"/\*(\w{4})\*/([^;\n]*);", code) if start <= int(at, 16) <= end]
    return Usage(int(registers), round(2 * len(body) / sum("BAR.SYNC" in text for text in body)), int(stack))


def seconds_to_compile(kernel: str, side: str) -> float:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    with tempfile.TemporaryDirectory() as scratch:
        before = used()
        run([*NVCC, "-w", "-arch=sm_80", "-c", source_of(kernel, side), "-o", Path(scratch) / "kernel.o"])
        return used() - before


def measure(with_cute: bool) -> list[str]:
    """Prints tables, and returns what is over."""
    sides = ["dimlit", "hand", "cute"] if with_cute else ["dimlit", "hand"]
    jobs = [(kernel, architecture, side) for kernel in KERNELS for architecture in ARCHITECTURES for side in sides]
    found = in_parallel(usage, jobs)
    print(f"| {' / '.join(sides)} | registers | inner loop |\n|---|---|---|")
    over = []
    for start in range(0, len(jobs), len(sides)):
        name = "{}, {}".format(*jobs[start])
        ours, *twins = row = found[start : start + len(sides)]
        print(f"| {name} | " + " | ".join(" / ".join(str(side[i]) for side in row) for i in range(2)) + " |")
        shortest = min(twin.loop for twin in twins)
        checks = {
            "has a stack": ours.stack == 0,
            "has too many registers": ours.registers <= 1.1 * min(twin.registers for twin in twins),
            "has too long a loop": ours.loop <= max(1.05 * shortest, shortest + KNOWN_MISSES.get(name, 0)),
        }
        over += [f"{name} {fault}" for fault, holds in checks.items() if not holds]
    for kernel in KERNELS if with_cute else []:
        best = {side: min(seconds_to_compile(kernel, side) for _ in range(3)) for side in sides}
        print(f"nvcc on {kernel}: " + " / ".join(f"{seconds:.1f} s" for seconds in best.values()))
    return over


if __name__ == "__main__":
    need("nvcc", DISASSEMBLER)
    finish(measure("--cute" in sys.argv), 3 * len(KERNELS) * len(ARCHITECTURES))
