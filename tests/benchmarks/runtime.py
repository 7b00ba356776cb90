"""Measures a table of shapes, requests and inference on whole models: runtime.py [graph...]."""

import json
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from support.tools import INCLUDE, ROOT, TOOLS, need, run

MODELS = ROOT / "tests" / "symbolic" / "models"
TORCH = TOOLS / "torch"
COMPILERS = {"g++ 12": "g++", "clang 19": "clang++-19"}
LAYERS = 64
HEAD = [
    *("model", "compiler", "nodes", "distinct shapes", "inference, µs a node", "PyTorch's time over that"),
    *("arena, µs a node", "`add`, ns", "100,000 shapes, KB", "`evaluate`, ns", "over by hand", "`bind` over that"),
]


def deep_decoder() -> tuple[Path, float]:
    """Its graph, and PyTorch's nanoseconds for a node. They are kept, since the export takes minutes."""
    graph, time = TORCH / f"decoder_{LAYERS}.json", TORCH / f"decoder_{LAYERS}.txt"
    if not time.exists():
        need(TORCH / "bin" / "python")
        time.write_text(run([TORCH / "bin" / "python", "-m", "symbolic.record_torch", str(LAYERS), graph]))
    return graph, float(time.read_text().split()[-1])


def deepened(decoder: Path, times: int, folder: Path) -> Path:
    """The decoder with its layers repeated, each with its own weights and cache. PyTorch would take an hour over it."""
    graph = json.loads(decoder.read_text())
    nodes = graph["nodes"]
    names = [node["name"] for node in nodes]
    hidden = next(node for node in reversed(nodes) if node["op"] == "aten.slice.Tensor" and node["args"][1] == 0)[
        "args"
    ][0]["node"]
    start, end = names.index("embedding") + 1, names.index(hidden) + 1
    block = [node for node in nodes[:start] if node["kind"] == "placeholder" and node["name"] != "tokens"] + nodes[
        start:end
    ]

    def renamed(part: list[Any], new_names: dict[str, str]) -> list[Any]:
        text = re.sub(r'"(name|node)": "(\w+)"', lambda m: f'"{m[1]}": "{new_names.get(m[2], m[2])}"', json.dumps(part))
        return list(json.loads(text))

    last, more, caches = hidden, [], nodes[-1]["args"][0][1:]
    for copy in range(1, times):
        new_names = {node["name"]: f"{node['name']}_copy{copy}" for node in block} | {"embedding": last}
        more += renamed(block, new_names)
        nodes[-1]["args"][0] += renamed(caches, new_names)
        last = new_names[hidden]
    graph["nodes"] = nodes[:end] + more + renamed(nodes[end:], {hidden: last})
    file = folder / f"decoder_{times * LAYERS}.json"
    file.write_text(json.dumps(graph))
    return file


def written_out(arithmetic: str) -> str:
    """As a person would write it: numbers that never change are stored once, and nothing is checked for overflow."""
    lines = [line.split(" ", 1) for line in arithmetic.splitlines()]
    symbols = [text for kind, text in lines if kind == "symbol"]

    def in_cpp(text: str) -> str:
        text = re.sub(
            r"[A-Za-z_][\w.]*", lambda word: f"s{symbols.index(word[0])}" if word[0] in symbols else word[0], text
        )
        return re.sub(r"(s\d+|\([^()]*\))\*\*2", r"\1*\1", text).replace("//", "/")

    extents = list(enumerate(text for kind, text in lines if kind == "extent"))
    return "\n".join(
        [
            "#include <cstdint>\nusing std::int64_t;",
            "static int64_t min(int64_t a, int64_t b) { return a < b ? a : b; }",
            "static int64_t max(int64_t a, int64_t b) { return a < b ? b : a; }",
            "bool by_hand(const int64_t* symbols, int64_t* extents) {",
            *(f"const int64_t s{place} = symbols[{place}];" for place in range(len(symbols))),
            *(f"if (!({in_cpp(text)})) return false;" for kind, text in lines if kind == "condition"),
            *(f"extents[{place}] = {in_cpp(text)};" for place, text in extents if not text.isdigit()),
            "static bool has_numbers = false;\nif (has_numbers) return true;",
            *(f"extents[{place}] = {text};" for place, text in extents if text.isdigit()),
            "return has_numbers = true;\n}\n",
        ]
    )


def rows(graphs: list[tuple[Path, float]], scratch: Path) -> Iterator[list[str]]:
    for label, compiler in COMPILERS.items():
        build = [compiler, "-std=c++20", "-O2", "-w", INCLUDE, f"-I{ROOT / 'tests'}"]
        program, shared, peer = scratch / "runtime", scratch / "runtime.o", scratch / "by_hand.cpp"
        run([*build, "-c", Path(__file__).with_suffix(".cpp"), "-o", shared])
        for graph, torch in graphs:
            for step in ("write", "measure"):
                peer.write_text(written_out("" if step == "write" else run([program, graph, "arithmetic"])))
                run([*build, shared, peer, "-o", program])
            found = {line.split("\t")[0]: float(line.split("\t")[1]) for line in run([program, graph]).splitlines()}
            assert found["allocations"] == 0, "evaluate has allocated"
            yield [
                *(graph.stem.replace("_", " of "), label, f"{found['nodes']:,.0f}", f"{found['distinct']:.0f}"),
                *(f"{found['infer'] / 1000:.1f}", f"{torch / found['infer']:.0f}" if torch else ""),
                *(f"{found['plan'] / 1000:.2f}", f"{found['add']:.0f}", f"{found['bytes'] / 1000:.0f}"),
                *(f"{found['evaluate']:.0f}", f"{found['evaluate'] / found['by hand']:.1f}"),
                f"{found['bind'] / found['evaluate']:,.0f}",
            ]


def all_graphs(folder: Path) -> list[tuple[Path, float]]:
    small = [(MODELS / f"{name}.json", 0.0) for name in ("unet", "windows", "detector")]
    deep = deep_decoder()
    return [deep, (deepened(deep[0], 10, folder), 0.0), *small]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(" | ".join(HEAD))
        for row in rows([(Path(name), 0.0) for name in sys.argv[1:]] or all_graphs(Path(folder)), Path(folder)):
            print(" | ".join(row), flush=True)
