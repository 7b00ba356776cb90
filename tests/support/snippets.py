"""Compiles and runs the C++ snippets of a page of the manual against today's headers.

A page's snippets are joined into one program, at namespace scope. A comment just above a snippet can change that:
`<!-- from FILE -->` says that it is part of a file that other tests build, `<!-- needs HEADER -->` that it is skipped
where that header is missing, and `<!-- fails -->` that it must give the one error whose sentence is in
its first line.
"""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from support.diagnostics import abilities, readable
from support.tools import INCLUDE, attempt

PRELUDE = "#include <dimlit/dimlit.hpp>\nnamespace dl = dimlit;\n"
SNIPPET = re.compile(r"(?:<!-- (from|fails|needs) ?(\S*) -->\n)?```cpp\n(.*?)```", re.S)


def pages_of(root: Path) -> list[Path]:
    return [root / "README.md", *sorted((root / "docs").glob("*.md"))]


def is_error_of(code: str, output: str, compiler: Sequence[str]) -> bool:
    sentence = code.splitlines()[0].removeprefix("// ")
    # Where a compiler cannot show a sentence, it shows the kind of mistake.
    shown = sentence if abilities(compiler).prints_values else "dimlit: "
    return output.count("error:") == 1 and shown in readable(output)


def check_snippets(page: Path, root: Path, compiler: Sequence[str]) -> list[str]:
    def compiles(source: str) -> bool:
        return attempt([*compiler, INCLUDE, "-xc++", "-fsyntax-only", "-"], stdin=source).returncode == 0

    failures = []
    program = PRELUDE
    for marker, argument, code in SNIPPET.findall(page.read_text()):
        if marker == "from":
            if code not in (root / argument).read_text():
                failures.append(f"{page.name}: a snippet is not in {argument}")
        elif marker == "fails":
            output = attempt([*compiler, INCLUDE, "-xc++", "-fsyntax-only", "-"], stdin=program + code).stdout
            if not is_error_of(code, output, compiler):
                failures.append(f"{page.name}: this does not give the error that it shows:\n{code}{output}")
        elif marker == "needs" and not compiles(f"#include <{argument}>\n"):
            print(f"{page.name}: skipped a snippet that needs {argument}")
        else:
            program += code
    if program == PRELUDE:
        return failures
    with tempfile.TemporaryDirectory() as scratch:
        binary = Path(scratch) / "snippets"
        source = program if "int main" in program else program + "int main() {}\n"
        done = attempt([*compiler, INCLUDE, "-DFMT_HEADER_ONLY", "-xc++", "-", "-o", binary], stdin=source)
        done = attempt([binary]) if done.returncode == 0 else done
    return failures + ([f"{page.name}:\n{done.stdout}"] if done.returncode != 0 else [])
