"""Guards compile cost with figures that do not jitter, from clang 19 and libc++, each against budgets.json.

Each figure leaves out what the standard headers that dimlit/shape.hpp needs cost alone, so a new one shows in full.
"""

import json
import tempfile
from pathlib import Path

from benchmarks import algebra_workloads, workloads
from support.tools import INCLUDE, ROOT, finish, need, run

COMPILER = ["clang++-19", "-std=c++20", "-stdlib=libc++", INCLUDE, f"-I{ROOT / 'docs' / 'examples'}", "-xc++", "-"]
ALLOWED_HEADERS = "array cstddef cstdint exception initializer_list optional span string_view type_traits utility"
BASELINE = "".join(f"#include <{name}>\n" for name in ALLOWED_HEADERS.split())
# Without this, libc++ includes most of itself, and a heavy header would add nothing.
LEAN = "-D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES"


def instantiations(source: str) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        trace = Path(scratch) / "trace.json"
        run(
            [*COMPILER, LEAN, "-c", f"-ftime-trace={trace}", "-ftime-trace-granularity=0", "-o", f"{scratch}/out.o"],
            stdin=source,
        )
        events = json.loads(trace.read_text())["traceEvents"]
    return sum(event["name"] in ("InstantiateClass", "InstantiateFunction") for event in events)


def preprocessed_bytes(source: str) -> int:
    return len("".join(run([*COMPILER, LEAN, "-E", "-P"], stdin=source).split()))


def main() -> None:
    need("clang++-19")
    headers = {
        f"dimlit/{name}.hpp": f"#include <dimlit/{name}.hpp>\n" for name in ("shape", "dimlit", "algebra", "symbolic")
    }
    sources = headers | {
        **{f"100 shapes, {spelling}": workloads.dimlit(100, spelling) for spelling in workloads.SPELLINGS},
        "25 view kernels": workloads.view_kernels(25, "dimlit"),
        "100 calls of the algebra": algebra_workloads.dimlit(algebra_workloads.mixed),
        "a symbolic transformer": workloads.transformer(workloads.TRANSFORMER_SYMBOLS["short names"]),
        "100 shapes of rank 64": workloads.dimlit_of_rank(64, 100),
        "resnet50.cpp": (ROOT / "docs" / "examples" / "resnet50.cpp").read_text(),
    }
    figures: dict[str, int] = {}
    for what, measure, measured in [
        ("template instantiations", instantiations, sources),
        ("preprocessed bytes", preprocessed_bytes, headers),
    ]:
        baseline = measure(BASELINE)
        figures |= {f"{what}: {name}": measure(source) - baseline for name, source in measured.items()}
    budgets = json.loads(Path(__file__).with_name("budgets.json").read_text())
    for name, figure in figures.items():
        print(f"{name}: {figure} of {budgets[name]}")
    finish([f"over budget: {name}" for name, figure in figures.items() if figure > budgets[name]], len(figures))


if __name__ == "__main__":
    main()
