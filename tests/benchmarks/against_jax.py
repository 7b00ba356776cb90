"""Times symbolic inference of ONNX's networks beside jax.eval_shape on the same calls: against_jax.py program.

Both run the calls that compute a shape, as far as the graph allows. Nodes that only pass a shape on cost JAX nothing.
"""

import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import onnx
from jax import export, lax

from support.tools import run
from symbolic.onnx_networks import MODELS, graph_text

# The bounds spare JAX the max(..., 0) that it puts around each window.
CONDITIONS = ["height >= 224", "width >= 224"]
INPUT = "batch, 3, height, width"
PASSING = ("Relu", "BatchNormalization", "LRN", "Dropout", "Softmax")


def jax_call(words: Sequence[str]) -> Callable[..., Any]:
    lists = {key: [int(n) for n in value.split(",") if n] for key, _, value in (w.partition("=") for w in words) if _}
    pads = lists.get("pads", [0] * 4)
    padding, strides = list(zip(pads[:2], pads[2:], strict=True)), lists.get("strides", [1, 1])

    def pool(x: Any) -> Any:
        return lax.reduce_window(
            x, 0.0, lax.add, (1, 1, *lists["kernel_shape"]), (1, 1, *strides), [(0, 0)] * 2 + padding
        )

    groups = lists.get("group", [1])[0]
    calls: dict[str, Callable[..., Any]] = {
        "Conv": lambda x, w, *_: lax.conv_general_dilated(x, w, strides, padding, feature_group_count=groups),
        "MaxPool": pool,
        "AveragePool": pool,
        "GlobalAveragePool": lambda x: x.sum((2, 3), keepdims=True),
        "Reshape": lambda x: x.reshape(lists["shape"]),
        "Unsqueeze": lambda x: lax.expand_dims(x, lists["axes"]),
        "Concat": lambda *parts: lax.concatenate(parts, lists["axis"][0]),
    }
    calls.setdefault(words[0], jnp.add)
    return calls[words[0]]


def jax_seconds(lines: Sequence[str]) -> float:
    nodes = [line.split() for line in lines]
    steps = [
        (w[1], [name for name in w[2:] if "=" not in name], None if w[0] in PASSING else jax_call(w)) for w in nodes
    ]
    best = float("inf")
    for _ in range(3):
        image = export.symbolic_shape(INPUT, constraints=CONDITIONS)
        given = {nodes[0][1]: jax.ShapeDtypeStruct(image, jnp.float32)} | {
            w[1]: jax.ShapeDtypeStruct([int(n) for n in w[-1].split("=")[1].split(",") if n], jnp.float32)
            for w in nodes
            if w[0] == "Constant"
        }

        def network(inputs: dict[str, Any]) -> Any:
            known = dict(inputs)
            for name, operands, call in steps:
                if name not in known:
                    known[name] = call(*(known[operand] for operand in operands)) if call else known[operands[0]]
            return known[steps[-1][0]]

        start = time.perf_counter()
        jax.eval_shape(network, given)
        best = min(best, time.perf_counter() - start)
    return best


def our_run(lines: Sequence[str], conditions: Sequence[str] = tuple(CONDITIONS)) -> tuple[int, float]:
    """How many nodes it infers, and in how many seconds."""
    with tempfile.TemporaryDirectory() as scratch:
        (graph := Path(scratch) / "graph.txt").write_text("\n".join(lines))
        printed = run([sys.argv[1], graph, INPUT + (" where " + ", ".join(conditions) if conditions else "")]).split()
    return int(printed[0]), float(printed[1]) / 1e9


def chain(blocks: int) -> list[str]:
    """A residual network of any length, whose image shrinks all the way, so that its condition changes too."""
    lines = ["Input x0", "Constant w shape=3,3,3,3"]
    for i in range(blocks):
        lines += [f"Conv a{i} x{i} w pads=1,1,1,1", f"Add b{i} a{i} x{i}", f"Conv x{i + 1} b{i} w"]
    return lines


def main() -> None:
    print("| network | nodes | dimlit | JAX | ratio |\n|---|---|---|---|---|")
    for path in MODELS:
        lines = graph_text(onnx.load(path)).splitlines()
        lines = lines[: our_run(lines)[0]]
        used = {word for line in lines for word in line.split()[2:]}
        lines = [line for line in lines if not line.startswith("Constant") or line.split()[1] in used]
        ours, theirs = our_run(lines)[1], jax_seconds(lines)
        cells = [path.stem.removeprefix("light_"), len(lines), f"{ours * 1e6:.0f} µs", f"{theirs * 1e3:.1f} ms"]
        print("| " + " | ".join(map(str, cells)) + f" | {theirs / ours:.0f} |", flush=True)
    short, long = (our_run(chain(blocks), [])[1] for blocks in (50, 500))
    print(f"\nTen times the length takes {long / short:.1f} times as long: {short * 1e6:.0f} and {long * 1e6:.0f} µs.")


if __name__ == "__main__":
    main()
