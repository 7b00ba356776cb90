"""Compiles each mistake beside this file, and checks the error: check.py [--sample] compiler [flags].

In a case, `// says:` is the sentence, `// kind:` is what stands for it where a compiler cannot show values,
`// shows:` is what stands for it where only a function argument is wrong,
and `// here` marks the line that the error must name.
"""

import re
import sys
import tempfile
from pathlib import Path

from support.diagnostics import MAX_BYTES, MAX_LINES, Abilities, abilities, readable
from support.tools import ROOT, attempt, finish, in_parallel, precompiled

COMPILER = [word for word in sys.argv[1:] if word != "--sample"]
# The cases differ more in their sentences than in how a compiler shows them.
STEP = 8 if "--sample" in sys.argv else 1
IS_NVCC = Path(COMPILER[0]).name == "nvcc"


def faults(source: Path, can: Abilities, *flags: str) -> list[str]:
    text = source.read_text()
    with tempfile.TemporaryDirectory() as scratch:
        mode = ["-x", "cu", "-c", "-o", f"{scratch}/out.o"] if IS_NVCC else ["-fsyntax-only"]
        # Relative paths, so that the size of the error does not depend on where the checkout is.
        path = source.relative_to(ROOT) if source.is_relative_to(ROOT) else source
        output = attempt([*COMPILER, *flags, *mode, "-Iinclude", path], cwd=ROOT).stdout
    errors = [line for line in output.splitlines() if "error:" in line]
    line = next(number for number, code in enumerate(text.splitlines(), 1) if code.endswith("// here"))
    expected = dict(re.findall(r"^// (kind|says): (.*)", text, flags=re.M))
    places = [f"{source.name}:{line}:", f"{source.name}({line})", f"line {line} of {path}"]
    shown = re.findall(r"^// shows: (.*)", text, flags=re.M)
    count = can.errors_per_subscript if shown else 1
    checks = {
        f"exactly {count} error": len(errors) == count,
        f"line {line}": any(place in output for place in places),
    }
    if can.prints_values:
        checks[f"at most {MAX_LINES} lines"] = len(output.splitlines()) <= MAX_LINES
        checks[f"at most {MAX_BYTES} bytes"] = len(output.encode()) <= MAX_BYTES
    if can.words_subscripts and source.stem == "subscript_in_static_assert":
        # A known shortfall: g++ 16 says the sentence each time it evaluates the assertion, which may then fail too.
        checks = {
            "the sentence first": bool(errors) and expected["says"] in errors[0],
            f"line {line}": places[0] in output,
        }
    elif shown and not can.words_subscripts:
        checks |= {part: part in output for part in (shown if can.prints_values else shown[:1])}
        expected = {}
    if expected and can.computes_message:
        checks["the sentence as the error's first line"] = any(expected["says"] in error for error in errors)
    elif expected:
        checks["the kind"] = any(expected["kind"] in error for error in errors)
        checks["the sentence"] = not (can.prints_values or IS_NVCC) or expected["says"] in readable(output)
    wanted = [name for name, holds in checks.items() if not holds]
    return [f"{source.name}: wanted {', '.join(wanted)}\n{output[:3000]}"] if wanted else []


def with_wrong_layer(example: str, layer: str, wrong: str, says: str, scratch: Path) -> Path:
    """A whole network in which one layer has another channel count."""
    folder = ROOT / "docs" / "examples"
    text = (folder / example).read_text().replace('"table_row.hpp"', f'"{folder / "table_row.hpp"}"')
    text, count = re.subn(f"{re.escape(layer)}(.*)", rf"{wrong}\1  // here", text)
    assert count == 1
    (scratch / example).write_text(f"// kind: the extents do not match\n// says: {says}\n{text}")
    return scratch / example


def main() -> None:
    can = abilities(COMPILER)
    with tempfile.TemporaryDirectory() as scratch:
        sources = [
            *sorted(Path(__file__).resolve().parent.glob("*.cpp")),
            with_wrong_layer(
                "resnet50.cpp",
                "O=128, I=512",
                "O=128, I=500",
                "conv: C=512 of (N=?, C=512, H=28, W=28) does not match I=500 of (O=128, I=500, H=1, W=1)",
                Path(scratch),
            ),
            with_wrong_layer(
                "vit_block.cpp",
                "E=768, F=2304",
                "E=512, F=2304",
                "matmul: E=768 of (B=?, S=197, E=768) does not match E=512 of (E=512, F=2304)",
                Path(scratch),
            ),
        ][::-STEP]
        head_start = [] if IS_NVCC else precompiled(COMPILER, Path(scratch), "-Iinclude")

        def check(source: Path) -> list[str]:
            # A precompiled header only makes an error longer, so a case that passes with it passes without.
            is_quick = head_start and "<dimlit/dimlit.hpp>" in source.read_text()
            return [] if is_quick and not faults(source, can, *head_start) else faults(source, can)

        reports = in_parallel(check, sources)
    finish([report for found in reports for report in found], len(sources))


if __name__ == "__main__":
    main()
