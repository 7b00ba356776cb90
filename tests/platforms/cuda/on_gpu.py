"""Builds every CUDA program, checks each on a GPU with compute-sanitizer too, and times the kernels beside their twins.

With no GPU it stops after building for Hopper.
It takes CuTe's twins, and times PyTorch, where those are installed.
"""

import importlib.util
import shutil
import sys
import tempfile
from pathlib import Path

from support.tools import CUTE_HEADERS, INCLUDE, ROOT, attempt, finish, in_parallel, need, run, skip

HERE = Path(__file__).resolve().parent
SOURCES = [HERE / "example_kernels.cu", HERE / "kernels.cu", ROOT / "docs" / "examples" / "convert_layout.cu"]
HAS_GPU = shutil.which("nvidia-smi") is not None
NVCC = ["nvcc", "-std=c++20", "--expt-relaxed-constexpr", "-O2", "-lineinfo", INCLUDE, f"-I{ROOT / 'tests'}"]
IS_HOPPER = not HAS_GPU or run(["nvidia-smi", "--query-gpu=compute_cap", "--format=csv,noheader"]).startswith("9.0")
NVCC += ["-gencode=arch=compute_90a,code=sm_90a", "-DWITH_HOPPER"] if IS_HOPPER else ["-arch=native"]
NVCC += ["-DWITH_CUTE", "-lcuda", f"-I{CUTE_HEADERS[0]}"] if CUTE_HEADERS[0].exists() else []
# The sizes are those that example_kernels.cu times. PyTorch's product is cuBLAS's.
PEERS = """
import torch
from torch.utils.benchmark import Timer
x = torch.randn(4096, 4096, device="cuda").half()
q, k = (torch.randn(4, heads, 4096, 128, device="cuda").half() for heads in (32, 8))
attend = torch.nn.functional.scaled_dot_product_attention
calls = {"cuBLAS": "x @ x.T", "PyTorch's attention": "attend(q, k, k, is_causal=True, enable_gqa=True)"}
for name, call in calls.items():
    print(f"{name}: {1000 * min(Timer(call, globals=globals()).blocked_autorange().times):.3f} ms")
"""


def main(scratch: Path) -> None:
    need("nvcc")
    programs = [scratch / source.stem for source in SOURCES]
    in_parallel(lambda source: run([*NVCC, source, "-o", scratch / source.stem]), SOURCES)
    if not HAS_GPU:
        skip("the programs were built, but there is no GPU")
    sanitizers = [["compute-sanitizer", f"--tool={tool}", "--error-exitcode=1"] for tool in ("memcheck", "racecheck")]
    # kernels.cu traps on purpose, which a sanitizer would report.
    commands: list[list[str | Path]] = [[program] for program in programs]
    commands += [[*sanitizer, programs[0]] for sanitizer in sanitizers]
    commands.append([programs[0], "time"])
    commands += [[sys.executable, "-c", PEERS]] if importlib.util.find_spec("torch") else []
    faults = []
    for command in commands:
        done = attempt(command)
        print(done.stdout, end="")
        faults += [f"{command} exited with {done.returncode}"] if done.returncode != 0 else []
    finish(faults, len(commands))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
