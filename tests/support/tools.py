"""What the test scripts share: where things are, and how to run a tool."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NoReturn, TypeVar

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = f"-I{ROOT / 'include'}"
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
# Where .ci/install puts what it takes from conda-forge.
TOOLS = Path(os.environ.get("DIMLIT_TOOLS", Path.home() / ".cache" / "dimlit"))
CUDA_HEADERS = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda")) / "include"
CUTE_HEADERS = [TOOLS / "cutlass" / "include", CUDA_HEADERS, CUDA_HEADERS / "cccl"]
DISASSEMBLER = TOOLS / "sass" / "bin" / "cuobjdump"
SKIPPED = 77

Command = Sequence[str | Path]
T = TypeVar("T")
U = TypeVar("U")


def attempt(command: Command, cwd: Path | None = None, stdin: str | None = None) -> subprocess.CompletedProcess[str]:
    """Runs a command, with its two outputs merged."""
    return subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        input=stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=False,
    )


def run(command: Command, cwd: Path | None = None, stdin: str | None = None) -> str:
    """Runs a command that must succeed, and returns its output."""
    done = attempt(command, cwd, stdin)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} exited with {done.returncode}:\n{done.stdout}")
    return done.stdout


def precompiled(compiler: Command, scratch: Path, include: str = INCLUDE) -> list[str]:
    """The flags with which g++ or clang starts with <dimlit/dimlit.hpp> already read, which saves most of a second."""
    header = scratch / "precompiled_header_of_dimlit_for_tests.hpp"
    header.write_text("#include <dimlit/dimlit.hpp>\n")
    run([*compiler, include, "-c", "-xc++-header", header, "-o", f"{header}.gch"], cwd=ROOT)
    return [include, "-include", str(header)]


def built(program: str) -> list[str]:
    """The command that runs a program that Meson built, under an emulator if it is for another platform."""
    return [*shlex.split(os.environ.get("MESON_EXE_WRAPPER", "")), str(Path(program).resolve())]


def skip(reason: str) -> NoReturn:
    print(f"skipped: {reason}")
    sys.exit(SKIPPED)


def need(*tools: str | Path) -> None:
    """Skips the script unless each program or file is there."""
    for tool in tools:
        if shutil.which(tool) is None and not Path(tool).exists():
            skip(f"{tool} is missing")


def in_parallel(work: Callable[[T], U], items: Iterable[T]) -> list[U]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(work, items))


def finish(failures: Sequence[str], total: int) -> NoReturn:
    for failure in failures:
        print(failure)
    print(f"{total - len(failures)} passed, {len(failures)} failed")
    sys.exit(1 if failures or total == 0 else 0)
