"""Runs clang-tidy on all the C++, but for the cases that must not compile, and CUDA 13, which clang 19 cannot read."""

import re
from pathlib import Path

from support.tools import CUDA_HEADERS, INCLUDE, ROOT, TOOLS, attempt, finish, in_parallel, need, run

LIBRARIES = TOOLS / "libraries" / "include"
HOST = [
    *("-std=c++23", "-stdlib=libc++", f"-I{ROOT / 'tests'}", f"-isystem{LIBRARIES}", "-isystem/usr/include/eigen3"),
    *(f"-idirafter{CUDA_HEADERS}", '-DDIMLIT_TESTS_FOLDER=""'),
]


def flags_for(source: Path) -> list[str]:
    if source.parent.name == "bare_metal":
        search = run(["arm-none-eabi-g++", "-mcpu=cortex-m3", "-xc++", "-E", "-v", "-"], stdin="")
        folders = re.findall(r"^ (/\S*(?:c\+\+|newlib|arm-none-eabi/include)\S*)$", search, re.M)
        return [
            "-std=c++20",
            "--target=thumbv7m-none-eabi",
            "-nostdinc++",
            "-DRENDER",
            *(f"-isystem{folder}" for folder in folders),
        ]
    return HOST + (["-DDIMLIT_CHECK_BOUNDS"] if source.stem == "bounds_test" else [])


def tidy(source: Path) -> str:
    done = attempt(["clang-tidy-19", "--quiet", source, "--", INCLUDE, *flags_for(source)])
    return done.stdout if done.returncode != 0 else ""


need("clang-tidy-19", "arm-none-eabi-g++", LIBRARIES / "catch2", CUDA_HEADERS / "nvrtc.h")
sources = [
    source
    for folder in ("tests", "docs")
    for source in sorted((ROOT / folder).rglob("*.cpp"))
    if source.parent.name != "compile_fail" and source.stem != "catch_main"
]
finish([report for report in in_parallel(tidy, sources) if report], len(sources))
