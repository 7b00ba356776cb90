"""Measures dimlit beside its peers, and prints the tables of docs/performance.md."""

import argparse
import os
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks import chart, instructions, stand_ins, workloads
from support.tools import INCLUDE, ROOT, TOOLS, need, run

HERE = Path(__file__).resolve().parent
EXAMPLES = ROOT / "docs" / "examples"
COMPILERS = {"g++ 12": "g++", "clang 19": "clang++-19"}
CUDA = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda")) / "include"
PEER_HEADERS = [TOOLS / "libraries" / "include", TOOLS / "cutlass" / "include", CUDA, CUDA / "cccl"]
ROUNDS = 9


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in [head, ["---"] * len(head), *rows]:
        print("| " + " | ".join(row) + " |")
    print(flush=True)


def compile_once(compiler: str, source: Path) -> tuple[float, float]:
    """The CPU seconds and peak MiB of one compilation."""
    search = [f"-idirafter{folder}" for folder in PEER_HEADERS]
    process = subprocess.Popen(
        [compiler, "-std=c++20", "-w", INCLUDE, f"-I{EXAMPLES}", *search, "-c", source, "-o", os.devnull]
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, f"{compiler} failed on {source}"
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def compile_cost(scratch: Path, chart_file: Path | None) -> None:
    libraries = {"dimlit": workloads.dimlit, **workloads.PEERS}
    sources = {name: write(300) for name, write in libraries.items()} | {
        "dimlit, through `dimlit.hpp`": workloads.dimlit(300, "dimlit/dimlit.hpp"),
        "bare stand-in": workloads.with_stand_in(300, stand_ins.BARE),
        "checked stand-in": workloads.with_stand_in(300, stand_ins.CHECKED),
        "`dimlit/dimlit.hpp` alone": "#include <dimlit/dimlit.hpp>\n",
        "mdspan's header alone": "#include <experimental/mdspan>\n",
        "`dimlit/shape.hpp` alone": "#include <dimlit/shape.hpp>\n",
        "the same, without any rule": workloads.shape_header_without_rules(),
        "its standard headers alone": workloads.standard_headers_of("dimlit/shape.hpp"),
        "dimlit, 3,000 shapes": workloads.dimlit(3000),
        "dimlit, rank 8": workloads.dimlit_of_rank(8),
        "dimlit, rank 64": workloads.dimlit_of_rank(64),
        "ResNet-50 example": (EXAMPLES / "resnet50.cpp").read_text(),
        "ViT example": (EXAMPLES / "vit_block.cpp").read_text(),
    }
    best: dict[tuple[str, str], tuple[float, float]] = {}
    for round_number in range(ROUNDS):
        for name, text in sources.items():
            (scratch / "work.cpp").write_text(text)
            for label, compiler in COMPILERS.items():
                # Noise matters less to what takes long.
                if round_number < 3 or best[name, label][0] < 3:
                    cost = compile_once(compiler, scratch / "work.cpp")
                    best[name, label] = min(cost, best.get((name, label), cost))
    table(
        ["file", *COMPILERS],
        ([name, *("{:.2f} s, {:.0f} MiB".format(*best[name, c]) for c in COMPILERS)] for name in sources),
    )

    def ratio(ours: str, others: Iterable[str]) -> list[str]:
        return [f"{best[ours, c][0] / min(best[other, c][0] for other in others):.2f}" for c in COMPILERS]

    table(
        ["ratio of times", "target", *COMPILERS],
        [
            ["300 shapes, to the fastest peer", "0.33", *ratio("dimlit", workloads.PEERS)],
            ["the bare stand-in, to it", "", *ratio("bare stand-in", workloads.PEERS)],
            ["the checked stand-in, to it", "", *ratio("checked stand-in", workloads.PEERS)],
            ["`dimlit.hpp`, to mdspan's header", "1", *ratio("`dimlit/dimlit.hpp` alone", ["mdspan's header alone"])],
            [
                "`shape.hpp`, to its standard headers",
                "1.25",
                *ratio("`dimlit/shape.hpp` alone", ["its standard headers alone"]),
            ],
            ["the same, without any rule", "", *ratio("the same, without any rule", ["its standard headers alone"])],
            ["3,000 shapes, to 300", "12", *ratio("dimlit, 3,000 shapes", ["dimlit"])],
            ["rank 64, to rank 8", "9.6", *ratio("dimlit, rank 64", ["dimlit, rank 8"])],
        ],
    )
    if chart_file:
        times = {label: {name: best[name, label][0] for name in libraries} for label in COMPILERS}
        chart_file.write_text(chart.draw("CPU time to compile 300 shapes", times))


def rows_of(program: str, scratch: Path) -> Iterable[Sequence[list[str]]]:
    """Each line that a benchmark prints, from each compiler's build of it."""
    outputs = []
    for compiler in COMPILERS.values():
        run(
            [
                compiler,
                "-std=c++20",
                "-O2",
                "-DNDEBUG",
                INCLUDE,
                "-isystem/usr/include/eigen3",
                HERE / program,
                "-o",
                scratch / "job",
            ]
        )
        outputs.append([line.split("\t") for line in run([scratch / "job"]).splitlines()])
    return zip(*outputs, strict=True)


def run_time(scratch: Path) -> None:
    def cell(ours: float, theirs: float) -> str:
        unit, size = ("µs", 1000) if ours > 10_000 else ("ns", 1)
        digits = 2 if ours < 2 else 1
        return f"{theirs / ours:.2f}x ({ours / size:.{digits}f} / {theirs / size:.{digits}f} {unit})"

    rows = [*rows_of("run_time.cpp", scratch), *rows_of("layout_copy.cpp", scratch)]
    table(["job", "peer", *COMPILERS], ([*row[0][:2], *(cell(float(r[2]), float(r[3])) for r in row)] for row in rows))
    table(
        ["bytes of stack", *COMPILERS],
        ([f"`{row[0][0]}`", *(r[1] for r in row)] for row in rows_of("stack_use.cpp", scratch)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chart", type=Path, help="where to draw the compile times, as SVG")
    parser.add_argument("--only", choices=["compile", "run"])
    options = parser.parse_args()
    need(*COMPILERS.values(), *PEER_HEADERS, "/usr/include/eigen3")
    with tempfile.TemporaryDirectory() as scratch:
        if options.only != "run":
            compile_cost(Path(scratch), options.chart)
        if options.only != "compile":
            run_time(Path(scratch))
            instructions.main()


if __name__ == "__main__":
    main()
