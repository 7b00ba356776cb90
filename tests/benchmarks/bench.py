"""Measures dimlit beside its peers, and prints the tables of docs/performance.md."""

import argparse
import itertools
import os
import re
import statistics
import subprocess
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks import (
    algebra_workloads,
    chart,
    derivation_time,
    gpu_kernels,
    instructions,
    kernel_time,
    offsets,
    runtime,
    workloads,
)
from support.modules import NEWEST_GCC, as_importer, build_module
from support.releases import RELEASES, unpack
from support.tools import CUTE_HEADERS, INCLUDE, ROOT, TOOLS, in_parallel, need, run

HERE = Path(__file__).resolve().parent
EXAMPLES = ROOT / "docs" / "examples"
COMPILERS = {"g++ 12": "g++", "clang 19": "clang++-19"}
ALL_COMPILERS = COMPILERS | {"nvcc 13": "nvcc"}
MODULE_COMPILERS = {"g++ 16": str(NEWEST_GCC), "clang 19": "clang++-19"}
PEER_HEADERS = [TOOLS / "libraries" / "include", *CUTE_HEADERS]
ROUNDS = 7


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in [head, ["---"] * len(head), *rows]:
        print("| " + " | ".join(row) + " |")
    print(flush=True)


class Cost(NamedTuple):
    seconds: float
    mebibytes: float
    object_bytes: int


class Job(NamedTuple):
    source: str
    flags: Sequence[str] = (INCLUDE,)


def command_for(compiler: str, job: Job, scratch: Path) -> list[str | Path]:
    (scratch / "work.cpp").write_text(job.source)
    search = [f"-I{EXAMPLES}", *(f"-idirafter{folder}" for folder in PEER_HEADERS)]
    if compiler == "nvcc":
        search = ["-x", "cu", "--expt-relaxed-constexpr", f"-I{EXAMPLES}", *(f"-I{folder}" for folder in CUTE_HEADERS)]
    return [compiler, "-std=c++20", "-w", *job.flags, *search, "-c", scratch / "work.cpp", "-o", scratch / "work.o"]


def compile_once(compiler: str, job: Job, scratch: Path) -> Cost:
    process = subprocess.Popen(command_for(compiler, job, scratch))
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, f"{compiler} failed on {job.source[:200]}"
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, (scratch / "work.o").stat().st_size)


def best_costs(jobs: Mapping[str, Job], compilers: Iterable[str], scratch: Path) -> dict[tuple[str, str], Cost]:
    """Takes the jobs in turn. Noise matters less to one that takes long, so it gets fewer rounds."""
    best: dict[tuple[str, str], Cost] = {}
    for round_number, name, label in itertools.product(range(ROUNDS), jobs, compilers):
        if round_number == 0 or best[name, label].seconds < (15 if round_number < 2 else 4):
            cost = compile_once((ALL_COMPILERS | MODULE_COMPILERS)[label], jobs[name], scratch)
            best[name, label] = min(cost, best.get((name, label), cost))
    return best


def compiler_instructions(work: tuple[str, Job]) -> int:
    """What the compiler executes, which unlike its time does not jitter."""
    with tempfile.TemporaryDirectory() as scratch:
        count = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--trace-children=yes"]
        report = run([*count, f"--cachegrind-out-file={os.devnull}", *command_for(*work, Path(scratch))])
    return sum(int(total.replace(",", "")) for total in re.findall(r"I +refs: +([\d,]+)", report))


def spellings(scratch: Path, released: str, chart_file: Path | None) -> None:
    ours = {name: Job(workloads.dimlit(300, name)) for name in workloads.SPELLINGS}
    before = {f"{name} before": Job(job.source, [released]) for name, job in ours.items()}
    peers = {name: Job(write(300)) for name, write in workloads.PEERS.items()}
    others = {
        "words, through `dimlit.hpp`": Job(workloads.dimlit(300, "words", "dimlit/dimlit.hpp")),
        "words, 3,000 shapes": Job(workloads.dimlit(3000, "words")),
        "words, rank 64": Job(workloads.dimlit_of_rank(64)),
        "`dimlit/shape.hpp` alone": Job("#include <dimlit/shape.hpp>\n"),
        "`dimlit/dimlit.hpp` alone": Job("#include <dimlit/dimlit.hpp>\n"),
        "mdspan's header alone": Job("#include <experimental/mdspan>\n"),
        "ResNet-50 example": Job((EXAMPLES / "resnet50.cpp").read_text()),
    }
    before["`dimlit/dimlit.hpp` alone before"] = Job("#include <dimlit/dimlit.hpp>\n", [released])
    best = best_costs(ours | before | peers | others, COMPILERS, scratch)
    header, peer_header = "`dimlit/dimlit.hpp` alone", "mdspan's header alone"
    counted = [(name, label) for name in [*ours, "mdspan", header, peer_header] for label in COMPILERS]
    jobs = ours | peers | others
    counts = in_parallel(compiler_instructions, [(COMPILERS[label], jobs[name]) for name, label in counted])
    executed = dict(zip(counted, counts, strict=True))

    def ratios(name: str, label: str) -> list[str]:
        against = peer_header if name == header else "mdspan"
        now, then, peer = (best[key, label].seconds for key in (name, f"{name} before", against))
        return [f"{now / peer:.2f} ({then / peer:.2f})", f"{executed[name, label] / executed[against, label]:.2f}"]

    table(
        ["to mdspan", *(f"{label}, {what}" for label in COMPILERS for what in ("time", "instructions"))],
        ([name, *(cell for label in COMPILERS for cell in ratios(name, label))] for name in [*ours, header]),
    )
    table(
        ["file", *COMPILERS],
        ([name, *("{:.2f} s, {:.0f} MiB".format(*best[name, c]) for c in COMPILERS)] for name in ours | peers | others),
    )
    if chart_file:
        times = {
            label: {"dimlit": max(best[name, label].seconds for name in ours)}
            | {name: best[name, label].seconds for name in peers}
            for label in COMPILERS
        }
        chart_file.write_text(chart.draw("CPU time to compile 300 shapes, in dimlit's slowest spelling", times))


def imported(scratch: Path) -> None:
    sources = {name: workloads.dimlit(300, name, "dimlit/dimlit.hpp") for name in workloads.SPELLINGS}
    sources["no shapes"] = workloads.dimlit(0, header="dimlit/dimlit.hpp")
    columns = {}
    for label, compiler in MODULE_COMPILERS.items():
        flags = build_module(compiler, scratch / Path(compiler).name)
        jobs = {"mdspan": Job(workloads.mdspan(300))}
        for name, source in sources.items():
            jobs |= {f"{name}, import": Job(as_importer(source), flags), f"{name}, include": Job(source)}
        best = best_costs(jobs, [label], scratch)
        for way in ("import", "include"):
            times = [best[f"{name}, {way}", label].seconds for name in sources]
            columns[f"{label}, {way}"] = [f"{seconds / best['mdspan', label].seconds:.2f}" for seconds in times]
    table(["to mdspan", *columns], zip(sources, *columns.values(), strict=True))


def unoptimised(scratch: Path) -> None:
    rows = rows_of("unoptimised.cpp", scratch, optimisation="-O0")
    table(["to a raw pointer, at `-O0`", *COMPILERS], ([row[0][0], *(r[1] for r in row)] for row in rows))


def view_kernels(scratch: Path, released: str) -> None:
    rows = []
    for count, flags in [(200, ["-O2"]), (25, ["-O0", "-fsanitize=address,undefined"])]:
        jobs = {
            "dimlit": Job(workloads.view_kernels(count, "dimlit"), [INCLUDE, *flags]),
            "before": Job(workloads.view_kernels(count, "dimlit"), [released, *flags]),
            "mdspan": Job(workloads.view_kernels(count, "mdspan"), flags),
        }
        costs = best_costs(jobs, ["g++ 12"], scratch).values()
        cells = [f"{cost.seconds:.1f} s, {cost.mebibytes:.0f} MiB, {cost.object_bytes / 1e6:.2f} MB" for cost in costs]
        rows.append([f"{count} at `{' '.join(flags)}`", *cells])
    table(["view kernels, g++ 12", "dimlit", f"release {RELEASES[-1]}", "mdspan"], rows)


def algebra(scratch: Path) -> None:
    def cell(ours: Cost, theirs: Cost) -> str:
        times = f"1/{theirs.seconds / ours.seconds:.1f}: {ours.seconds:.1f} and {theirs.seconds:.1f} s"
        return f"{times}, {ours.mebibytes:.0f} and {theirs.mebibytes:.0f} MiB"

    rows = []
    for name, draw in algebra_workloads.WORKLOADS.items():
        jobs = {
            "unnamed": Job(algebra_workloads.dimlit(draw)),
            "named": Job(algebra_workloads.dimlit(draw, names=True)),
            "CuTe": Job(algebra_workloads.cute(draw)),
        }
        best = best_costs(jobs, ALL_COMPILERS, scratch)
        rows.append([name, *(cell(max(best["unnamed", c], best["named", c]), best["CuTe", c]) for c in ALL_COMPILERS)])
    table(["100 calls, dimlit and CuTe", *ALL_COMPILERS], rows)

    rows = []
    for pitch in (64, 72, 65):
        checks = algebra_workloads.bank_checks(pitch)
        best = best_costs({name: Job(source) for name, source in checks.items()}, ALL_COMPILERS, scratch)
        rows += [
            [
                f"{name}, pitch {pitch}",
                *(f"{best[name, c].seconds - best['nothing', c].seconds:.2f} s" for c in ALL_COMPILERS),
            ]
            for name in list(checks)[1:]
        ]
    table(["a 128 by 64 tile", *ALL_COMPILERS], rows)
    table(
        ["time and stack", *COMPILERS],
        ([row[0][0], *(r[1] for r in row)] for row in rows_of("run_time_algebra.cpp", scratch)),
    )
    offsets.measure(with_cute=True)


def rows_of(
    program: str, scratch: Path, headers: str = INCLUDE, optimisation: str = "-O2"
) -> list[Sequence[list[str]]]:
    """Each line that a benchmark prints, from each compiler's build of it."""
    outputs = []
    for compiler in COMPILERS.values():
        flags = [
            "-std=c++20",
            optimisation,
            "-DNDEBUG",
            headers,
            "-isystem/usr/include/eigen3",
            f"-idirafter{PEER_HEADERS[0]}",
        ]
        run([compiler, *flags, HERE / program, "-o", scratch / "job"])
        outputs.append([line.split("\t") for line in run([scratch / "job"]).splitlines()])
    return list(zip(*outputs, strict=True))


def run_time(scratch: Path, released: str) -> None:
    def cell(now: list[str], before: list[str]) -> str:
        ours, theirs = float(now[2]), float(now[3])
        unit, size = ("µs", 1000) if ours > 10_000 else ("ns", 1)
        return f"{theirs / ours:.2f}x ({float(before[3]) / float(before[2]):.2f}x), {ours / size:.1f} {unit}"

    rows = [
        [*now[0][:2], *map(cell, now, before)]
        for program in ("run_time.cpp", "layout_copy.cpp")
        for now, before in zip(rows_of(program, scratch), rows_of(program, scratch, released), strict=True)
    ]
    table(["job", "peer", *COMPILERS], rows)
    table(
        ["bytes of stack", *COMPILERS],
        ([f"`{row[0][0]}`", *(r[1] for r in row)] for row in rows_of("stack_use.cpp", scratch)),
    )


def symbolic(scratch: Path) -> None:
    def cell(ours: Cost, plain: Cost) -> str:
        return f"{ours.seconds / plain.seconds:.1f}: {ours.seconds:.1f} and {plain.seconds:.1f} s"

    rows = []
    for name, symbols in workloads.TRANSFORMER_SYMBOLS.items():
        jobs = {"symbols": Job(workloads.transformer(symbols)), "plain": Job(workloads.transformer(None))}
        best = best_costs(jobs, ALL_COMPILERS, scratch)
        rows.append([name, *(cell(best["symbols", c], best["plain", c]) for c in ALL_COMPILERS)])
    table(["the transformer, with symbols and with `?`", *ALL_COMPILERS], rows)
    run(["g++", "-std=c++20", "-O2", INCLUDE, HERE / "symbolic_inference.cpp", "-o", scratch / "infer"])
    print(run([TOOLS / "jax" / "bin" / "python", HERE / "against_jax.py", scratch / "infer"]))


def kernels(scratch: Path) -> None:
    gpu_kernels.measure(with_cute=True)
    print()
    kernel_time.measure()
    cells: dict[str, list[list[float]]] = {}
    for row in rows_of("copy_grid.cpp", scratch):
        cells.setdefault(row[0][0], []).append([float(line[3]) for line in row])

    def summary(ratios: Sequence[float]) -> str:
        return f"{statistics.median(ratios):.2f}, {max(ratios):.2f}, {sum(ratio > 1.1 for ratio in ratios)}"

    print()
    table(
        ["`copy` to a loop: median, worst, cells over 1.1", *COMPILERS],
        ([layout, *map(summary, zip(*ratios, strict=True))] for layout, ratios in cells.items()),
    )


def layouts(scratch: Path) -> None:
    derivation_time.measure()
    program = scratch / "derived_layouts"
    run(["g++", "-std=c++20", "-O2", INCLUDE, f"-I{HERE.parent}", HERE / "derived_layouts.cpp", "-o", program])
    print("\n" + run([program]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chart", type=Path, help="where to draw the compile times, as SVG")
    parser.add_argument(
        "--only",
        choices=[
            "shapes",
            "module",
            "views",
            "unoptimised",
            "run",
            "algebra",
            "kernels",
            "layouts",
            "symbolic",
            "runtime",
        ],
    )
    options = parser.parse_args()
    need(*ALL_COMPILERS.values(), NEWEST_GCC, *PEER_HEADERS, "/usr/include/eigen3", "valgrind")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        released = f"-I{unpack(RELEASES[-1], scratch) / 'include'}"
        print(f"In brackets: the same ratio for release {RELEASES[-1]}.\n")
        if options.only in (None, "shapes"):
            spellings(scratch, released, options.chart)
        if options.only in (None, "module"):
            imported(scratch)
        if options.only in (None, "unoptimised"):
            unoptimised(scratch)
        if options.only in (None, "views"):
            view_kernels(scratch, released)
        if options.only in (None, "algebra"):
            algebra(scratch)
        if options.only in (None, "kernels"):
            kernels(scratch)
        if options.only in (None, "layouts"):
            layouts(scratch)
        if options.only in (None, "symbolic"):
            symbolic(scratch)
        if options.only in (None, "runtime"):
            table(runtime.HEAD, runtime.rows(runtime.all_graphs(scratch), scratch))
        if options.only in (None, "run"):
            run_time(scratch, released)
            instructions.main()


if __name__ == "__main__":
    main()
