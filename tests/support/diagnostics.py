"""How much of a sentence each compiler shows in an error, and how to read it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from support.tools import run

MAX_LINES, MAX_BYTES = 15, 2000


@dataclass
class Abilities:
    prints_values: bool
    computes_message: bool
    words_subscripts: bool
    errors_per_subscript: int = 1


def abilities(compiler: Sequence[str]) -> Abilities:
    if Path(compiler[0]).name == "nvcc":
        return Abilities(False, False, False)
    probe = "#if __has_builtin(__builtin_constexpr_diag)\n#define HAS_DIAGNOSTIC 1\n#endif\n"
    macros = dict(re.findall(r"#define (\w+) (\d+)", run([*compiler, "-xc++", "-E", "-dM", "-"], stdin=probe)))
    clang = int(macros.get("__clang_major__", 0))
    gcc = 0 if clang else int(macros["__GNUC__"])
    computes = int(macros["__cpp_static_assert"]) >= 202306 or gcc >= 14
    # g++ 14 and 15 report that a consteval call failed, and then why, as two errors.
    return Abilities(not 0 < clang < 15, computes, "HAS_DIAGNOSTIC" in macros, 2 if gcc in (14, 15) else 1)


def readable(output: str) -> str:
    """Joins the pieces of a sentence, and undoes the escapes of a string literal."""
    return re.sub(r"\\(.)", r"\1", re.sub(r'"\}, [\w:]*literal<[^>]*>\{"', "", output))
