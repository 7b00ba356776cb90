"""Checks that need GPU compilers but no GPU: `nvcc` or `hip`."""

import re
import sys
import tempfile
from pathlib import Path

from support.tools import INCLUDE, ROOT, Command, finish, in_parallel, need, run

HERE = Path(__file__).resolve().parent


def nvcc(scratch: Path) -> list[str]:
    need("nvcc")
    base: list[str | Path] = ["nvcc", "-std=c++20", "--expt-relaxed-constexpr", "-Werror", "all-warnings", INCLUDE]
    tests = ROOT / "tests"
    # nvcc hands the host compiler its own rendering of the source, so host code needs a pass through it too.
    examples = ("scaled_matmul", "vit_block", "image_operator", "normalise", "decoder", "transformer")
    unit_tests = ("shapes/literal", "mappings/literal", "mappings/algebra", "views/kernel")
    builds: list[Command] = [["-G", HERE / "kernels.cu"]]
    builds += [("-DDIMLIT_CATCH2_V2", f"{tests}/{test}_test.cpp") for test in unit_tests]
    builds += [(ROOT / "docs" / "examples" / f"{example}.cpp",) for example in examples]
    in_parallel(
        lambda i: run([*base, f"-I{tests}", "-x", "cu", "-c", *builds[i], "-o", scratch / f"{i}.o"]), range(len(builds))
    )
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
