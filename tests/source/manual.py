"""Checks the README and the manual: manual.py compiler [flags].

Their snippets compile and run, their links lead somewhere, and they mention every public name and error code.
"""

import re
import sys
from pathlib import Path

from support.snippets import check_snippets, pages_of
from support.tools import ROOT, finish, in_parallel


def check_page(page: Path) -> list[str]:
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.S)
    links = re.findall(r"\]\((?!http)([^)#]+)", prose)
    broken = [f"{page.name}: no file {link}" for link in links if not (page.parent / link).exists()]
    return broken + check_snippets(page, ROOT, sys.argv[1:])


def public_names() -> set[str]:
    """The names declared at the left margin of namespace dimlit."""
    names: set[str] = set()
    declaration = r"^(?:class|struct|concept|using|enum class) (?:alignas\(\d+\) )?(\w+)"
    declaration += r"|^(?:\[\[nodiscard\]\]|constexpr|inline|auto).*?(\w+)(?:\(| =|\{)"
    for header in (ROOT / "include").rglob("*.hpp"):
        text = re.sub(
            r"^namespace (\S*detail\S*) \{.*?^\}  // namespace \1$", "", header.read_text(), flags=re.M | re.S
        )
        for body in re.findall(r"^namespace dimlit\S* \{(.*?)^\}  // namespace dimlit", text, flags=re.M | re.S):
            names |= {a or b for a, b in re.findall(declaration, body, flags=re.M)}
    return {name.removeprefix("try_") for name in names} - {"operator", "make", "decltype", "sizeof"}


def unmentioned(page: str, names: set[str]) -> list[str]:
    words = set(re.findall(r"\w+", (ROOT / "docs" / page).read_text()))
    return [f"{page} does not mention {name}" for name in sorted(names - words)]


def main() -> None:
    codes = set(re.findall(r"errc::(\w+)", (ROOT / "include/dimlit/errors/compile_error.hpp").read_text()))
    reports = [
        *in_parallel(check_page, pages_of(ROOT)),
        unmentioned("reference.md", public_names()),
        unmentioned("errors.md", codes),
    ]
    finish(["\n".join(report) for report in reports if report], len(reports))


if __name__ == "__main__":
    main()
