"""Checks that clang warns of each way to keep a pointer into a temporary, and of none of the safe ways."""

import re

from support.tools import INCLUDE, attempt, finish, need

DANGLING = [
    'for (auto extent : dl::parse("2x3").extents()) (void)extent;',
    'auto kept = dl::parse("batch").name(0);',
    'auto kept = dl::parse("batch").layout()[0];',
    "auto kept = dl::message(1).c_str();",
    "auto kept = dl::message(1).data();",
    "auto kept = dl::message(1).view();",
    "std::string_view kept = dl::message(1);",
    'auto kept = dl::try_parse("$").error().message();',
    'auto kept = dl::try_parse("$").error().c_str();',
    'auto kept = dl::try_parse("2")->extents();',
    'auto kept = dl::try_parse("2").value().extents();',
    "DLTensor kept = dl::to_dlpack(v);",
    "for (auto stride : dl::try_transpose(d)->mapping().strides()) (void)stride;",
    "for (auto extent : dl::transpose(d).shape().extents()) (void)extent;",
    "auto kept = square{}[1];",
    'dl::packed_view<const int, dl::shape<"2, 2">> kept = square{};',
    "dl::dyn_view<const int> kept = square{};",
]
SAFE = [
    'const auto& kept = dl::try_parse("$").error();',
    'auto kept = dl::shape<"batch=2">{}.name(0);',
    'auto kept = dl::shape<"batch=2">{}.layout()[0];',
    'for (auto extent : dl::shape<"2, 3">{}.extents()) (void)extent;',
    'auto kept = dl::parse("2x3").extents()[0];',
    "for (auto extent : d.shape().extents()) (void)extent;",
    "for (auto extent : d.mapping().shape().extents()) (void)extent;",
    "auto kept = square{}[1][0];",
    "auto kept = v[1];",
    'auto kept = [](dl::packed_view<const int, dl::shape<"2, 2">> x) { return x(0, 0); }(square{});',
]


def main() -> None:
    need("clang++-19", "/usr/include/dlpack/dlpack.h")
    head = [
        "#include <dimlit/dlpack.hpp>",
        "namespace dl = dimlit;",
        'using square = dl::array<int, dl::shape<"2, 2">>;',
        'void use(dl::packed_view<int, dl::shape<"2">> v, dl::dyn_view<int> d) {',
    ]
    source = "\n".join([*head, *(f"{{ {line} }}" for line in DANGLING + SAFE), "}"])
    done = attempt(["clang++-19", "-std=c++20", INCLUDE, "-fsyntax-only", "-xc++", "-"], stdin=source)
    assert done.returncode == 0, done.stdout
    warned = {source.splitlines()[int(n) - 1][2:-2] for n in re.findall(r"<stdin>:(\d+):.*-Wdangling", done.stdout)}
    finish([f"wrong verdict on: {line}" for line in sorted(warned ^ set(DANGLING))], len(DANGLING + SAFE))


if __name__ == "__main__":
    main()
