"""Holds each kernel of one_operation.cu to its hand-written twin, and prints the worst figures. It needs no GPU."""

import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from support.tools import INCLUDE, ROOT, finish, in_parallel, need, run

SOURCE = Path(__file__).resolve().with_name("one_operation.cu")
NVCC = ["nvcc", "-std=c++20", "--expt-relaxed-constexpr", "-Werror", "all-warnings", INCLUDE]
FOLDERS = ("rules", "mappings/operations", "views", "distributions")
BUILDS = [(architecture, index) for architecture in ("sm_80", "sm_90") for index in ("int", "long")]
if "--one-build" in sys.argv:
    del BUILDS[1:]


@dataclass
class Usage:
    registers: int
    stack: int
    can_trap: bool


def usage(source: Path, architecture: str, *flags: str) -> dict[str, Usage]:
    with tempfile.TemporaryDirectory() as scratch:
        ptx = Path(scratch) / "kernels.ptx"
        run([*NVCC, *flags, f"-arch={architecture}", "-ptx", source, "-o", ptx])
        report = run(["ptxas", "-v", f"-arch={architecture}", ptx, "-o", Path(scratch) / "kernels.cubin"])
        bodies = dict(re.findall(r"\.entry (\w+)(.*?)^\}", ptx.read_text(), re.S | re.M))
    found = re.findall(r"entry function '(\w+)'.*?(\d+) bytes stack.*?Used (\d+) reg", report, re.S)
    return {name: Usage(int(registers), int(stack), "trap;" in bodies[name]) for name, stack, registers in found}


def faults_of(name: str, ours: Usage, hand: Usage) -> list[str]:
    """The limits are those of docs/performance.md. A try_ call may keep the first bytes of its error in registers."""
    allowed = hand.registers + (6 if "try_" in name else 2)
    checks = {
        f"uses {ours.stack} bytes of stack": ours.stack == 0,
        f"uses {ours.registers} registers": ours.registers <= 26,
        f"uses {ours.registers} registers, and {hand.registers} by hand": ours.registers <= allowed,
        "has a check that the types decide": not (name.startswith("free_") and ours.can_trap),
    }
    return [fault for fault, holds in checks.items() if not holds]


def untested() -> list[str]:
    """Every public function of a rule or a view operation must have a kernel."""
    headers = [header for folder in FOLDERS for header in (ROOT / "include/dimlit" / folder).rglob("*.hpp")]
    names = {name for header in headers for name in re.findall(r"(?m)^(?! ).*\btry_(\w+)\(", header.read_text())}
    # A permutation of typed layouts is a constant, and a tensor map is made on the host.
    names -= {"permutation", "tensor_map"}
    called = set(re.findall(r"dl::(?:nvidia::)?(\w+)", SOURCE.read_text()))
    return [f"no kernel calls {name}" for name in sorted(names - called)]


def main() -> None:
    need("nvcc", "ptxas")
    failures, total = untested(), 0
    for build, kernels in zip(
        BUILDS, in_parallel(lambda b: usage(SOURCE, b[0], f"-DINDEX={b[1]}"), BUILDS), strict=True
    ):
        pairs = {name[5:]: (ours, kernels[f"hand_{name[5:]}"]) for name, ours in kernels.items() if name[:5] == "ours_"}
        most = max(ours.registers for ours, _ in pairs.values())
        extra = {name: ours.registers - hand.registers for name, (ours, hand) in pairs.items()}
        raising, trying = (max(n for name, n in extra.items() if ("try_" in name) == tries) for tries in (False, True))
        print(f"{build}: {len(pairs)} kernels, up to {most} registers, {raising} over the twin, {trying} with try_")
        if "--each" in sys.argv:
            print({name: (ours.registers, hand.registers) for name, (ours, hand) in sorted(pairs.items())})
        failures += [f"{build}: {name} {fault}" for name, pair in pairs.items() for fault in faults_of(name, *pair)]
        total += len(pairs)
    finish(failures, total)


if __name__ == "__main__":
    main()
