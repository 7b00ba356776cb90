"""Checks that each public function and its try_ twin have the same signature and defaults, and run the same rule."""

import re

from support.declarations import HEADERS, public_declarations, public_part
from support.tools import finish

# A definition starts at the left margin, and ends on its first line or at the next brace on the margin.
FUNCTION = re.compile(
    r"^(?P<head>template .*\n(?: .*\n)*)?(?:\[\[nodiscard\]\] |DIMLIT_\w+ )*(?:constexpr|inline|auto) "
    r"(?:decltype\(auto\))?[^(=;{]*?\b(?P<name>\w+)\((?P<parameters>(?:.|\n )*?)\)(?P<noexcept> noexcept(?:\(.*\))?)? "
    r"\{(?P<body> .*(?= \}$)|\n(?:.*\n)*?(?=\}))",
    re.M,
)
# The twin of each of these is a constructor.
CONSTRUCTORS = {"make", "view"}


def squeezed(code: str) -> str:
    return re.sub(r"\s+|/\*|\*/|\[\[maybe_unused\]\]", "", code)


def rule_call(body: str) -> str:
    """The rule and its arguments, if the body does nothing but run one. Its local names are spelled out."""
    alias = re.compile(r"^ +(?:using|const auto&) (\w+) = ((?:.|\n)*?);\n", flags=re.M)
    while found := alias.search(body):
        body = body[: found.start()] + re.sub(rf"(?<![\w:]){found[1]}\b", found[2], body[found.end() :])
    # What a kernel assumes, the twin still checks.
    body = re.sub(r"detail::assumed_on_device<(.*?>)>", r"\1", body)
    call = re.fullmatch(r"returndetail::(?:try_)?run(<[^;]*);", squeezed(body).replace("({},", "("))
    return call[1] if call else ""


def main() -> None:
    raising: dict[tuple[str, str], str] = {}
    returning: dict[tuple[str, str], str] = {}
    exempt = set()
    for header in sorted(HEADERS.rglob("*.hpp")):
        for found in FUNCTION.finditer(re.sub(r" *//.*", "", public_part(header.read_text()))):
            overload = found["name"].removeprefix("try_"), squeezed(f"{found['head'] or ''}({found['parameters']})")
            (returning if found["name"].startswith("try_") else raising)[overload] = rule_call(found["body"])
            # What cannot fail, or is not checked, needs no twin.
            if found["noexcept"] == " noexcept" or "unchecked_t" in found["parameters"]:
                exempt.add(overload)
    have_twins = {name for name, _ in returning}
    seen = {f"try_{name}" for name in have_twins}
    faults = [
        *(
            f"{found.name} was not read"
            for found in public_declarations()
            if found.name.startswith("try_") and found.name not in seen
        ),
        *(f"{name} has no twin {rest}" for name, rest in raising.keys() - returning - exempt if name in have_twins),
        *(f"try_{name} has no twin {rest}" for name, rest in returning.keys() - raising if name not in CONSTRUCTORS),
        *(
            f"{overload[0]} runs {call}, and its twin {returning[overload]}"
            for overload, call in raising.items()
            if call and returning.get(overload, call) != call
        ),
    ]
    finish(sorted(faults), len(returning))


if __name__ == "__main__":
    main()
