"""Compiles the example kernels and their twins, and compares registers and inner loops. It needs no GPU.

With --cute it also shows CuTe's twins. Name some kernels to compile only those.
"""

import re
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from support.tools import CUTE_HEADERS, DISASSEMBLER, INCLUDE, ROOT, finish, in_parallel, need, run


class Kernel(NamedTuple):
    marker: str  # An instruction that tells the main loop.
    markers: int  # How many are in one step, since a compiler may unroll the loop.
    architectures: list[str]
    longest_loop: float = 1.05  # As a multiple of the hand-written twin's.


USUAL = ["sm_80"] if "--one-build" in sys.argv else ["sm_80", "sm_90"]
ALL_KERNELS = {
    "gemm": Kernel("BAR.SYNC", 2, USUAL),
    "transpose": Kernel("BAR.SYNC", 2, USUAL),
    "tensor_core_gemm": Kernel("BAR.SYNC", 1, USUAL),
    "attention": Kernel("BAR.SYNC", 2, USUAL),
    "hopper_gemm": Kernel("HGMMA", 4, ["sm_90a"], 1.15),
}
KERNELS = {name: kernel for name, kernel in ALL_KERNELS.items() if name in sys.argv} or ALL_KERNELS
NVCC = ["nvcc", "-std=c++20", "--expt-relaxed-constexpr", "-x", "cu", INCLUDE, f"-I{CUTE_HEADERS[0]}"]


class Usage(NamedTuple):
    registers: int
    loop: int
    whole: int
    stack: int


def source_of(kernel: str, side: str) -> Path:
    twin = ROOT / f"tests/benchmarks/gpu/{side}_{kernel}.cuh"
    return twin if twin.exists() else ROOT / f"docs/examples/{kernel}.cuh"


def target_of(architecture: str) -> str:
    """Unlike `-arch=sm_90a`, this makes no second pass for plain sm_90, which lacks wgmma."""
    virtual = architecture.replace("sm", "compute")
    return f"-gencode=arch={virtual},code={architecture}"


def main_loop(code: dict[int, str], marker: str) -> list[str]:
    """The shortest loop of those with the most markers, and the blocks outside it that lead back into it."""
    jumps = {at: int(found[1], 16) for at, text in code.items() if (found := re.search(r"\bBRA\b.*?(0x\w+)", text))}

    def between(first: int, last: int) -> list[str]:
        return [text for at, text in code.items() if first <= at <= last]

    def markers(loop: tuple[int, int]) -> int:
        return sum(marker in text for text in between(*loop))

    loops = [(to, at) for at, to in jumps.items() if to < at]
    start, end = max(loops, key=lambda loop: (markers(loop), loop[0] - loop[1]))
    body = between(start, end)
    for first in {to for at, to in jumps.items() if start <= at <= end < to}:
        last = next(at for at, text in code.items() if at >= first and re.match(r"BRA|EXIT|BPT", text))
        body += between(first, last) if start <= jumps.get(last, 0) <= end else []
    return body


def usage(job: tuple[str, str, str]) -> Usage:
    kernel, architecture, side = job
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(scratch) / "kernel.cubin"
        report = run(
            [*NVCC, "-w", target_of(architecture), "-Xptxas=-v", "-cubin", source_of(kernel, side), "-o", built]
        )
        listing = run([DISASSEMBLER, "-sass", built])
    stack, registers = re.findall(r"(\d+) bytes stack.*?Used (\d+) reg", report, re.S)[0]
    code = {
        int(at, 16): text.strip() for at, text in re.findall(r"/\*(\w{4})\*/([^;\n]*);", listing) if "NOP" not in text
    }
    loop = main_loop(code, KERNELS[kernel].marker)
    steps = sum(KERNELS[kernel].marker in text for text in loop) / KERNELS[kernel].markers
    return Usage(int(registers), round(len(loop) / steps), len(code), int(stack))


def measure(with_cute: bool) -> list[str]:
    """Prints tables, and returns what is over."""
    sides = ["dimlit", "hand", "cute"] if with_cute else ["dimlit", "hand"]
    jobs = [
        (kernel, architecture, side)
        for kernel in KERNELS
        for architecture in KERNELS[kernel].architectures
        for side in sides
    ]
    found = in_parallel(usage, jobs)
    print(f"| {' / '.join(sides)} | registers | main loop | whole kernel | stack |\n|---|---|---|---|---|")
    over = []
    for start in range(0, len(jobs), len(sides)):
        name = "{}, {}".format(*jobs[start])
        ours, hand, *_ = row = found[start : start + len(sides)]
        print(f"| {name} | " + " | ".join(" / ".join(str(side[i]) for side in row) for i in range(4)) + " |")
        checks = {
            "has a stack": ours.stack == 0,
            "has too many registers": ours.registers <= 1.1 * hand.registers,
            "has too long a loop": ours.loop <= KERNELS[jobs[start][0]].longest_loop * hand.loop,
        }
        over += [f"{name} {fault}" for fault, holds in checks.items() if not holds]
    return over


if __name__ == "__main__":
    need("nvcc", DISASSEMBLER)
    finish(measure("--cute" in sys.argv), 3 * sum(len(kernel.architectures) for kernel in KERNELS.values()))
