"""Asks NumPy, einops, xarray, ONNX, PyTorch and MLIR for cases.txt. Run by hand; the output is committed.

Each line is `rule;shape|shape;argument|argument;result`, and the result is `error` if the reference refuses.
"""

import math
import random
import re
import subprocess
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import einops
import numpy as np
import onnx
import torch
import xarray
from onnx import helper

Shape = tuple[int, ...]
# The operands, the arguments, and how to ask the reference.
Case = tuple[Sequence[Shape | str], Sequence[object], Callable[[], Any]]

rng = random.Random(2026)
CASES_PER_RULE = 480
SMALLEST, LARGEST = -(2**63), 2**63 - 1


def extent() -> int:
    return rng.choice([0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 6, 8])


def shape(low: int = 0, high: int = 4) -> Shape:
    return tuple(extent() for _ in range(rng.randint(low, high)))


def spoil(s: Shape, chance: float) -> Shape:
    """Sometimes changes one extent, or the rank."""
    if rng.random() >= chance:
        return s
    at = rng.randint(0, len(s))
    return (*s[:at], rng.randint(2, 9), *s[at + 1 :])


def with_ones(s: Shape) -> Shape:
    return tuple(1 if rng.random() < 0.3 else e for e in s)[rng.randint(0, len(s)) // 2 :]


def axis(rank: int, wrong: float = 0.15) -> int:
    return rng.choice([rank, -rank - 1]) if rank == 0 or rng.random() < wrong else rng.randrange(-rank, rank)


def array(s: Shape) -> np.ndarray:
    return np.zeros(s, np.int8)


def with_names(names: Sequence[str], dims: Sequence[object]) -> str:
    return ", ".join(f"{name}={e}" if name else str(e) for name, e in zip(names, dims, strict=True))


def labelled(labels: Sequence[str], s: Shape) -> str:
    """A result under the labels of its pattern, where `...` stands for the dimensions that have none."""
    return with_names(
        [name for label in labels for name in ([""] * (len(s) - len(labels) + 1) if label == "..." else [label])], s
    )


def ask_onnx(
    operator: str, inputs: Sequence[Shape], constants: Sequence[Sequence[int]] = (), **attributes: Any
) -> Shape:
    kinds = [onnx.TensorProto.FLOAT, onnx.TensorProto.INT64 if operator == "Gather" else onnx.TensorProto.FLOAT]
    values = [helper.make_tensor_value_info(f"x{i}", kinds[i], s) for i, s in enumerate(inputs)]
    fixed = [helper.make_tensor(f"c{i}", onnx.TensorProto.INT64, [len(c)], c) for i, c in enumerate(constants)]
    node = helper.make_node(operator, [v.name for v in values] + [c.name for c in fixed], ["y"], **attributes)
    graph = helper.make_graph([node], "g", values, [helper.make_tensor_value_info("y", kinds[0], None)], fixed)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 22)])
    inferred = onnx.shape_inference.infer_shapes(model, strict_mode=True).graph.output[0].type.tensor_type
    assert inferred.HasField("shape") and all(d.HasField("dim_value") for d in inferred.shape.dim)
    # Inference lets a negative extent through; NumPy does not.
    return np.broadcast_to(0, [d.dim_value for d in inferred.shape.dim]).shape


def broadcast() -> Case:
    whole = shape(0, 5)
    shapes = [spoil(with_ones(whole), 0.4) for _ in range(rng.randint(2, 3))]
    return shapes, [], lambda: np.broadcast_shapes(*shapes)


def broadcast_to() -> Case:
    target = shape()
    source = spoil(with_ones(target), 0.3)
    return [source, target], [], lambda: np.broadcast_to(array(source), target).shape


def broadcast_by_name() -> Case:
    sizes = {name: extent() for name in ["x", "y", "z", "time"]}
    operands = [
        {name: extent() if rng.random() < 0.2 else sizes[name] for name in rng.sample(list(sizes), rng.randint(0, 4))}
        for _ in range(2)
    ]

    def named(sizes: Any) -> str:
        return ", ".join(f"{name}={size}" for name, size in sizes.items())

    a, b = (xarray.DataArray(array(tuple(o.values())), dims=list(o)) for o in operands)
    return [named(o) for o in operands], [], lambda: named((a + b).sizes)


def matmul() -> Case:
    batch, k = shape(0, 2), extent()
    a = (k,) if rng.random() < 0.2 else (*with_ones(batch), extent(), k)
    b = (k,) if rng.random() < 0.2 else (*with_ones(batch), k, extent())
    a, b = (() if rng.random() < 0.03 else spoil(a, 0.3)), spoil(b, 0.2)
    return [a, b], [], lambda: np.matmul(array(a), array(b)).shape


def transpose() -> Case:
    s = shape(1, 5)
    order = [i - len(s) * rng.randint(0, 1) for i in rng.sample(range(len(s)), len(s))]
    if rng.random() < 0.3:
        order[rng.randrange(len(s)) :] = [axis(len(s), 0.3)]
    return [s], order, lambda: np.transpose(array(s), order).shape


def reshape() -> Case:
    s = shape()
    factors = [*s, 1]
    rng.shuffle(factors)
    cuts = sorted(rng.randint(0, len(factors)) for _ in range(rng.randint(0, 3)))
    target = list(spoil(tuple(math.prod(factors[a:b]) for a, b in zip([0, *cuts], [*cuts, 9], strict=True)), 0.25))
    for chance in (0.5, 0.1):
        if rng.random() < chance:
            target[rng.randrange(len(target))] = -1
    return [s], target, lambda: array(s).reshape(target).shape


def concat() -> Case:
    s = shape(1)
    at = axis(len(s), 0.08)
    shapes = [
        spoil(tuple(extent() if i == at % len(s) else e for i, e in enumerate(s)), 0.12)
        for _ in range(rng.randint(1, 3))
    ]
    return shapes, [at], lambda: np.concatenate([array(s) for s in shapes], at).shape


def stack() -> Case:
    s = shape()
    at, shapes = axis(len(s) + 1, 0.08), [spoil(s, 0.12) for _ in range(rng.randint(1, 3))]
    return shapes, [at], lambda: np.stack([array(s) for s in shapes], at).shape


def split() -> Case:
    s = tuple(e * rng.choice([1, 2, 6]) for e in shape(1, 3))
    at, parts = axis(len(s), 0.05), rng.choice([1, 1, 2, 2, 2, 2, 2, 3, 3, 4, 0, -1])
    return [s], [at, parts], lambda: np.split(array(s), parts, at)[0].shape


def squeeze() -> Case:
    s = tuple(1 if rng.random() < 0.75 else e for e in shape(1))
    at = axis(len(s), 0.05)
    return [s], [at], lambda: np.squeeze(array(s), (at,)).shape


def unsqueeze() -> Case:
    s = shape()
    at = axis(len(s) + 1, 0.25)
    return [s], [at], lambda: np.expand_dims(array(s), at).shape


def flatten() -> Case:
    s = shape(1, 5)
    first, last = axis(len(s), 0.04), axis(len(s), 0.04)

    def ask() -> Shape:
        a, b = (int(np.lib.array_utils.normalize_axis_index(at, len(s))) for at in (first, last))
        names = [f"d{i}" for i in range(len(s))]
        # With the axes out of order, the pattern repeats a name or has an empty group; PyTorch refuses both.
        merged = [*names[:a], f"({' '.join(names[a : b + 1]) or '?'})", *names[b + 1 :]]
        return tuple(einops.rearrange(array(s), f"{' '.join(names)} -> {' '.join(merged)}").shape)

    return [s], [first, last], ask


def reduce() -> Case:
    total: Callable[..., Any] = np.sum
    s = shape()
    keep, axes = rng.randint(0, 1), [axis(len(s), 0.03) for _ in range(rng.randint(min(1, len(s)), min(2, len(s) + 1)))]
    return [s], [keep, *axes], lambda: np.shape(total(array(s), tuple(axes), keepdims=bool(keep)))


def slice_() -> Case:
    s = shape(1, 3)
    at = axis(len(s), 0.12)
    start, stop = (rng.choice([rng.randint(-9, 9)] * 6 + [SMALLEST, LARGEST]) for _ in range(2))
    step = rng.choice([1, 1, 1, 2, 3, -1, -1, -2, -3, SMALLEST, LARGEST, 0])

    def ask() -> Shape:
        return np.moveaxis(np.moveaxis(array(s), at, 0)[start:stop:step], 0, at).shape

    return [s], [at, start, stop, step], ask


def pad() -> Case:
    s = shape(1)
    at, before, after = axis(len(s), 0.1), rng.randint(-3, 4), rng.randint(-3, 4)

    def ask() -> Shape:
        pads = np.zeros((2, len(s)), int)
        pads[:, at] = before, after
        return ask_onnx("Pad", [s], [pads.ravel().tolist()])

    return [s], [at, before, after], ask


def repeat() -> Case:
    s = tuple(max(e, 1) for e in shape(1))
    at, times = axis(len(s), 0.1), rng.randint(-1, 5)
    return [s], [at, times], lambda: np.repeat(array(s), times, at).shape


def gather() -> Case:
    s, indices = shape(1), shape(0, 3)
    at = axis(len(s), 0.25)
    return [s, indices], [at], lambda: ask_onnx("Gather", [s, indices], axis=at)


def windowed(operator: str) -> Case:
    """The arguments are the members of dl::window."""
    rank, transposed, is_pool = rng.randint(1, 3), operator == "ConvTranspose", operator == "MaxPool"

    def numbers(low: int, high: int) -> list[int]:
        return [rng.randint(low, high) for _ in range(rank)]

    size, stride, dilation = numbers(1, 4), numbers(1, 3), numbers(1, 2)
    padding = rng.choice(["given"] * 4 + ["same", "valid"])
    rounding = rng.choice(["floor", "ceil"]) if is_pool and padding == "given" else "floor"
    if transposed and padding == "same":
        # ONNX's inference cannot pad negatively, as its own formula then asks; dimlit follows the formula.
        stride = [min(s, k) for s, k in zip(stride, size, strict=True)]
    before, after = (numbers(0, 2 if padding == "given" else 0) for _ in range(2))
    output_pad = [rng.randrange(s) if transposed and padding != "same" else 0 for s in stride]
    groups = 1 if is_pool else rng.randint(1, 3)
    inner, outer = rng.randint(1, 3), rng.randint(1, 3)
    x = (extent(), inner * groups + (rng.random() < 0.12), *numbers(1, 4 if transposed else 14))
    grouped = (inner if transposed else outer) * groups + (rng.random() < 0.06)
    w = (grouped, outer if transposed else inner, *size)
    if rng.random() < 0.05:
        stride[0] = 0

    def ask() -> Shape:
        # ONNX's inference skips the checks below, which its specification has, so NumPy makes them.
        np.arange(1)[:: min(stride)]
        if not is_pool:
            np.stack([np.zeros(x[1]), np.zeros(w[0] if transposed else w[1] * groups)])
            np.split(np.zeros(w[0]), groups)
        attributes: dict[str, Any] = {"strides": stride, "dilations": dilation, "kernel_shape": size}
        attributes |= {"ceil_mode": int(rounding == "ceil")} if is_pool else {"group": groups}
        attributes |= {"output_padding": output_pad} if transposed else {}
        modes = {"same": "SAME_UPPER", "valid": "VALID"}
        attributes |= {"auto_pad": modes[padding]} if padding in modes else {"pads": before + after}
        for i in range(rank * (not transposed and padding != "same")):
            overhang = stride[i] - 1 if rounding == "ceil" else 0
            padded = np.zeros(x[2 + i] + before[i] + after[i] + overhang)
            np.lib.stride_tricks.sliding_window_view(padded, dilation[i] * (size[i] - 1) + 1)
        out = ask_onnx(operator, [x] if is_pool else [x, w], **attributes)
        np.zeros(out[2:]).max()
        return out

    lists = [" ".join(map(str, values)) for values in (size, stride, dilation, before, after, output_pad)]
    return [x] if is_pool else [x, w], [*lists, padding, rounding, groups], ask


def einsum() -> Case:
    sizes, batch = {label: extent() for label in "ijkLm"}, shape(0, 2)
    terms, shapes = [], []
    for _ in range(rng.randint(1, 3)):
        labels = rng.choices(list(sizes), k=rng.randint(0, 3))
        dims: list[Shape] = [(1 if rng.random() < 0.08 else sizes[label],) for label in labels]
        if rng.random() < 0.35:
            at = rng.randint(0, len(labels))
            labels.insert(at, "...")
            dims.insert(at, with_ones(batch))
        terms.append("".join(labels))
        shapes.append(spoil(sum(dims, ()), 0.08))
    pattern = ",".join(terms)
    # NumPy's documented implicit output.
    output = ["...", *sorted(label for label in sizes if pattern.count(label) == 1)]
    if rng.random() < 0.7:
        used = sorted(set(pattern) & set(sizes))
        output = rng.sample(used, rng.randint(0, len(used))) + ["..."] * (
            rng.random() < (0.85 if "." in pattern else 0.1)
        )
        output += rng.choices(list(sizes), k=rng.random() < 0.08)
        rng.shuffle(output)
        pattern += "->" + "".join(output)
    return shapes, [pattern], lambda: labelled(output, np.einsum(pattern, *map(array, shapes)).shape)


def rearrange() -> Case:
    sizes = {name: max(extent(), 1) for name in rng.sample(["a", "b", "c", "rows", "p1"], rng.randint(2, 5))}
    middle = shape(0, 2) if rng.random() < 0.35 else None

    def grouped(atoms: list[str]) -> list[list[str]]:
        groups: list[list[str]] = []
        for atom in atoms:
            if groups and rng.random() < 0.3:
                groups[-1].append(atom)
            else:
                groups.append([atom])
        if rng.random() < 0.25:
            groups.insert(rng.randint(0, len(groups)), rng.choice([[], ["1"]]))
        return groups

    def spell(groups: list[list[str]]) -> str:
        return " ".join(group[0] if len(group) == 1 else f"({' '.join(group)})" for group in groups)

    left, atoms = grouped(list(sizes)), [*sizes, *["..."] * (middle is not None)]
    given = {
        name: sizes[name] + (rng.random() < 0.06)
        for group in left
        for name in rng.sample(group, max(len(group) - (rng.random() < 0.85), 0))
        if name != "1" and rng.random() < 0.95
    }
    if middle is not None:
        left.insert(rng.randint(0, len(left)), ["..."])
    dims = [middle or () if group == ["..."] else (math.prod(sizes.get(name, 1) for name in group),) for group in left]
    s = spoil(sum(dims, ()), 0.2)
    rng.shuffle(atoms)
    if rng.random() < 0.1:
        atoms[-1] = rng.choice(["a", "z", "2", "..."])
    right = grouped(atoms)
    pattern = f"{spell(left)} -> {spell(right)}"
    labels = [group[0] if len(group) == 1 and group != ["1"] else "" for group in right]
    lengths = ", ".join(f"{name}={size}" for name, size in given.items())
    return [s], [pattern, lengths], lambda: labelled(labels, einops.rearrange(array(s), pattern, **given).shape)


def index() -> Case:
    s, whole = tuple(max(e, 1) for e in shape(1, 5)), shape(0, 3)
    axes = sorted(rng.sample(range(len(s)), rng.randint(1, min(len(s), 3))))
    indices = [spoil(with_ones(whole), 0.15) for _ in axes]
    key = tuple(array(indices[axes.index(at)]) if at in axes else slice(None) for at in range(len(s)))
    return [s, *indices], axes, lambda: array(s)[key].shape


def take_along_axis() -> Case:
    s = tuple(max(e, 1) for e in shape(1))
    at = axis(len(s), 0.08)
    indices = spoil(
        tuple(extent() if i == at % len(s) or e == 1 else rng.choice([e, e, 1]) for i, e in enumerate(s)), 0.2
    )
    return [s, indices], [at], lambda: np.take_along_axis(array(s), array(indices), at).shape


def arange() -> Case:
    numbers = [rng.randint(-20, 20), rng.randint(-20, 20), rng.randint(-6, 6)]
    return [()], numbers, lambda: np.arange(numbers[0], numbers[1], numbers[2]).shape


def resize() -> Case:
    s = tuple(e * rng.choice([1, 3, 7]) for e in shape(1))
    # ONNX's scales are floats, which hold these fractions exactly.
    at, numerator, denominator = axis(len(s), 0.1), rng.randint(1, 9), rng.choice([1, 2, 4, 8])

    def ask() -> Shape:
        scales = np.ones(len(s), np.float32)
        scales[at] = numerator / denominator
        x, y = (
            helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, known)
            for name, known in [("x", s), ("y", None)]
        )
        node = helper.make_node("Resize", ["x", "", "scales"], ["y"])
        model = helper.make_model(
            helper.make_graph([node], "g", [x], [y], [onnx.numpy_helper.from_array(scales, "scales")])
        )
        inferred = onnx.shape_inference.infer_shapes(model, strict_mode=True).graph.output[0]
        return tuple(d.dim_value for d in inferred.type.tensor_type.shape.dim)

    return [s], [at, numerator, denominator], ask


def unfold() -> Case:
    s = tuple(e * rng.choice([1, 3]) for e in shape(1))
    at, size, step = axis(len(s), 0.08), rng.randint(-1, 5), rng.choice([0, 1, 1, 2, 2, 3, 5])
    return [s], [at, size, step], lambda: tuple(torch.zeros(s).unfold(at, size, step).shape)


def split_with_sizes() -> Case:
    """The arguments are the axis, which part to take, and the sizes."""
    sizes, s = [rng.choice([-1, *range(6), *range(6)]) for _ in range(rng.randint(1, 4))], shape(1)
    at, part = axis(len(s), 0.08), rng.randrange(len(sizes))
    s = spoil(tuple(abs(sum(sizes)) if i == at % len(s) else e for i, e in enumerate(s)), 0.2)
    return [s], [at, part, *sizes], lambda: tuple(torch.zeros(s).split_with_sizes(sizes, at)[part].shape)


def tosa_lines(count: int) -> list[str]:
    """TOSA's conv2d and matmul, some with unknown extents, as mlir-opt infers them."""

    def tensor(dims: Sequence[object]) -> str:
        return f"tensor<{'x'.join(map(str, dims))}xf32>"

    def hide(dims: Sequence[int], may_hide: Sequence[int]) -> list[object]:
        return ["?" if i in may_hide and rng.random() < 0.25 else e for i, e in enumerate(dims)]

    heads: list[str] = []
    functions = []
    while len(heads) < count:
        n, c, o = (rng.randint(1, 9) for _ in range(3))
        if len(heads) % 2:
            operands = [hide([n, rng.randint(1, 9), c], [1, 2]), hide([n, c, o], [1, 2])]
            head, operator, attributes = (
                f"matmul;{with_names('NHC', operands[0])}|{with_names('NCW', operands[1])};",
                "matmul",
                "",
            )
        else:
            size, stride, dilation, before, after, image = (
                [rng.randint(low, high) for _ in range(2)]
                for low, high in [(1, 4), (1, 3), (1, 2), (0, 2), (0, 2), (7, 20)]
            )
            if any((image[i] - 1 + before[i] + after[i] - (size[i] - 1) * dilation[i]) % stride[i] for i in range(2)):
                continue
            operands = [hide([n, *image, c], [0, 1, 2, 3]), hide([o, *size, c], [1, 2]), [o]]
            lists = "|".join(" ".join(map(str, v)) for v in (stride, dilation, before, after, [0]))
            head = f"conv;{with_names('NHWC', operands[0])}|{with_names('OHWI', operands[1])};|{lists}|given|exact|1"
            pads = [before[0], after[0], before[1], after[1]]
            members = {"pad": pads, "stride": stride, "dilation": dilation}
            operator = "conv2d"
            attributes = "{" + ", ".join(f"{k} = array<i64: {str(v)[1:-1]}>" for k, v in members.items()) + "}"
        types = [tensor(dims) for dims in operands]
        heads.append(head)
        functions.append(
            f"func.func @f{len(heads)}({', '.join(f'%a{i}: {t}' for i, t in enumerate(types))}) {{\n"
            f"%r = tosa.{operator} {', '.join(f'%a{i}' for i in range(len(types)))} {attributes}"
            f" : ({', '.join(types)}) -> {tensor('?' * len(operands[0]))}\nreturn\n}}"
        )
    inferred = subprocess.check_output(["mlir-opt-19", "--tosa-infer-shapes"], input="\n".join(functions), text=True)
    results = re.findall(r"tosa\.\w+ .* -> tensor<(.*)xf32>", inferred)
    # The names of the results are those of the TOSA specification.
    return [
        f"{head};{with_names('NHWC' if head.startswith('conv') else 'NHW', result.split('x'))}"
        for head, result in zip(heads, results, strict=True)
    ]


def xarray_lines() -> list[str]:
    """Where names go, for the rules that xarray has."""
    names = rng.sample(["N", "C", "H", "batch", "time", "x"], rng.randint(2, 4))
    at = rng.randrange(len(names))
    name, order = names[at], rng.sample(range(len(names)), len(names))
    a = xarray.DataArray(array(tuple(rng.choice([2, 4, 6]) for _ in names)), dims=names)
    one = a.isel({name: [0]})
    calls: list[tuple[str, list[Any], list[int], Any]] = [
        ("transpose", [a], order, a.transpose(*(names[i] for i in order))),
        ("concat", [a, one], [at], xarray.concat([a, one], name)),
        ("reduce", [a], [0, at], a.sum(name)),
        ("reduce", [a], [1, at], a.sum(name, keepdims=True)),
        ("squeeze", [one], [at], one.squeeze(name)),
        ("slice", [a], [at, 1, 9, 2], a.isel({name: slice(1, 9, 2)})),
        ("split", [a], [at, 2], a.coarsen({name: 2}).sum()),
        ("pad", [a], [at, 1, 2], a.pad({name: (1, 2)})),
        ("repeat", [one], [at, 3], one.isel({name: [0, 0, 0]})),
        ("broadcast", [one, a], [], one.squeeze(name).broadcast_like(a)),
        ("broadcast_to", [one, a], [], one.squeeze(name).broadcast_like(a)),
    ]
    return [
        ";".join(
            [
                rule,
                "|".join(with_names(o.dims, o.shape) for o in operands),
                "|".join(map(str, arguments)),
                with_names(out.dims, out.shape),
            ]
        )
        for rule, operands, arguments, out in calls
    ]


RULES: dict[str, Callable[[], Case]] = {
    **{
        rule.__name__.rstrip("_"): rule
        for rule in (broadcast, broadcast_to, broadcast_by_name, matmul, transpose, reshape, concat, stack, split)
        + (squeeze, unsqueeze, flatten, reduce, slice_, pad, repeat, gather, einsum, rearrange)
    },
    "conv": lambda: windowed("Conv"),
    "conv_transpose": lambda: windowed("ConvTranspose"),
    "pool": lambda: windowed("MaxPool"),
}
# These come last, so that the others draw the same numbers whatever is added here.
MORE_RULES = {rule.__name__: rule for rule in (index, take_along_axis, arange, resize, unfold, split_with_sizes)}
REFUSALS = (ValueError, IndexError, ZeroDivisionError, RuntimeError, onnx.shape_inference.InferenceError)


def text(s: Shape | str) -> str:
    return s if isinstance(s, str) else ",".join(map(str, s))


def lines_of(rules: Mapping[str, Callable[[], Case]]) -> list[str]:
    lines = []
    for name, make in rules.items():
        found: dict[str, str] = {}
        while len(found) < CASES_PER_RULE:
            shapes, arguments, ask = make()
            try:
                answer = text(ask())
            except REFUSALS:
                answer = "error"
            found[f"{name};{'|'.join(map(text, shapes))};{'|'.join(map(str, arguments))}"] = answer
        lines += [f"{case};{answer}" for case, answer in found.items()]
    return lines


def main() -> None:
    versions = ", ".join(f"{module.__name__} {module.__version__}" for module in (np, einops, xarray, onnx, torch))
    lines = [f"# Written by generate.py, with {versions} and mlir-opt 19.", *lines_of(RULES), *tosa_lines(400)]
    lines += [line for _ in range(20) for line in xarray_lines()]
    lines += lines_of(MORE_RULES)
    Path(__file__).with_name("cases.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
