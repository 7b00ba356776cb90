"""Counts the instructions of offsets.cpp, which has no branches. Ours must be no more than any twin's.

Moves between registers are left out on the host, since they come from where a function's arguments arrive.
"""

import re
import sys
import tempfile
from pathlib import Path

from support.tools import CUTE_HEADERS, DISASSEMBLER, INCLUDE, finish, in_parallel, need, run

SOURCE = Path(__file__).resolve().with_name("offsets.cpp")
BUILDS = {
    "g++ 12": ["g++", "-O2", "-c"],
    "clang 19": ["clang++-19", "-O2", "-c"],
    "nvcc, sm_80": ["nvcc", "--expt-relaxed-constexpr", "-x", "cu", "-arch=sm_80", "-Xptxas=-v", "-cubin"],
}


def count(build: list[str]) -> dict[str, int]:
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(scratch) / "offsets"
        report = run([*build, "-std=c++20", "-w", INCLUDE, SOURCE, "-o", built])
        if build[0] != "nvcc":
            code = run(["objdump", "-d", "--no-show-raw-insn", built])
            bodies = re.findall(r"<(\w+)>:\n(.*?)\tret", code, re.S)
            return {name: len(re.findall(r":\t(?!mov +%\w+,%)", body)) for name, body in bodies}
        assert set(re.findall(r"(\d+) bytes stack", report)) == {"0"}, report
        bodies = re.findall(r"Function : (\w+)(.*?)EXIT", run([DISASSEMBLER, "-sass", built]), re.S)
        return {name: body.count(";") for name, body in bodies}


def measure(with_cute: bool) -> list[str]:
    """Prints a table, and returns what is over."""
    twins = ["hand", "cute"] if with_cute else ["hand"]
    flags = ["-DWITH_CUTE", *(f"-I{folder}" for folder in CUTE_HEADERS)] if with_cute else []
    counts = in_parallel(count, [build + flags for build in BUILDS.values()])
    print(f"| instructions, {' / '.join(['dimlit', *twins])} | {' | '.join(BUILDS)} |\n" + "|---" * 4 + "|")
    over = []
    for job in (name.removeprefix("hand_") for name in counts[0] if name.startswith("hand_")):
        rows = [[found[f"{side}_{job}"] for side in ["dimlit", *twins]] for found in counts]
        print(f"| {job.replace('_', ' ')} | " + " | ".join(" / ".join(map(str, row)) for row in rows) + " |")
        over += [f"{build}: {job} takes {row}" for build, row in zip(BUILDS, rows, strict=True) if row[0] > min(row)]
    return over


if __name__ == "__main__":
    need("objdump", DISASSEMBLER, *(build[0] for build in BUILDS.values()))
    finish(measure("--cute" in sys.argv), SOURCE.read_text().count("\nTWINS") * len(BUILDS))
