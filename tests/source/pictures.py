"""Checks that the manual's pictures are what its example draws: pictures.py program [--write]."""

import re
import sys

from support.tools import ROOT, built, finish, run

DOCS = ROOT / "docs"


def main() -> None:
    drawn = re.findall(r"^== (\S+)\n((?:(?!==).*\n)*)", run(built(sys.argv[1])), flags=re.M)
    page = "".join(path.read_text() for path in DOCS.glob("*.md"))
    stale = []
    for name, picture in drawn:
        file = DOCS / "pictures" / name
        if name != "text" and "--write" in sys.argv:
            file.write_text(picture)
        if not (picture in page if name == "text" else name in page and file.read_text() == picture):
            stale.append(f"the manual does not show {picture if name == 'text' else name}")
    finish(stale, len(drawn))


if __name__ == "__main__":
    main()
