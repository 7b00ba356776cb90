"""Counts the instructions that dimlit executes beside hand-written twins. Counts do not jitter, so CI checks them."""

import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from support.tools import INCLUDE, ROOT, finish, in_parallel, need, run

HERE = ROOT / "tests" / "benchmarks"
BUILDS = [(compiler, level) for compiler in ("g++", "clang++-19") for level in ("-O2", "-O3")]
# g++ 12 joins two symbols in a vector register and spills it. With -fno-tree-slp-vectorize it takes fewer than by hand.
KNOWN_EXCESS = {("g++", "symbolic_concat"): 2}


@dataclass
class Pair:
    job: str
    ours: int
    hand: int
    vectorised: tuple[bool, bool]

    def holds(self, compiler: str) -> bool:
        if self.job.startswith("kernel_"):
            return self.ours <= 1.02 * self.hand and self.vectorised[0] >= self.vectorised[1]
        return self.ours <= self.hand + KNOWN_EXCESS.get((compiler, self.job), 0)


def measure(build: tuple[str, str]) -> list[Pair]:
    with tempfile.TemporaryDirectory() as scratch:
        program, counts = Path(scratch) / "twins", Path(scratch) / "counts"
        sources = [HERE / name for name in ("twins.cpp", "decoder_twins.cpp", "twins_main.cpp")]
        # Bound at once, so that the first twin to call the C library does not pay for linking it.
        run([*build, "-std=c++20", INCLUDE, *sources, "-Wl,-z,now", "-o", program])
        run(["valgrind", "--tool=callgrind", "--compress-strings=no", f"--callgrind-out-file={counts}", program])
        code = run(["objdump", "-dC", "--no-show-raw-insn", program])
        blocks = [block.splitlines() for block in re.split(r"^fn=", counts.read_text(), flags=re.M)[1:]]
    executed: dict[str, int] = {}
    callees: dict[str, set[str]] = {}
    for name, *lines in blocks:
        if twin := re.match(r"(?:dimlit|hand)_\w+", name):
            # The cost lines of calls are inclusive, so this sum is too.
            cost = sum(int(line.split()[1]) for line in lines if re.fullmatch(r"[-+*\d]+ \d+", line))
            executed[twin[0]] = executed.get(twin[0], 0) + cost
            callees.setdefault(twin[0], {name}).update(line[4:] for line in lines if line.startswith("cfn="))
    bodies = dict(re.findall(r"^[0-9a-f]+ <(.+)>:\n((?:.+\n)+)", code, flags=re.M))

    def is_vectorised(twin: str) -> bool:
        return any("mulps" in bodies.get(name, "") for name in callees[twin])

    jobs = sorted(name.removeprefix("hand_") for name in executed if name.startswith("hand_"))
    return [
        Pair(
            job,
            executed[f"dimlit_{job}"],
            executed[f"hand_{job}"],
            (is_vectorised(f"dimlit_{job}"), is_vectorised(f"hand_{job}")),
        )
        for job in jobs
    ]


def main() -> None:
    need("valgrind", "objdump", *(compiler for compiler, _ in BUILDS))
    results = in_parallel(measure, BUILDS)
    print("| instructions, dimlit / by hand | " + " | ".join(" ".join(build) for build in BUILDS) + " |")
    print("|---" * (len(BUILDS) + 1) + "|")
    for row in zip(*results, strict=True):
        cells = [
            f"{pair.ours / pair.hand:.3f}{' vectorised' if pair.vectorised[0] else ''}"
            if pair.job.startswith("kernel_")
            else f"{pair.ours} / {pair.hand}"
            for pair in row
        ]
        print(f"| {row[0].job.removeprefix('kernel_').replace('_', ' ')} | " + " | ".join(cells) + " |")
    failures = [
        f"{build}: {pair}"
        for build, pairs in zip(BUILDS, results, strict=True)
        for pair in pairs
        if not pair.holds(build[0])
    ]
    finish(failures, sum(map(len, results)))


if __name__ == "__main__":
    main()
