"""Checks the rules that docs/architecture.md gives for the headers."""

import re
from pathlib import Path

from support.tools import ROOT, finish

HEADERS = ROOT / "include" / "dimlit"
LAYERS = [
    *("support", "errors", "dimensions", "syntax", "engine", "shapes"),
    *("rules", "mappings", "views", "distributions", "symbolic", "integrations"),
]


def code_of(header: Path) -> str:
    return re.sub(r"//.*", "", header.read_text())


def upward_includes(header: Path) -> list[str]:
    """A folder includes only those before it. The integrations build on the headers that users include."""
    folder = header.relative_to(HEADERS).parts[0]
    if folder not in LAYERS[:-1]:
        return []
    allowed = LAYERS[: LAYERS.index(folder) + 1]
    included = re.findall(r"#include <dimlit/(.*?)>", code_of(header))
    return [f"includes {name}, which is above it" for name in included if name.split("/")[0] not in allowed]


def stray_builtins(header: Path) -> list[str]:
    """Only compiler.hpp names what belongs to a compiler. The standard's own feature tests may stand anywhere.

    importer.hpp is itself a compiler's option, and cannot include the declarations that compiler.hpp has.
    """
    if header.name in ("compiler.hpp", "importer.hpp"):
        return []
    found = set(re.findall(r"\b(?:__\w+|_Pragma|asm)\b|#pragma (?!once)\w+|\[\[\w+::", code_of(header)))
    standard = re.compile(r"__cpp_lib_\w+|__has_include|__VA_ARGS__")
    return [f"uses {name}, which belongs in compiler.hpp" for name in sorted(found) if not standard.fullmatch(name)]


def long_calls(header: Path) -> list[str]:
    """From version 14, g++ echoes and underlines each line of the call that reports a mistake."""
    calls = re.findall(r"return detail::run<[^;]*;", code_of(header))
    return [f"has a call of more than two lines: {call}" for call in calls if call.count("\n") > 1]


def main() -> None:
    headers = sorted(HEADERS.rglob("*.hpp"))
    checks = (upward_includes, stray_builtins, long_calls)
    faults = [f"{h.relative_to(HEADERS)} {fault}" for h in headers for check in checks for fault in check(h)]
    finish(faults, len(headers) * len(checks))


if __name__ == "__main__":
    main()
