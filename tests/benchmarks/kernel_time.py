"""Times nvcc and NVRTC on the example kernels, beside their twins. Name some rows to measure only those."""

import itertools
import resource
import sys
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from benchmarks.gpu_kernels import ALL_KERNELS, NVCC, source_of, target_of
from support.run_time_compiler import OPTIONS, build_compiler
from support.tools import Command, need, run

ROUNDS = 5
LONG_SECONDS = 20  # Noise matters less to a job that takes so long, and it runs once.
# The tile's rows and columns, and the warps along each.
CONFIGURATIONS = [
    (rows, columns, *warps)
    for rows, columns in itertools.product((64, 128), repeat=2)
    for warps in ((2, 2), (1, 4), (4, 1), (2, 4))
]


def seconds_of(command: Command) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    run(command)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def best_seconds(commands: Mapping[str, Command]) -> dict[str, float]:
    """Takes the commands in turn."""
    best = {side: seconds_of(command) for side, command in commands.items()}
    for _, side in itertools.product(range(1, ROUNDS), commands):
        if best[side] < LONG_SECONDS:
            best[side] = min(best[side], seconds_of(commands[side]))
    return best


def all_rows(scratch: Path) -> dict[str, dict[str, Command]]:
    def with_nvcc(source: Path, architecture: str = "sm_80") -> Command:
        return [*NVCC, "-w", target_of(architecture), "-c", source, "-o", scratch / "kernel.o"]

    def written(name: str, side: str, lines: Iterable[str], before: str = "") -> Command:
        source = scratch / f"{name}_{side}.cu"
        source.write_text(f'{before}#include "{source_of("tensor_core_gemm", side)}"\n' + "\n".join(lines) + "\n")
        return with_nvcc(source)

    rows = {
        name: {side: with_nvcc(source_of(name, side), kernel.architectures[0]) for side in ("dimlit", "hand", "cute")}
        for name, kernel in ALL_KERNELS.items()
    }
    spellings = {
        "dimlit": "tensor_core_gemm::kernel<half, {}, {}, 64, {}, {}>",
        "hand": "hand_tiled_gemm<{}, {}, {}, {}>",
    }
    rows["sixteen"] = {
        side: written(
            "sixteen", side, (f"auto* k{i} = {kernel.format(*sizes)};" for i, sizes in enumerate(CONFIGURATIONS))
        )
        for side, kernel in spellings.items()
    }
    rows["include"] = {
        "dimlit": written("include", "hand", [], "#include <dimlit/nvidia.hpp>\n"),
        "hand": rows["tensor_core_gemm"]["hand"],
    }
    compiler = build_compiler(scratch)
    for name, options in {"nvrtc": OPTIONS, "nvrtc_linked": ["-dlto", *OPTIONS]}.items():
        rows[name] = {
            side: [compiler, source_of("tensor_core_gemm", side), scratch / "kernel.cubin", *options]
            for side in ("dimlit", "hand")
        }
    return rows


def measure(wanted: Iterable[str] = ()) -> None:
    print("| seconds | dimlit | by hand | CuTe | to by hand | to CuTe |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        rows = all_rows(Path(scratch))
        for name in wanted or rows:
            best = best_seconds(rows[name])
            ours, hand, cute = best["dimlit"], best["hand"], best.get("cute")
            peer, share = (f"{cute:.1f}", f"1/{cute / ours:.1f}") if cute else ("", "")
            print(f"| {name} | {ours:.1f} | {hand:.1f} | {peer} | {ours / hand:.1f} | {share} |", flush=True)


if __name__ == "__main__":
    need("nvcc", "g++")
    measure(sys.argv[1:])
