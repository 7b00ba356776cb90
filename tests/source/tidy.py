"""Runs clang-tidy on all the C++, but for the cases that must not compile, an importer, and CUDA: tidy.py [sources]."""

import re
import sys
import tempfile
from pathlib import Path

from support.tools import CUDA_HEADERS, INCLUDE, ROOT, TOOLS, attempt, finish, in_parallel, need, run

LIBRARIES = TOOLS / "libraries" / "include"
HOST = [
    *("-std=c++23", "-nostdinc++", "-isystem/usr/lib/llvm-19/include/c++/v1", f"-I{ROOT / 'tests'}"),
    f"-I{ROOT / 'tests/platforms/cuda/stand_in_driver'}",
    *(f"-isystem{LIBRARIES}", "-isystem/usr/include/eigen3", f"-idirafter{CUDA_HEADERS}"),
    *('-DDIMLIT_TESTS_FOLDER=""', "-DDIMLIT_TESTS_SHARE=0"),
]
# Linting the headers again for every file takes three times as long. So they are linted once as they are written, and
# again with these files, which instantiate the templates of each layer.
WITH_HEADERS = [
    ROOT / "tests" / f"{name}.cpp"
    for name in (
        *("platforms/no_runtime", "platforms/bare_metal/narrow_size_t", "fuzz/rules", "fuzz/algebra"),
        *("rules/typed_test", "views/bounds_test", "views/view_test", "symbolic/typed_test"),
        *("views/vectors_test", "distributions/typed_test", "distributions/hopper_test"),
    )
]
WITHOUT_HEADERS = f"-isystem{ROOT / 'include'}"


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


def main(scratch: Path) -> None:
    need("clang-tidy-22", "clang++-22", "arm-none-eabi-g++", LIBRARIES / "catch2", CUDA_HEADERS / "nvrtc.h")
    all_headers, precompiled = scratch / "all_headers.cpp", scratch / "testing.pch"
    public = sorted((ROOT / "include/dimlit").glob("*.hpp"))
    all_headers.write_text("".join(f"#include <dimlit/{header.name}>\n" for header in public))
    testing = ROOT / "tests/support/testing.hpp"
    run(["clang++-22", WITHOUT_HEADERS, *HOST, "-fpch-instantiate-templates", testing, "-o", precompiled])

    def tidy(source: Path) -> str:
        if source == all_headers or source in WITH_HEADERS:
            headers = [INCLUDE]
        elif "support/testing.hpp" in source.read_text():
            headers = [WITHOUT_HEADERS, "-include-pch", str(precompiled)]
        else:
            headers = [WITHOUT_HEADERS]
        config = f"--config-file={ROOT / '.clang-tidy'}"
        done = attempt(["clang-tidy-22", "--quiet", config, source, "--", *headers, *flags_for(source)])
        return done.stdout if done.returncode != 0 else ""

    sources = [Path(name).resolve() for name in sys.argv[1:]] or [all_headers] + [
        source
        for folder in ("tests", "docs")
        for source in sorted((ROOT / folder).rglob("*.cpp"))
        if source.parent.name not in ("compile_fail", "importer") and source.stem != "catch_main"
    ]
    finish([report for report in in_parallel(tidy, sources) if report], len(sources))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
