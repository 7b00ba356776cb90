"""A program that compiles a file with NVRTC, and the options that docs/platforms.md gives for it."""

from pathlib import Path

from support.tools import CUDA_HEADERS, INCLUDE, ROOT, run

OPTIONS = ["-std=c++20", "-default-device", INCLUDE, f"-I{ROOT / 'packaging' / 'nvrtc'}"]
OPTIONS += [f"-I{CUDA_HEADERS}", f"-I{CUDA_HEADERS / 'cccl'}", "-arch=sm_80"]


def build_compiler(folder: Path) -> Path:
    libraries = CUDA_HEADERS.parent / "lib64"
    link = [f"-L{libraries}", f"-Wl,-rpath,{libraries}", "-lnvrtc", "-lnvJitLink"]
    run(["g++", f"-I{CUDA_HEADERS}", ROOT / "tests/platforms/cuda/nvrtc.cpp", *link, "-o", folder / "nvrtc"])
    return folder / "nvrtc"
