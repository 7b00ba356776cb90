"""Finds the public declarations. It relies on clang-format, which starts each at the left margin."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from support.tools import ROOT

HEADERS = ROOT / "include" / "dimlit"
NO_DECLARATION = r"[\s#/}]|namespace|DIMLIT_DETAIL_(?:MDSPAN|BY_VALUE|COPYING_OVERLOAD)"
HEAD = re.compile(rf"^(?!{NO_DECLARATION})(?:template .*\n(?: .*\n)*)?(.+(?:\n .+)?)", re.M)
TYPE = re.compile(r"(?:class|struct|concept|using|enum class) (?:\[\[\w+\]\] |alignas\(\d+\) |DIMLIT_\w+ )?(\w+)(.?)")
VALUE = re.compile(r"(operator[^(]+|\b(?!decltype|expr\()\w+)(?:\)?\(| =|\{|(?<=dtype)<)")


@dataclass
class Declaration:
    header: Path
    line: int
    name: str
    is_documented: bool
    is_function: bool


def public_part(text: str) -> str:
    """The text with all but namespace dimlit blanked, line for line."""

    def blank(found: re.Match[str]) -> str:
        return "\n" * found.group().count("\n")

    text = re.sub(r"^namespace detail \{\n.*\n\}$", blank, text, flags=re.M)
    text = re.sub(r"^namespace (\S*detail\S*) \{.*?^\}  // namespace \1$", blank, text, flags=re.M | re.S)
    outside = r"(?:\A|^\}  // namespace dimlit\S*$).*?(?:^namespace dimlit\S* \{$|\Z)"
    return re.sub(outside, blank, text, flags=re.M | re.S)


def declarations_in(header: Path) -> Iterator[Declaration]:
    text = public_part(header.read_text())
    for head in HEAD.finditer(text):
        first_line = head[1].split("\n")[0]
        if named := TYPE.match(head[1]):
            # A forward declaration or a specialisation is not where a name is explained.
            is_first = named[2] not in (";", "<")
        else:
            named = VALUE.search(head[1])
            is_guide = re.match(r"(?:DIMLIT_DETAIL_GUIDE )?\w+\(", first_line)
            is_member = re.search(r"\w::\w+\(\) const", first_line)
            is_first = not is_guide and not is_member and not re.search(r"\w<[^=(]*>\{\w*[^}]", first_line)
        assert named, (header, head[1])
        if is_first:
            is_function = named[0].endswith("(") and not named[1].startswith("operator")
            before = text[: head.start()]
            is_documented = bool(re.search(r"^///.*\n(?:(?://|#).*\n)*\Z", before[-600:], re.M))
            yield Declaration(header, before.count("\n") + 1, named[1], is_documented, is_function)


def public_declarations() -> list[Declaration]:
    return [found for header in sorted(HEADERS.rglob("*.hpp")) for found in declarations_in(header)]
