"""Checks that the snippets of the README and the manual work, and their links: manual.py compiler [flags]."""

import re
import sys
import tempfile
from pathlib import Path

from support.snippets import check_snippets, is_error_of, pages_of
from support.tools import INCLUDE, ROOT, attempt, finish, in_parallel, precompiled, run

COMPILER = sys.argv[1:]


def leads_somewhere(link: str, page: Path) -> bool:
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    if not anchor or not target.exists():
        return target.exists()
    headings = re.findall(r"^#+ (.*)", target.read_text(), flags=re.M)
    return anchor in (re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)


def check_page(page: Path, compiler: list[str]) -> list[str]:
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.S)
    links = re.findall(r"\]\((?!http)([^)]+)", prose)
    broken = [f"{page.name}: nothing is at {link}" for link in links if not leads_somewhere(link, page)]
    return broken + check_snippets(page, ROOT, compiler)


def check_first_error() -> list[str]:
    """The README says what its first example gives with other weights."""
    sentence = re.findall(r"^error: static assertion failed: (.*)", (ROOT / "README.md").read_text(), flags=re.M)[0]
    program = (ROOT / "docs" / "examples" / "first.cpp").read_text().replace("F=150528", "F=1000")
    output = attempt([*COMPILER, INCLUDE, "-xc++", "-fsyntax-only", "-"], stdin=program).stdout
    return [] if is_error_of(sentence, output, COMPILER) else [f"README.md: the first error is\n{output}"]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        # After a precompiled header, clang 19 with libc++ takes va_list for two types.
        is_clang = "clang" in run([*COMPILER, "--version"])
        compiler = COMPILER + ([] if is_clang else precompiled(COMPILER, Path(scratch)))
        reports = [*in_parallel(lambda page: check_page(page, compiler), pages_of(ROOT)), check_first_error()]
    finish(["\n".join(report) for report in reports if report], len(reports))


if __name__ == "__main__":
    main()
