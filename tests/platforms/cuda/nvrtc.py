"""Compiles the CUDA examples, and a kernel for each operation, with NVRTC, and reads what it says of a mistake."""

import re
import tempfile
from pathlib import Path

from support.run_time_compiler import OPTIONS, build_compiler
from support.tools import CUDA_HEADERS, DISASSEMBLER, ROOT, attempt, finish, in_parallel, need, run

HERE = Path(__file__).resolve().parent
MISTAKES = ["copy_to_const", "literal_bad_character", "matmul_extents", "shape_for_view"]
GEMM = "../../benchmarks/gpu/dimlit_tensor_core_gemm.cuh"
BUILDS = [[GEMM], [GEMM, "-dlto"], ["for_nvrtc.cu"], ["one_operation.cu", "-DINDEX=int", "--device-int128"]]


def unused_constants(cubin: Path) -> list[str]:
    """A kernel reads no constant but the sentences of its checks."""
    names = re.findall(r" OBJECT .* (\S+)$", run(["readelf", "--syms", "--wide", cubin]), flags=re.M)
    return [f"the module has {name}" for name in names if "device_line" not in name]


def faults_of(build: list[str], compiler: Path) -> list[str]:
    source, *options = build
    cubin = compiler.with_name(f"{BUILDS.index(build)}.cubin")
    log = run([compiler, HERE / source, cubin, *options, *OPTIONS])
    report = run([DISASSEMBLER, "-res-usage", cubin])
    kernels = re.findall(r"Function (\w+):\s+REG:(\d+) STACK:(\d+)", report)
    print(f"{source}: {len(kernels)} kernels, up to {max(int(registers) for _, registers, _ in kernels)} registers")
    faults = ([log] if log else []) + [f"{name} has a stack" for name, _, stack in kernels if stack != "0"]
    return faults + (unused_constants(cubin) if "-dlto" in options else [])


def unsaid(case: str, compiler: Path) -> list[str]:
    source = ROOT / "tests" / "compile_fail" / f"{case}.cpp"
    sentence = re.findall(r"^// says: (.*)", source.read_text(), flags=re.M)[0]
    log = attempt([compiler, source, compiler.with_name("unused"), *OPTIONS]).stdout
    is_said = sentence in log.splitlines() and log.count("error:") == 1
    return [] if is_said else [f"{case}: wanted one error, and {sentence!r}\n{log}"]


def main() -> None:
    need("g++", CUDA_HEADERS / "nvrtc.h", DISASSEMBLER)
    with tempfile.TemporaryDirectory() as scratch:
        compiler = build_compiler(Path(scratch))
        reports = in_parallel(lambda build: faults_of(build, compiler), BUILDS)
        reports += in_parallel(lambda case: unsaid(case, compiler), MISTAKES)
    finish(["\n".join(report) for report in reports if report], len(reports))


if __name__ == "__main__":
    main()
