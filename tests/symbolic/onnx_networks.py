"""Runs docs/examples/onnx_shapes.cpp on the networks that the onnx package ships, and holds it to ONNX's inference.

With a model's path, it only prints that model as the example's graph.
"""

import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import onnx
from onnx import numpy_helper, shape_inference

from support.tools import INCLUDE, ROOT, finish, need, run

MODELS = sorted((Path(onnx.__file__).parent / "backend/test/data/light").glob("*.onnx"))
SIZES = [(1, 224, 224), (3, 225, 199), (2, 299, 512), (8, 231, 448), (2, 64, 97), (1, 33, 32), (1, 5, 300)]

Shapes = dict[str, tuple[int, ...]]


def image_of(model: onnx.ModelProto) -> onnx.ValueInfoProto:
    constants = {tensor.name for tensor in model.graph.initializer}
    image: onnx.ValueInfoProto = next(value for value in model.graph.input if value.name not in constants)
    return image


def graph_text(model: onnx.ModelProto) -> str:
    def listed(numbers: Iterable[int]) -> str:
        return ",".join(map(str, numbers))

    constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
    lines = [f"Input {image_of(model).name}"]
    lines += [f"Constant {name} shape={listed(array.shape)}" for name, array in constants.items()]
    for node in model.graph.node:
        kind, inputs = node.op_type, list(node.input)
        numbers = {a.name: a.ints if a.type == a.INTS else [a.i] for a in node.attribute if a.type in (a.INTS, a.INT)}
        if kind in ("ConstantOfShape", "Reshape"):
            numbers["shape"] = constants[inputs.pop()]
        words = [kind.removesuffix("OfShape"), node.output[0], *inputs]
        lines.append(" ".join([*words, *(f"{name}={listed(value)}" for name, value in numbers.items())]))
    return "\n".join(lines) + "\n"


def inferred_by_onnx(model: onnx.ModelProto, size: tuple[int, int, int]) -> Shapes:
    copy = onnx.ModelProto()
    copy.CopyFrom(model)
    for dimension, extent in zip(image_of(copy).type.tensor_type.shape.dim, (size[0], 3, *size[1:]), strict=True):
        dimension.dim_value = extent
    del copy.graph.value_info[:]
    del copy.graph.output[:]
    values = shape_inference.infer_shapes(copy).graph.value_info
    return {value.name: tuple(d.dim_value for d in value.type.tensor_type.shape.dim) for value in values}


def has_no_window(node: onnx.NodeProto, shapes: Shapes) -> bool:
    """ONNX's inference goes on past a window that is larger than its input, with an extent of 1 or less."""
    lists = {attribute.name: list(attribute.ints) for attribute in node.attribute}
    if "kernel_shape" not in lists:
        return False
    pads = lists.get("pads", [0] * 4)
    return any(shapes[node.input[0]][2 + i] + pads[i] + pads[2 + i] < lists["kernel_shape"][i] for i in range(2))


def compare(model: onnx.ModelProto, size: tuple[int, int, int], printed: str) -> tuple[int, list[str]]:
    """How many tensors the example gave, and those that are not ONNX's."""
    expected = inferred_by_onnx(model, size) | {image_of(model).name: (size[0], 3, *size[1:])}
    ours = dict(line.split(" ", 1) for line in printed.splitlines())
    invalid: set[str] = set()
    faults = []
    nodes = [node for node in model.graph.node if node.output[0] in ours]
    for node in nodes:
        name = node.output[0]
        if invalid.intersection(node.input) or name not in expected or has_no_window(node, expected):
            invalid.add(name)
        wanted = "error" if name in invalid else f"({', '.join(map(str, expected[name]))})"
        if ours[name].partition(":")[0] != wanted:
            faults.append(f"{name} at {size} is {ours[name]}, not {wanted}")
    return len(nodes), faults


def main() -> None:
    if len(sys.argv) > 1:
        print(graph_text(onnx.load(sys.argv[1])), end="")
        return
    need("g++")
    faults, total = [] if len(MODELS) == 9 else [f"found {len(MODELS)} networks, not 9"], 0
    with tempfile.TemporaryDirectory() as scratch:
        program, graph = Path(scratch) / "onnx_shapes", Path(scratch) / "graph.txt"
        run(["g++", "-std=c++20", INCLUDE, ROOT / "docs/examples/onnx_shapes.cpp", "-o", program])
        for path in MODELS:
            model = onnx.load(path)
            graph.write_text(graph_text(model))
            print(path.stem, *run([program, graph]).splitlines()[-2:], sep="\n  ")
            outcomes = [
                compare(model, size, run([program, graph, "batch, 3, height, width", values]))
                for size in SIZES
                for values in ["batch={}, height={}, width={}".format(*size)]
            ]
            # With the numbers that its reshapes pin, a network runs to its end.
            outcomes.append(compare(model, SIZES[0], run([program, graph, "1, 3, 224, 224"])))
            if outcomes[-1][0] != len(model.graph.node):
                faults.append(f"{path.stem} stops at 1 by 3 by 224 by 224")
            total += sum(count for count, _ in outcomes)
            faults += [f"{path.stem}: {fault}" for _, found in outcomes for fault in found[:3]]
    finish(faults, total)


if __name__ == "__main__":
    main()
