"""Records how NumPy, xarray, ONNX, JAX, CuTe and MLIR print shapes, beside what each means. Run by hand."""

import re
import subprocess
import tempfile
from pathlib import Path

import jax
import numpy as np
import onnx
import xarray
from onnx import helper

from support.tools import TOOLS, run

Row = tuple[object, str]
REFUSED = "refused"

MLIR_TYPES = {
    "tensor<?x3x224x224xf32>": "(?, 3, 224, 224)",
    "tensor<bf16>": "()",
    "tensor<0x5xindex>": "(0, 5)",
    "tensor<2xcomplex<f64>>": "(2)",
    "tensor<2x3xf8E4M3FN>": "(2, 3)",
    "tensor<4x!quant.uniform<i8:f32, 0.5:3>>": "(4)",
    "memref<4x?xui8, strided<[?, 1], offset: ?>, 3>": "(4, ?)",
    "memref<4x5xf32, affine_map<(i, j) -> (j, i)>>": "(4, 5)",
    "memref<8xvector<4xf32>>": "(8)",
    "vector<2x4xi1>": "(2, 4)",
    "memref<4xmemref<3xf32>>": "(4)",
    "memref<?xmemref<*xf32>, 1>": "(?)",
    'tensor<4xf32, "a>b">': "(4)",
    r'tensor<4x2xf32, "a<\"b->">': "(4, 2)",
    'tensor<4xf32, {note = ">", order = affine_map<(i) -> (i)>}>': "(4)",
    "tensor<*xf32>": REFUSED,
}
# ONNX's dimensions, what they mean, and whether that can be told once `printable_type` has joined them with x.
ONNX_SHAPES: list[tuple[list[str | int | None] | None, str, bool]] = [
    (["N", 3, 224, 224], "(N=?, 3, 224, 224)", True),
    (["N", "N", None, 0], "(N=?, ?, ?, 0)", True),
    ([1, 1000], "(1, 1000)", True),
    ([5], "(5)", True),
    (["batch"], "(batch=?)", True),
    (["batch size"], "(?)", True),
    (["batch", "seq", "seq", None], "(batch=?, seq=?, ?, ?)", False),
    (["max_len", 3], "(max_len=?, 3)", False),
    (["batch size", 3], "(?, 3)", False),
    (["DynamicDimension.0", 3], "(?, 3)", False),
    (["past_sequence_length + 1", 3], "(?, 3)", False),
    ([2, "Min(512, seq)", "2*x"], "(2, ?, ?)", False),
    (["a_symbol_that_has_forty_characters_in_it", 3], "(?, 3)", False),
]
CUTE_SHAPES = {
    "make_shape(_128{}, _64{})": "(128, 64)",
    "make_shape(100, _1{}, _0{})": "(100, 1, 0)",
    "make_shape(_8{})": "(8)",
    "_8{}": "(8)",
    "make_shape(make_shape(_4{}, _2{}), _16{})": REFUSED,
    "make_layout(make_shape(_4{}, _2{}))": REFUSED,
}


def onnx_rows() -> list[Row]:
    def printed(kind: int, dims: list[str | int | None] | None) -> tuple[str, str, str]:
        value = helper.make_tensor_value_info("x", kind, dims)
        text = onnx.printer.to_text(helper.make_graph([], "g", [value], []))
        typed = re.findall(r"\((.*) x\)", text)[0]
        return typed, helper.printable_type(value.type), helper.printable_value_info(value)

    rows: list[Row] = []
    for dims, expected, survives_joining in ONNX_SHAPES:
        typed, *joined = printed(onnx.TensorProto.FLOAT, dims)
        rows += [(typed, expected), *((text, expected if survives_joining else REFUSED) for text in joined)]
        # ONNX Runtime gives the dimensions as a Python list.
        rows.append((dims, expected))
    for kind in onnx.TensorProto.DataType.values()[1:]:
        rows += [(text, "(N=?, 3)") for text in printed(kind, ["N", 3])[:2]]
        rows.append((printed(kind, None)[1], REFUSED))
    for kind in (onnx.TensorProto.FLOAT, onnx.TensorProto.DOUBLE, onnx.TensorProto.FLOAT8E5M2):
        rows += [(text, REFUSED) for text in printed(kind, None)]
        rows += [(text, "()") for text in printed(kind, [])[1:]]
    return rows


def jax_rows() -> list[Row]:
    rows: list[Row] = [(jax.typeof(1.0), "()")]
    shapes = {"()": (), "(8, 128)": (8, 128), "(b=?, ?, ?)": jax.export.symbolic_shape("b, 2*d + 1, max(b, d)")}
    for expected, shape in shapes.items():
        for kind in ("float32", "bool", "int32", "bfloat16", "float8_e4m3fn"):
            value = jax.core.ShapedArray(shape, jax.numpy.dtype(kind))
            rows += [(text, expected) for text in (value, repr(value), value.str_short(short_dtypes=True))]
    return rows


def cute_rows() -> list[Row]:
    calls = "".join(f'print({call}); print("\\n");' for call in CUTE_SHAPES)
    source = f"#include <cute/layout.hpp>\nusing namespace cute;\nint main() {{ {calls} }}"
    folders = [TOOLS / "cutlass/include", "/usr/local/cuda/include", "/usr/local/cuda/include/cccl"]
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch) / "print"
        run(["g++", "-std=c++20", *(f"-I{folder}" for folder in folders), "-xc++", "-", "-o", program], stdin=source)
        return list(zip(run([program]).splitlines(), CUTE_SHAPES.values(), strict=True))


def main() -> None:
    rows: list[Row] = []
    for extents in [(), (3,), (0, 5), (8, 3, 224, 224)]:
        expected = f"({', '.join(map(str, extents))})"
        rows += [(np.empty(extents).shape, expected), (np.array(extents, int), expected)]

    labelled = xarray.DataArray(np.empty((12, 180)), dims=["time", "lat"])
    heading = re.findall(r"\(.*\)", repr(labelled))[0]
    rows += [(text, "(time=12, lat=180)") for text in (heading, labelled.sizes, dict(labelled.sizes))]

    rows += onnx_rows() + jax_rows() + cute_rows()

    for spelled, expected in MLIR_TYPES.items():
        command = ["mlir-opt-19", "--mlir-print-local-scope"]
        printed = subprocess.check_output(command, input=f"func.func private @f({spelled})", text=True)
        rows.append((re.findall(r"@f\((.*)\)", printed)[0], expected))

    versions = ", ".join(f"{module.__name__} {module.__version__}" for module in (np, xarray, onnx, jax))
    lines = [f"# Written by record_tools.py, with {versions}, CuTe 4 and mlir-opt 19."]
    lines += dict.fromkeys(f"{printed}\t{expected}" for printed, expected in rows)
    Path(__file__).with_name("printed_by_tools.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
