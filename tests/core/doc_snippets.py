"""Compiles and runs the C++ snippets of the README and the manual: doc_snippets.py compiler [flags].

A page's snippets are joined into one program, at namespace scope. A comment just above a snippet can change that:
`<!-- from FILE -->` says that it is part of a file that other tests build, `<!-- fails -->` that it must not compile,
and `<!-- needs HEADER -->` that the page is skipped where that header is missing.
It also checks that the manual mentions every public name and error code, and that its links lead somewhere.
"""

import re
import sys
import tempfile
from pathlib import Path

from support.tools import INCLUDE, ROOT, attempt, finish, in_parallel

COMPILER = sys.argv[1:]
PRELUDE = "#include <dimlit/dimlit.hpp>\nnamespace dl = dimlit;\n"
SNIPPET = re.compile(r"(?:<!-- (from|fails|needs) ?(.*?) -->\n)?```cpp\n(.*?)```", re.S)


def compiles(source: str) -> bool:
    return attempt([*COMPILER, INCLUDE, "-xc++", "-fsyntax-only", "-"], stdin=source).returncode == 0


def check_page(page: Path) -> list[str]:
    text = page.read_text()
    links = re.findall(r"\]\((?!http)([^)#]+)", re.sub(r"```.*?```|`.*?`", "", text, flags=re.S))
    failures = [f"{page.name}: no file {link}" for link in links if not (page.parent / link).exists()]
    program = PRELUDE
    for marker, argument, code in SNIPPET.findall(text):
        if marker == "from":
            if code not in (ROOT / argument).read_text():
                failures.append(f"{page.name}: a snippet is not in {argument}")
        elif marker == "fails":
            if compiles(program + code):
                failures.append(f"{page.name}: this compiles:\n{code}")
        elif marker == "needs" and not compiles(f"#include <{argument}>\n"):
            print(f"{page.name}: skipped a snippet that needs {argument}")
        else:
            program += code
    if program == PRELUDE:
        return failures
    with tempfile.TemporaryDirectory() as scratch:
        binary = Path(scratch) / "snippets"
        source = program if "int main" in program else program + "int main() {}\n"
        done = attempt([*COMPILER, INCLUDE, "-DFMT_HEADER_ONLY", "-xc++", "-", "-o", binary], stdin=source)
        done = attempt([binary]) if done.returncode == 0 else done
    return failures + ([f"{page.name}:\n{done.stdout}"] if done.returncode != 0 else [])


def public_names() -> set[str]:
    """The names declared at the left margin of namespace dimlit."""
    names: set[str] = set()
    declaration = r"^(?:class|struct|concept|using|enum class) (\w+)"
    declaration += r"|^(?:\[\[nodiscard\]\]|constexpr|inline|auto).*?(\w+)(?:\(| =|\{)"
    for header in (ROOT / "include").rglob("*.hpp"):
        text = re.sub(r"^namespace (\S*detail) \{.*?^\}  // namespace \1$", "", header.read_text(), flags=re.M | re.S)
        for body in re.findall(r"^namespace dimlit\S* \{(.*?)^\}  // namespace dimlit", text, flags=re.M | re.S):
            names |= {a or b for a, b in re.findall(declaration, body, flags=re.M)}
    return {name.removeprefix("try_") for name in names} - {"operator", "make", "decltype", "sizeof"}


def unmentioned(page: str, names: set[str]) -> list[str]:
    words = set(re.findall(r"\w+", (ROOT / "docs" / page).read_text()))
    return [f"{page} does not mention {name}" for name in sorted(names - words)]


def main() -> None:
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    codes = set(re.findall(r"errc::(\w+)", (ROOT / "include/dimlit/typed/refusal.hpp").read_text()))
    reports = [
        *in_parallel(check_page, pages),
        unmentioned("reference.md", public_names()),
        unmentioned("errors.md", codes),
    ]
    finish(["\n".join(report) for report in reports if report], len(reports))


if __name__ == "__main__":
    main()
