"""Joins the headers that need no other library into one header: amalgamate.py include-folder output depfile."""

import re
import sys
from pathlib import Path


def expand(header: Path, root: Path, seen: list[Path]) -> str:
    if header in seen:
        return ""
    seen.append(header)
    text = header.read_text().removeprefix("#pragma once\n")
    return re.sub(r"^#include <(dimlit/.+)>\n", lambda found: expand(root / found[1], root, seen), text, flags=re.M)


def main() -> None:
    root, output, depfile = map(Path, sys.argv[1:])
    seen: list[Path] = []
    names = ("draw.hpp", "dyn_view.hpp", "nvidia.hpp", "shape_table.hpp")
    body = "".join(expand(root / "dimlit" / name, root, seen) for name in names)
    licence = "".join(f"// {line}".rstrip() + "\n" for line in (root.parent / "LICENSE").read_text().splitlines())
    output.write_text(f"{licence}\n#ifndef DIMLIT_SINGLE_HEADER\n#define DIMLIT_SINGLE_HEADER\n{body}#endif\n")
    depfile.write_text(f"{output}: " + " ".join(str(header).replace(" ", "\\ ") for header in seen) + "\n")


if __name__ == "__main__":
    main()
