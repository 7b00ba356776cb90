"""Checks that need GPU compilers but no GPU: `kernels`, `other_builds` or `hip`."""

import re
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from support.tools import INCLUDE, ROOT, Command, attempt, finish, in_parallel, need, run

HERE = Path(__file__).resolve().parent
TESTS = ROOT / "tests"
NVCC: Command = ["nvcc", "-std=c++20", "--expt-relaxed-constexpr", INCLUDE, f"-I{TESTS}"]
STRICT_NVCC: Command = [*NVCC, "-Werror", "all-warnings"]
# Under -G, nvcc 13.0 says this in some runs and not in others, of the same small functions, and writes the same code.
RANDOM_WARNING = "warning: Function too large, generated debug information may not be accurate."
# Under -G, inlined calls share no stack, so forced inlining would take nearly three times this.
MOST_DEBUG_STACK = 20_000

Check = Callable[[Path], list[str]]


def debug_build(built: Path) -> list[str]:
    report = run([*NVCC, "-G", "-Xptxas=-v", "-c", HERE / "kernels.cu", "-o", built])
    stack = max(map(int, re.findall(r"(\d+) bytes cumulative stack", report)))
    print(f"-G: up to {stack} bytes of stack")
    warnings = [line for line in report.splitlines() if re.search(r"\bwarning\b", line) and line != RANDOM_WARNING]
    return warnings + ([f"-G: the stack is over {MOST_DEBUG_STACK} bytes"] if stack > MOST_DEBUG_STACK else [])


def host_code(source: Path, built: Path) -> list[str]:
    """nvcc hands the host compiler its own rendering of the source, so host code needs a pass through it too."""
    done = attempt(
        [*STRICT_NVCC, "-DDIMLIT_CATCH2_V2", '-DDIMLIT_TESTS_FOLDER=""', "-x", "cu", "-c", source, "-o", built]
    )
    return [f"{source}:\n{done.stdout}"] if done.returncode != 0 else []


def against_twin(architecture: str, built: Path) -> list[str]:
    report = run([*STRICT_NVCC, f"-arch={architecture}", "-Xptxas=-v", "-cubin", HERE / "twin.cu", "-o", built])
    found = re.findall(r"properties for (\w+)\s+(\d+) bytes stack.*?Used (\d+) reg", report, re.S)
    usage = {"by hand" if "by_hand" in name else "dimlit": (int(used), int(stack)) for name, stack, used in found}
    print(f"{architecture}, registers and bytes of local memory: {usage}")
    is_over = usage["dimlit"][0] > usage["by hand"][0] or usage["dimlit"][1] != 0
    return [f"{architecture}: the layout conversion uses more than its twin"] if is_over else []


def constants(built: Path) -> list[str]:
    done = attempt([*STRICT_NVCC, "-ptx", HERE / "constants.cu", "-o", built])
    return [done.stdout] if done.returncode != 0 else []


def hopper(built: Path) -> list[str]:
    """With its host side, against CUDA's own headers. ptxas only remarks that it has had to slow wgmma down."""
    source = built.with_name("hopper.cu")
    source.write_text(f'#include "{ROOT / "docs/examples/hopper_gemm.cuh"}"\nauto* prepare = hopper_gemm::prepare;\n')
    done = attempt([*STRICT_NVCC, "-gencode=arch=compute_90a,code=sm_90a", "-c", source, "-o", built])
    return [done.stdout] if done.returncode != 0 or done.stdout else []


def other_sizes(built: Path) -> list[str]:
    """These take the forms of the PTX that the usual sizes do not."""
    kernels = [
        "tensor_core_gemm::kernel<signed char, 32, 32, 32>",
        "tensor_core_gemm::kernel<float, 128, 32, 32, 4, 1>",
    ]
    kernels.append("attention::kernel<32, 8>")
    lines = [f'#include "{ROOT / "docs/examples" / name}.cuh"' for name in ("tensor_core_gemm", "attention")]
    lines += [f"auto* kernel_{number} = {kernel};" for number, kernel in enumerate(kernels)]
    source = built.with_name("sizes.cu")
    source.write_text("\n".join(lines) + "\n")
    done = attempt([*STRICT_NVCC, "-arch=sm_80", "-cubin", source, "-o", built])
    return [done.stdout] if done.returncode != 0 else []


def host_sources() -> list[Path]:
    unit_tests: tuple[str, ...] = (
        "mappings/algebra",
        "views/kernel",
        "views/handle",
        "mappings/literal",
        "shapes/literal",
    )
    unit_tests += ("views/masked", "views/vectors", "distributions/typed")
    examples = ("transformer", "decoder", "vit_block", "scaled_matmul", "image_operator", "normalise", "layout_report")
    return [
        *(TESTS / f"{test}_test.cpp" for test in unit_tests),
        *(ROOT / "docs" / "examples" / f"{example}.cpp" for example in examples),
    ]


def hip_build(built: Path) -> list[str]:
    hipcc = ["hipcc", "-std=c++20", "--offload-arch=gfx906", "-Wall", "-Wextra", INCLUDE, f"-I{TESTS}"]
    output = run(["env", "HIP_PLATFORM=amd", *hipcc, "-c", HERE / "kernels.hip", "-o", built])
    return [line for line in output.splitlines() if "warning" in line and str(ROOT) in line]


def in_scratch(check: Check) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        return "\n".join(check(Path(scratch) / "built.o"))


if __name__ == "__main__":
    checks_of: dict[str, list[Check]] = {
        "kernels": [constants, *(partial(against_twin, architecture) for architecture in ("sm_75", "sm_90"))],
        "other_builds": [debug_build, hopper, other_sizes, *(partial(host_code, source) for source in host_sources())],
        "hip": [hip_build],
    }
    checks = checks_of[sys.argv[1]]
    need("hipcc" if sys.argv[1] == "hip" else "nvcc")
    finish([faults for faults in in_parallel(in_scratch, checks) if faults], len(checks))
