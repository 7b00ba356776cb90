"""Holds docs/reference.md and the doc comments to the public declarations: reference.py compiler [flags]."""

import re
import sys

from support.declarations import HEADERS, public_declarations
from support.tools import CUDA_HEADERS, INCLUDE, ROOT, attempt, finish, in_parallel

COMPILER = [*sys.argv[1:], INCLUDE, f"-idirafter{CUDA_HEADERS}", "-xc++", "-fsyntax-only", "-"]
DECLARATIONS = public_declarations()
NAMES = {found.name for found in DECLARATIONS}
ALL_CODE = "".join(header.read_text() for header in HEADERS.rglob("*.hpp"))
CODES = set(re.findall(r"errc::(\w+)", (HEADERS / "errors" / "compile_error.hpp").read_text()))
# From the first header on. tests/operands/check.py holds the table before it.
PAGE = re.sub(r"\A.*?(?=\n## `)", "", (ROOT / "docs" / "reference.md").read_text(), flags=re.S)


def rows_of(text: str) -> list[list[str]]:
    """The cells of the tables of names, which have three columns."""
    rows = [line[2:-1].split(" | ") for line in text.splitlines() if line.startswith("| `")]
    return [row for row in rows if len(row) == 3 or row[-1].endswith("|")]


def names_in(signatures: str) -> set[str]:
    return set(
        re.findall(r"(?:^|, )`(?:layouts::|styles::|nvidia::)?(operator[^`]+|\w+)", signatures.replace("\\", ""))
    )


def missing() -> list[str]:
    listed = {name for row in rows_of(PAGE) for name in names_in(row[0])}
    marked = {f"try_{name}" for row in rows_of(PAGE) if "†" in row[0] for name in names_in(row[0])}
    macros = set(re.findall(r"\bDIMLIT_(?!DETAIL)\w+", ALL_CODE))
    codes = {code for row in rows_of(PAGE) for code in re.findall(r"`(\w+)`", row[-1]) if len(row) == 3}
    explained = (ROOT / "docs" / "errors.md").read_text()
    return [
        *(f"the reference lacks {name}" for name in sorted(NAMES - listed - marked)),
        *(f"the reference lacks {macro}" for macro in sorted(macros) if f"`{macro}`" not in PAGE),
        *(f"the reference promises {name}" for name in sorted(marked - NAMES)),
        *(f"{code} is no error code" for code in sorted(codes - CODES - NAMES)),
        *(f"errors.md lacks {code}" for code in sorted(CODES) if f"| `{code}` |" not in explained),
    ]


def misplaced(section: str) -> list[str]:
    """A header gives the names that are listed under it. One that needs a missing library is skipped."""
    include = f"#include {section.split('`')[0]}\n"
    names = {name for row in rows_of(section) for name in names_in(row[0])} & NAMES
    nested = {found.name for found in DECLARATIONS if found.header.stem in ("layouts", "style")}
    space = "dimlit::nvidia" if "nvidia" in include or "cuda" in include else "dimlit"
    done = attempt(COMPILER, stdin=include + "".join(f"using {space}::{name};\n" for name in sorted(names - nested)))
    if done.returncode != 0 and attempt(COMPILER, stdin=include).returncode != 0:
        print(f"skipped {include}", end="")
        return []
    return [done.stdout] if done.returncode != 0 else []


def main() -> None:
    uncommented = [
        f"{found.header.relative_to(HEADERS)}:{found.line}: {found.name} has no doc comment"
        for found in DECLARATIONS
        if not found.is_documented
    ]
    reports = [missing(), uncommented, *in_parallel(misplaced, PAGE.split("\n## `")[1:])]
    finish(["\n".join(report) for report in reports if report], len(reports))


if __name__ == "__main__":
    main()
