"""Writes some of the reference cases as typed calls: once static, and once with random extents turned into `?`."""

import random
import re
import sys
from pathlib import Path

EVERY = 20  # Of the cases with no unknown extent.
SHARES = 3  # See the option test_share.


def integer(text: str) -> str:
    return "INT64_MIN" if int(text) == -(2**63) else text


def template_arguments(rule: str, arguments: list[str]) -> str | None:
    if rule in ("einsum", "rearrange"):
        return ", ".join(f'"{argument}"' for argument in arguments)
    if rule == "index":
        return "" if arguments == [str(axis) for axis in range(len(arguments))] else None
    if rule in ("arange", "split_with_sizes"):
        return None  # They have no operand, or give no shape. rules/indexing_test.cpp has their typed calls.
    if rule == "reshape":
        return f'"{", ".join(arguments)}"'
    if rule == "reduce":
        return ", ".join(arguments[1:] + ["dl::keep"] * int(arguments[0])) if arguments[1:] else None
    if rule in ("conv", "conv_transpose", "pool"):
        lists = ", ".join("{" + numbers.replace(" ", ", ") + "}" for numbers in arguments[:6])
        return f"dl::window{{{lists}, dl::padding::{arguments[6]}, dl::rounding::{arguments[7]}, {arguments[8]}}}"
    return ", ".join(integer(argument) for argument in arguments if argument)


def check(line: str, function: str, shapes: list[str], hidden_share: float, rng: random.Random) -> str:
    patterns, operands = [], []
    for shape in shapes:
        values: list[str] = []

        def hide(extent: re.Match[str], values: list[str] = values) -> str:
            if rng.random() >= hidden_share:
                return extent[0]
            values.append(extent[0])
            return "?"

        patterns.append(re.sub(r"\d+", hide, shape))
        operands.append(f'dl::shape<"{patterns[-1]}">{{{", ".join(values)}}}')
    call = f"{function}({', '.join(operands)})"
    # A static call is evaluated by the compiler; one with a ? runs its traced program.
    kind = "const" if hidden_share else "static constexpr"
    return f'  {{ {kind} auto r = {call}; check_typed("{line}", "{"|".join(patterns)}", r); }}'


def main() -> None:
    cases, output, share = Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3])
    rng = random.Random(3)
    tests: list[str] = []
    for line in [line for line in cases.read_text().splitlines()[1:] if "?" not in line][::EVERY]:
        rule, shapes, arguments, _ = line.split(";")
        listed = template_arguments(rule, arguments.split("|"))
        if listed is not None:
            function = f"dl::try_{rule}<{listed}>" if listed else f"dl::try_{rule}"
            checks = "\n".join(check(line, function, shapes.split("|"), hidden, rng) for hidden in (0, 0.5))
            tests.append(f'TEST_CASE("typed {rule}, case {len(tests)}") {{\n{checks}\n}}\n')
    assert len(tests) >= 500
    output.write_text(
        "#include <reference/cases.hpp>\n#include <support/testing.hpp>\n" + "".join(tests[share::SHARES])
    )


if __name__ == "__main__":
    main()
