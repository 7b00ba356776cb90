"""Building dimlit's module with a bare compiler, as docs/module.md says, and turning a program into an importer."""

import re
from pathlib import Path

from support.tools import ROOT, TOOLS, run

NEWEST_GCC = TOOLS / "gcc" / "bin" / "x86_64-conda-linux-gnu-g++"
NEWEST_CLANG = TOOLS / "clang" / "bin" / "clang++"
# The module lacks these, so a file that needs one keeps its includes.
INTEGRATIONS = ("hana", "fmt", "dlpack", "mdspan", "cuda")


def build_module(compiler: str | Path, folder: Path, headers: Path = ROOT / "include", *flags: str) -> list[str]:
    """Returns an importer's flags. It must also link the folder's dimlit.o."""
    folder.mkdir(parents=True, exist_ok=True)
    compiled = folder / "dimlit.bmi"
    if "clang" in Path(compiler).name:
        to_build, to_use = [f"-fmodule-output={compiled}"], [f"-fmodule-file=dimlit={compiled}"]
    else:
        (folder / "modules.txt").write_text(f"dimlit {compiled}\n")
        to_build = to_use = ["-fmodules", f"-fmodule-mapper={folder / 'modules.txt'}"]
    source = headers / "dimlit" / "dimlit.cppm"
    run([compiler, "-std=c++20", f"-I{headers}", *flags, *to_build, "-c", source, "-o", folder / "dimlit.o"])
    return [*to_use, f"-I{headers}", "-include", "dimlit/importer.hpp"]


def with_own_headers(source: Path, seen: set[Path]) -> str:
    if source in seen:
        return ""
    seen.add(source)
    text = source.read_text().replace("#pragma once\n", "")
    return re.sub(r'#include "(.+)"', lambda found: with_own_headers((source.parent / found[1]).resolve(), seen), text)


def as_importer(text: str) -> str:
    """Imports dimlit after every include, since g++ refuses a standard header that follows an import."""
    names = re.findall(r"^#include <(.+)>", text, flags=re.M)
    if any(f"dimlit/{integration}.hpp" in names for integration in INTEGRATIONS):
        return text
    kept = [name for name in names if not name.startswith("dimlit/")]
    body = re.sub(r"^#include <.+>.*\n", "", text, flags=re.M)
    return "".join(f"#include <{name}>\n" for name in kept) + "import dimlit;\n" + body
