"""Compiles the CUDA examples, and a kernel for each operation, with NVRTC, and reads what it says of a mistake."""

import re
import tempfile
from pathlib import Path

from support.tools import CUDA_HEADERS, DISASSEMBLER, INCLUDE, ROOT, attempt, finish, in_parallel, need, run

HERE = Path(__file__).resolve().parent
# As docs/platforms.md gives them.
OPTIONS = ["-std=c++20", "-default-device", INCLUDE, f"-I{ROOT / 'packaging' / 'nvrtc'}"]
OPTIONS += [f"-I{CUDA_HEADERS}", f"-I{CUDA_HEADERS / 'cccl'}", "-arch=sm_80"]
MISTAKES = ["copy_to_const", "literal_bad_character", "matmul_extents", "shape_for_view"]
SOURCES = {
    "../../benchmarks/gpu/dimlit_tensor_core_gemm.cuh": [],
    "for_nvrtc.cu": [],
    "one_operation.cu": ["-DINDEX=int", "--device-int128"],
}


def faults_of(source: str, compiler: Path) -> list[str]:
    cubin = compiler.with_name(Path(source).stem + ".cubin")
    log = run([compiler, HERE / source, cubin, *OPTIONS, *SOURCES[source]])
    report = run([DISASSEMBLER, "-res-usage", cubin])
    kernels = re.findall(r"Function (\w+):\s+REG:(\d+) STACK:(\d+)", report)
    print(f"{source}: {len(kernels)} kernels, up to {max(int(registers) for _, registers, _ in kernels)} registers")
    return ([log] if log else []) + [f"{name} has a stack" for name, _, stack in kernels if stack != "0"]


def unsaid(case: str, compiler: Path) -> list[str]:
    source = ROOT / "tests" / "compile_fail" / f"{case}.cpp"
    sentence = re.findall(r"^// says: (.*)", source.read_text(), flags=re.M)[0]
    log = attempt([compiler, source, compiler.with_name("unused"), *OPTIONS]).stdout
    is_said = sentence in log.splitlines() and log.count("error:") == 1
    return [] if is_said else [f"{case}: wanted one error, and {sentence!r}\n{log}"]


def main() -> None:
    need("g++", CUDA_HEADERS / "nvrtc.h", DISASSEMBLER)
    libraries = CUDA_HEADERS.parent / "lib64"
    with tempfile.TemporaryDirectory() as scratch:
        compiler = Path(scratch) / "nvrtc"
        link = [f"-L{libraries}", f"-Wl,-rpath,{libraries}", "-lnvrtc"]
        run(["g++", f"-I{CUDA_HEADERS}", HERE / "nvrtc.cpp", *link, "-o", compiler])
        reports = in_parallel(lambda source: faults_of(source, compiler), SOURCES)
        reports += in_parallel(lambda case: unsaid(case, compiler), MISTAKES)
    finish(["\n".join(report) for report in reports if report], len(reports))


if __name__ == "__main__":
    main()
