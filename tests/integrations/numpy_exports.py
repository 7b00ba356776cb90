"""Reads tensors that NumPy really exports, and has NumPy read some back. Run it with a Python that has NumPy 2."""

import ctypes
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from support.tools import INCLUDE, TOOLS, finish, need, run

python_api = ctypes.pythonapi
python_api.PyCapsule_GetPointer.argtypes = [ctypes.py_object, ctypes.c_char_p]
python_api.PyCapsule_GetPointer.restype = ctypes.c_void_p
python_api.PyCapsule_New.argtypes = [ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p]
python_api.PyCapsule_New.restype = ctypes.py_object
VERSIONED = b"dltensor_versioned"


def read(bridge: ctypes.CDLL, array: np.ndarray, versioned: bool) -> list[float] | str:
    capsule = array.__dlpack__(max_version=(1, 0) if versioned else None)
    pointer = python_api.PyCapsule_GetPointer(capsule, VERSIONED if versioned else b"dltensor")
    out = np.zeros(1024, np.float32)
    function = bridge.read_versioned if versioned else bridge.read_legacy
    function.restype = ctypes.c_int64
    count = function(ctypes.c_void_p(pointer), ctypes.c_void_p(out.ctypes.data))
    return [float(value) for value in out[:count]] if count >= 0 else out.tobytes().split(b"\0")[0].decode()


class Export:
    def __init__(self, pointer: int) -> None:
        self.pointer = pointer

    def __dlpack__(self, **_: Any) -> Any:
        return python_api.PyCapsule_New(self.pointer, VERSIONED, None)


def round_trip(bridge: ctypes.CDLL, array: np.ndarray, writable: bool) -> str:
    """What comes back when dimlit views a matrix, transposes it and exports it."""
    capsule = array.__dlpack__(max_version=(1, 0))
    pointer = bridge.transpose(ctypes.c_void_p(python_api.PyCapsule_GetPointer(capsule, VERSIONED)), writable)
    if pointer is None:
        return "refused"
    back = np.from_dlpack(Export(pointer))
    if not np.array_equal(back, array.T) or not np.shares_memory(back, array):
        return "other data"
    return "writable" if back.flags.writeable else "read-only"


def main() -> None:
    headers = TOOLS / "libraries" / "include"
    need("g++", headers / "dlpack")
    with tempfile.TemporaryDirectory() as scratch:
        library, source = Path(scratch) / "bridge.so", Path(__file__).with_name("numpy_bridge.cpp")
        run(["g++", "-std=c++20", "-shared", "-fPIC", INCLUDE, "-isystem", headers, source, "-o", library])
        bridge = ctypes.CDLL(str(library))
    bridge.export_view.restype = bridge.transpose.restype = ctypes.c_void_p
    whole = np.arange(60, dtype=np.float32).reshape(4, 5, 3)
    arrays = {
        "packed": whole,
        "transposed": whole.reshape(3, 5, 4).T,
        "sliced": whole[1:, 1::2],
        "reversed": whole[::-1, :, ::-1],
        "empty": whole[:, :0],
        "rank 0": whole[2, 3, 1, ...],
    }
    checks = {
        f"{name}, versioned={versioned}": read(bridge, array, versioned) == array.ravel().tolist()
        for name, array in arrays.items()
        for versioned in (False, True)
    }
    stretched = np.broadcast_to(whole[0, 0], (2, 2, 3))
    checks["broadcast and read-only"] = read(bridge, stretched, True) == [0, 1, 2] * 4
    checks["other type"] = read(bridge, whole.astype(bool), True) == "from_dlpack: the tensor holds bool8, not float32"
    checks["other extent"] = "does not match (N=?, H=?, C=3)" in read(bridge, whole.T, True)
    back = np.from_dlpack(Export(bridge.export_view()))
    checks["export"] = back.tolist() == np.arange(6).reshape(2, 3).T[::-1].tolist() and not back.flags.writeable
    for name, matrix in {"packed": whole[1], "reversed": whole[::-1, 2, ::2]}.items():
        frozen = matrix.view()
        frozen.flags.writeable = False
        found = [round_trip(bridge, array, writable) for array in (matrix, frozen) for writable in (True, False)]
        checks[f"round trip, {name}: {found}"] = found == ["writable", "read-only", "refused", "read-only"]
    finish([name for name, holds in checks.items() if not holds], len(checks))


if __name__ == "__main__":
    main()
