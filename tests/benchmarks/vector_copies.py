"""Checks that `copy` between aligned views moves only whole vectors, as its hand-written twins do. It needs no GPU."""

import re
import tempfile
from pathlib import Path

from support.tools import DISASSEMBLER, INCLUDE, finish, in_parallel, need, run

SOURCE = Path(__file__).resolve().with_suffix(".cpp")
COMPILERS = ["g++", "clang++-19", "nvcc"]


def accesses(compiler: str) -> dict[str, list[bool]]:
    """For each function, whether each of its loads and stores has 16 bytes. Those of the stack are left out."""
    if compiler == "nvcc":
        with tempfile.TemporaryDirectory() as scratch:
            built = Path(scratch) / "copies.cubin"
            flags = ["--expt-relaxed-constexpr", "-x", "cu", "-arch=sm_80", "-cubin"]
            run([compiler, "-std=c++20", INCLUDE, *flags, SOURCE, "-o", built])
            parts = re.split(r"Function : (\w+)", run([DISASSEMBLER, "-sass", built]))
        access, whole = r"(?:LDG|STG|LDL|STL)\S*", ".128"
    else:
        code = run([compiler, "-std=c++20", "-O2", INCLUDE, "-S", SOURCE, "-o", "-"])
        parts = re.split(r"^((?:ours|hand)_\w+):", code, flags=re.M)
        access, whole = r"\tmov\w*\t.*\((?!%rsp).*", r"mov(?:[au]ps|dq[au])"
    return {
        name: [re.search(whole, found) is not None for found in re.findall(access, body)]
        for name, body in zip(parts[1::2], parts[2::2], strict=True)
    }


def main() -> None:
    need(*COMPILERS, DISASSEMBLER)
    faults, total = [], 0
    for compiler, found in zip(COMPILERS, in_parallel(accesses, COMPILERS), strict=True):
        for name in (name.removeprefix("ours_") for name in found if name.startswith("ours_")):
            ours, hand = found[f"ours_{name}"], found[f"hand_{name}"]
            print(f"{compiler}, {name}: {sum(ours)} of {len(ours)} accesses have 16 bytes; by hand, {sum(hand)}")
            total += 1
            if not ours or not all(ours) or (compiler == "nvcc" and len(ours) > len(hand)):
                faults.append(f"{compiler}: {name} does not move whole vectors")
    finish(faults, total)


if __name__ == "__main__":
    main()
