"""Gives every public function each kind of operand: check.py compiler [flags], for g++ or clang 15 and later.

Where the table in docs/reference.md says that a call takes the operand, it must compile. Anywhere else it must give one
error, of at most 15 lines, whose sentence names the call and says what it takes. A `try_` twin may return that instead.
"""

import re
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from operands.calls import CALLS, HAVE_OTHER_SIZES, NEED_CONSTANTS, TAKE_NO_OPERAND
from support.declarations import public_declarations
from support.diagnostics import MAX_LINES, readable
from support.tools import ROOT, attempt, finish, in_parallel, run

COMPILER = [*sys.argv[1:], "-Iinclude", "-Itests"]
DECLARATIONS = public_declarations()
NAMES = {found.name for found in DECLARATIONS}
# g++ lists the includes on the way to an error once in a file, so they are counted apart.
INCLUDE_LINES = 4
# The variables of operands.hpp.
KINDS = [
    *(
        f"{form}_{noun}"
        for noun in ("layout", "shape", "symbolic", "mapping", "view")
        for form in ("typed", "run_time")
    ),
    *("typed_array", "typed_pointer", "typed_masked", "typed_distribution", "run_time_strides"),
]


def table() -> dict[str, tuple[set[str], set[str]]]:
    """For each function, the kinds that its first operand may have, and those that the others may."""
    section = (ROOT / "docs" / "reference.md").read_text().split("## What each call takes")[1].split("\n## ")[0]
    rows = [line.split("|")[1:4] for line in section.splitlines() if line.startswith("| `")]
    return {
        name: (set(first.strip().lower().split(", ")), set(others.strip().lower().split(", ")))
        for names, first, others in rows
        for name in re.findall(r"`(.*?)`", names)
    }


TABLE = table()


@dataclass(frozen=True)
class Cell:
    call: str
    kind: str

    @property
    def function(self) -> str:
        return re.split(r"\W", self.call.removeprefix("nvidia::"))[0].removeprefix("try_")

    @property
    def is_twin(self) -> bool:
        return self.call.removeprefix("nvidia::").startswith("try_")

    @property
    def noun(self) -> str:
        return self.kind.rpartition("_")[2].replace("array", "view").replace("strides", "symbolic mapping")

    @cached_property
    def is_taken(self) -> bool:
        if str(self).replace("try_", "") in NEED_CONSTANTS or str(self) in HAVE_OTHER_SIZES:
            return False
        target = re.search(r"(?<!re)cast<(?:strided_|aligned_)?(\w+)", self.call)
        # Some functions have a row for each way in which they are called.
        overload = re.search(r"wgmma_descriptor<|transposes<", self.call)
        row = f"cast<{target[1].title()}>" if target else self.function
        first, others = TABLE[next(name for name in TABLE if name.startswith(overload[0])) if overload else row]
        words = others if re.search(r"\by\b", self.call) else first
        nouns = {"symbolic": {"symbolic", "shape"}, "shape": {"shape", "plain shape"}}.get(self.noun, {self.noun})
        return bool(nouns & words) or (
            self.kind.startswith("typed") and any(f"typed {noun}" in words for noun in nouns)
        )

    def __str__(self) -> str:
        return "dimlit::" + re.sub(r"\b[xy]\b", self.kind, self.call)

    def statement(self) -> str:
        must_fail = self.is_twin and not self.is_taken
        return f"static_cast<void>(must_refuse({self}))" if must_fail else f"static_cast<void>({self})"


def all_cells() -> list[Cell]:
    calls = re.split(r"; |\n", CALLS.strip())
    twins = [re.sub(r"^(nvidia::)?", r"\1try_", call) for call in calls if f"try_{Cell(call, '').function}" in NAMES]
    # A constructor's twin takes storage, and an unchecked call has none.
    calls += [twin for twin in twins if "{data" not in twin and "unchecked" not in twin]
    return [Cell(call, kind) for call in calls for kind in KINDS]


def errors_of(cells: list[Cell], header: Path, name: str) -> dict[Cell | None, list[str]]:
    """Compiles the cells together, one on each line. An error that names no line is under `None`."""
    source = header.with_name(f"{name}.cpp")
    lines = [f"void cell_{number}() {{ {cell.statement()}; }}" for number, cell in enumerate(cells)]
    source.write_text("\n".join(["namespace dimlit::tried {", *lines, "}\n"]))
    is_clang = "clang" in COMPILER[0]
    limit = "-ferror-limit=0" if is_clang else "-fmax-errors=0"
    output = attempt([*COMPILER, limit, "-fsyntax-only", "-include", header, source], cwd=ROOT).stdout
    output = re.sub(r"^(In file included | +)from .*\n|^\d+ errors? generated.*\n", "", output, flags=re.M)
    found = defaultdict(list)
    # clang starts with the error, and g++ with the place.
    for text in re.split(r"^(?=\S+ error: )" if is_clang else r"^(?=\S+: In )", output, flags=re.M):
        if "error: " in text:
            place = re.search(rf"{source.name}:(\d+)", text)
            found[cells[int(place[1]) - 2] if place else None].append(text)
    return found


def in_batches(cells: list[Cell]) -> list[list[Cell]]:
    """A compiler says a sentence once, so no batch has a function refuse one noun twice.

    The cells that work go in two batches, in which a function and its twin share what they instantiate.
    """
    seen: Counter[tuple[str, str]] = Counter()
    batches = defaultdict(list)
    for cell in cells:
        key = cell.function, cell.noun.replace("symbolic", "shape").replace("masked", "view")
        batches[-1 - (cell.function < "p") if cell.is_taken else seen[key]].append(cell)
        seen[key] += not cell.is_taken
    return [batches[number] for number in sorted(batches)]


def fault_of(cell: Cell, errors: list[str]) -> str:
    text = "".join(errors)
    if cell.is_taken:
        return f"{cell} should compile:\n{text[:1500]}" if errors else ""
    if cell.is_twin and not errors:
        return ""
    words = (NEED_CONSTANTS | HAVE_OTHER_SIZES).get(str(cell), "this takes .*, but got ")
    wanted = {
        "one error": text.count("error: ") == 1,
        f"at most {MAX_LINES} lines": len(text.splitlines()) + INCLUDE_LINES <= MAX_LINES,
        "a sentence": re.search(f'[" ]{cell.function}: {words}', readable(text)),
    }
    missed = [name for name, holds in wanted.items() if not holds]
    return f"{cell} should give {', '.join(missed)}:\n{text[:1500]}" if missed else ""


def untried(cells: list[Cell]) -> list[str]:
    functions = {found.name.removeprefix("try_") for found in DECLARATIONS if found.is_function}
    tried = {cell.function for cell in cells} | set(TAKE_NO_OPERAND.split())
    rows = {name.partition("<")[0] for name in TABLE}
    return [f"calls.py has no call of {name}" for name in sorted((functions | rows) - tried)]


def main() -> None:
    cells = all_cells()
    with tempfile.TemporaryDirectory() as scratch:
        header = Path(scratch) / "operands.hpp"
        header.write_text("#include <operands/operands.hpp>\n")
        run([*COMPILER, "-c", "-xc++-header", header, "-o", f"{header}.gch"], cwd=ROOT)
        reports = in_parallel(
            lambda batch: errors_of(batch[1], header, f"cells_{batch[0]}"), enumerate(in_batches(cells))
        )
    errors = {cell: found for report in reports for cell, found in report.items()}
    faults = [fault for cell in cells if (fault := fault_of(cell, errors.get(cell, [])))]
    print(f"{sum(cell.is_taken for cell in cells)} of {len(cells)} calls take their operand")
    finish(faults + errors.get(None, []) + untried(cells), len(cells))


if __name__ == "__main__":
    main()
