"""Holds the example plan_model to real runs of PyTorch, and gives it damaged files: against_torch.py program."""

import json
import math
import re
import sys
import tempfile
from ast import literal_eval
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from support.tools import attempt, built, finish

MODELS = Path(__file__).parent / "models"
PROGRAM = built(sys.argv[1])
TENSOR = re.compile(r"^  (\w+) (\(.*\)):(\(.*\)) from (\d+) (?:at byte (\d+)|of an input)$", re.M)
VIEWS = re.compile(r"aten\.(view|permute|slice|select|expand|unsqueeze|squeeze|unfold|split_with_sizes)\.")
BYTES = {"torch.bool": 1, "torch.float32": 4, "torch.int64": 8}


def numbers(text: str) -> list[int]:
    return list(literal_eval(f"[{text[1:-1]}]"))


def used_by(node: Any) -> list[str]:
    return re.findall(r'"node": "(\w+)"', json.dumps(node["args"]))


def request_for(nodes: dict[str, Any], run: dict[str, Any]) -> str:
    inputs = [f"{name}={'x'.join(map(str, run[name][0][0]))}" for name in run if nodes[name]["kind"] == "placeholder"]
    return ",".join(inputs + [f"u0={run[name][0][0][0]}" for name in run if "nonzero" in nodes[name]["op"]])


def layout_faults(nodes: dict[str, Any], run: dict[str, Any], found: dict[str, list[Any]]) -> Iterator[str]:
    """A stride means nothing along an extent of 1, or in a tensor with no elements."""
    for name, tensors in run.items():
        if [ours[0] for ours in found.get(name, [])] != [theirs[0] for theirs in tensors]:
            yield f"{name} has {found.get(name)}, and not {tensors}"
        for ours, (sizes, strides, offset) in zip(found.get(name, []), tensors, strict=False):
            same = ours[2] == offset and all(
                size == 1 or a == b for size, a, b in zip(sizes, ours[1], strides, strict=False)
            )
            if VIEWS.match(nodes[name]["op"]) and 0 not in sizes and not same:
                yield f"{name} lies as {ours}, and not as {sizes, strides, offset}"


def arena_faults(nodes: dict[str, Any], found: dict[str, list[Any]], arena: int) -> Iterator[str]:
    """Writes each new tensor into the arena. None may cover one that a later node reads, directly or through a view."""
    owners: dict[str, set[tuple[str, int]]] = {}
    intact: dict[tuple[str, int], range] = {}
    lost: set[tuple[str, int]] = set()
    for name, node in nodes.items():
        read = set().union(*(owners[used] for used in used_by(node)))
        if "getitem" in node["op"]:
            read = {owner for owner in read if owner[1] == found[name][0][3]}
        is_new = node["kind"] == "call_function" and not VIEWS.match(node["op"]) and "getitem" not in node["op"]
        owners[name] = set() if is_new else read
        values = node["value"] if isinstance(node["value"], list) else [node["value"]]
        for (sizes, _, _, start), value in zip(found.get(name, []) if is_new else [], values, strict=False):
            covered = range(start, start + math.prod(sizes) * BYTES[value["dtype"]])
            lost |= {old for old, kept in intact.items() if max(kept.start, start) < min(kept.stop, covered.stop)}
            intact[name, start] = covered
            owners[name].add((name, start))
            if covered.stop > arena:
                yield f"{name} passes the end of the arena"
        if read & lost:
            yield f"{name} reads {read & lost}, which has been written over"


def model_faults(file: Path) -> Iterator[str]:
    nodes = {node["name"]: node for node in json.loads(file.read_text())["nodes"]}
    runs = json.loads(file.with_suffix(".runs.json").read_text())
    head, *answers = attempt([*PROGRAM, "--all", file, *(request_for(nodes, run) for run in runs)]).stdout.split(
        "\nrequest "
    )
    if not (sizes := re.search(r"the arena takes (\d+) bytes.* would take (\d+)", head)):
        yield head[-1000:]
        return
    if int(sizes[1]) >= int(sizes[2]):
        yield "no buffer is reused"
    for run, answer in zip(runs, answers, strict=True):
        found: dict[str, list[Any]] = {}
        for name, extents, strides, origin, start in TENSOR.findall(answer):
            found.setdefault(name, []).append((numbers(extents), numbers(strides), int(origin), int(start or -1)))
        yield from layout_faults(nodes, run, found) if found else [answer]
        yield from arena_faults(nodes, found, int(sizes[1])) if found else []


def replaced(old: str, new: str) -> Callable[[str], str]:
    return lambda text: text.replace(old, new)


# What is done to the detector's file, and the start of what must be said.
DAMAGE: list[tuple[Callable[[str], str], str]] = [
    (replaced("aten.unfold.default", "aten.fold.default"), "unfold: the operator aten.fold.default is unknown"),
    (lambda text: text[: len(text) // 2], ".*: parse error at line"),
    (lambda text: "", ".*: parse error at line 1"),
    (lambda text: "[" * 100_000 + "]" * 100_000, r".*: cannot use at\(\) with array"),
    (replaced('"nodes"', '"knots"'), ".*: key 'nodes' not found"),
    (replaced('{"node":"mul_7"}', '{"node":"later"}'), ".*: node 7: it uses later, which no earlier node gives"),
    (replaced("},1,8,4]", "},5,8,4]"), "unfold: unfold: .*5"),
    (replaced("},1,8,4]", '},1,"8",4]'), "unfold: an argument that should be an integer is none"),
    (replaced('[{"node":"mul_7"},1,8,4]', "[]"), "unfold: an argument that should be"),
    (replaced('"s37": ["2", "16"], ', ""), "signal: s37 has no range"),
    (replaced('["2", "16"]', '["20", "16"]'), "signal: no sizes meet the condition"),
    (replaced("s0 >= 8", "s0 >= "), "a guard: expected a number or a symbol"),
    (replaced("torch.bool", "torch.qbit"), ".*: the element type torch.qbit is unknown"),
]


def damage_faults() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "damaged.json"
        for damage, wanted in DAMAGE:
            file.write_text(damage((MODELS / "detector.json").read_text()))
            done = attempt([*PROGRAM, file])
            if done.returncode != 1 or not re.match(f"error: {wanted}", done.stdout.splitlines()[-1]):
                yield f"wanted {wanted}, but got {done.returncode} and {done.stdout[-300:]}"


def main() -> None:
    files = [file for file in sorted(MODELS.glob("*.json")) if not file.name.endswith(".runs.json")]
    assert len(files) == 4
    reports = [[f"{file.stem}: {fault}" for fault in model_faults(file)] for file in files] + [list(damage_faults())]
    finish(["\n".join(report[:10]) for report in reports if report], len(reports))


if __name__ == "__main__":
    main()
