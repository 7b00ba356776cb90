"""Records how NumPy, xarray, ONNX and MLIR print shapes, beside each shape as dimlit names it. Run by hand."""

import re
import subprocess
from pathlib import Path

import numpy as np
import onnx
import xarray
from onnx import helper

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
}


def main() -> None:
    rows: list[tuple[object, str]] = []
    for extents in [(), (3,), (0, 5), (8, 3, 224, 224)]:
        expected = f"({', '.join(map(str, extents))})"
        rows += [(np.empty(extents).shape, expected), (np.array(extents, int), expected)]

    labelled = xarray.DataArray(np.empty((12, 180)), dims=["time", "lat"])
    heading = re.findall(r"\(.*\)", repr(labelled))[0]
    rows += [(text, "(time=12, lat=180)") for text in (heading, labelled.sizes, dict(labelled.sizes))]

    symbolic: dict[str, list[str | int | None]] = {
        "(N=?, 3, 224, 224)": ["N", 3, 224, 224],
        "(batch=?, seq=?, ?, ?)": ["batch", "seq", "seq", None],
    }
    for expected, dims in symbolic.items():
        for kind in (onnx.TensorProto.FLOAT, onnx.TensorProto.BFLOAT16, onnx.TensorProto.BOOL):
            graph = helper.make_graph([], "g", [helper.make_tensor_value_info("x", kind, dims)], [])
            rows.append((re.findall(r"\w+\[.*?\]", onnx.printer.to_text(graph))[0], expected))

    for spelled, expected in MLIR_TYPES.items():
        command = ["mlir-opt-19", "--mlir-print-local-scope"]
        printed = subprocess.check_output(command, input=f"func.func private @f({spelled})", text=True)
        rows.append((re.findall(r"@f\((.*)\)", printed)[0], expected))

    lines = ["# Written by record_tools.py.", *(f"{printed}\t{expected}" for printed, expected in rows)]
    Path(__file__).with_name("printed_by_tools.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
