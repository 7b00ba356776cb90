"""Checks that need GPU compilers but no GPU: `nvcc` or `hip`."""

import re
import sys
import tempfile
from pathlib import Path

from support.tools import INCLUDE, ROOT, finish, need, run

HERE = Path(__file__).resolve().parent


def nvcc(scratch: Path) -> list[str]:
    need("nvcc")
    base: list[str | Path] = ["nvcc", "-std=c++20", "--expt-relaxed-constexpr", "-Werror", "all-warnings", INCLUDE]
    # nvcc hands the host compiler its own rendering of the source, so host code needs a pass through it too.
    for example in ("scaled_matmul", "vit_block", "image_operator", "normalise", "decoder", "transformer"):
        run([*base, "-x", "cu", "-c", ROOT / "docs" / "examples" / f"{example}.cpp", "-o", scratch / "host.o"])
    tests = ROOT / "tests"
    for test in (
        "shapes/literal_test.cpp",
        "mappings/literal_test.cpp",
        "mappings/algebra_test.cpp",
        "views/kernel_test.cpp",
    ):
        run([*base, "-DDIMLIT_CATCH2_V2", f"-I{tests}", "-x", "cu", "-c", tests / test, "-o", scratch / "host.o"])
    run([*base, "-G", f"-I{ROOT / 'tests'}", "-c", HERE / "kernels.cu", "-o", scratch / "debug.o"])
    failures = []
    for architecture in ("sm_75", "sm_90"):
        report = run([*base, f"-arch={architecture}", "-Xptxas=-v", "-cubin", HERE / "twin.cu", "-o", scratch / "twin"])
        usage = {
            "by hand" if "by_hand" in name else "dimlit": (int(registers), int(stack))
            for name, stack, registers in re.findall(
                r"properties for (\w+)\s+(\d+) bytes stack.*?Used (\d+) reg", report, re.S
            )
        }
        print(f"{architecture}, registers and bytes of local memory: {usage}")
        if usage["dimlit"][0] > usage["by hand"][0] or usage["dimlit"][1] != 0:
            failures.append(f"{architecture}: the layout conversion uses more than its twin")
    return failures


def hip(scratch: Path) -> list[str]:
    need("hipcc")
    command: list[str | Path] = [
        "hipcc",
        "-std=c++20",
        "--offload-arch=gfx906",
        "-Wall",
        "-Wextra",
        INCLUDE,
        f"-I{ROOT / 'tests'}",
    ]
    output = run(["env", "HIP_PLATFORM=amd", *command, "-c", HERE / "kernels.hip", "-o", scratch / "hip.o"])
    return [line for line in output.splitlines() if "warning" in line and str(ROOT) in line]


with tempfile.TemporaryDirectory() as folder:
    finish({"nvcc": nvcc, "hip": hip}[sys.argv[1]](Path(folder)), 1)
