"""Checks what can be checked for MSVC without it: with clang in MSVC mode, and with the preprocessor alone."""

import re
from pathlib import Path

from support.tools import INCLUDE, ROOT, WARNINGS, attempt, finish, in_parallel, need, run

HERE = Path(__file__).resolve().parent
MINGW = "x86_64-w64-mingw32-g++-posix"
STANDARD_FORMS = "-DDIMLIT_DETAIL_STANDARD_FORMS"
EXAMPLES = ["first", "resnet50", "vit_block", "decoder", "convert_image", "pictures", "transformer"]
MAX_ARGUMENT_BYTES = 512


def clang_as_msvc() -> list[str]:
    search = run([MINGW, "-xc++", "-E", "-v", "-"], stdin="")
    folders = re.findall(r"^ (/\S*(?:c\+\+\S*|mingw32/include))$", search, re.M)
    return [
        *("clang++-19", "--target=x86_64-pc-windows-msvc", "-std=c++20"),
        *("-fgnuc-version=12", f"-include{HERE / 'mingw_library.hpp'}"),
        *("-nostdlibinc", *(f"-idirafter{folder}" for folder in folders), INCLUDE, *WARNINGS),
    ]


def words_that_msvc_lacks() -> list[str]:
    """What is left of the headers once a preprocessor has read them with only MSVC's macros defined."""
    headers = sorted((ROOT / "include").rglob("*.hpp"), key=lambda header: header.name != "compiler.hpp")
    headers.remove(ROOT / "include/dimlit/importer.hpp")  # Only g++ and clang are given it.
    text = re.sub(r"^#(?:include|error|pragma once).*", "", "".join(map(Path.read_text, headers)), flags=re.M)
    macros = ["-D_MSC_VER=1940", "-D_WIN32", "-D_WIN64", "-DUINTPTR_MAX=1", "-DUINT64_MAX=1", "-U__has_builtin"]
    code = run(["g++", "-std=c++20", "-undef", "-w", *macros, "-E", "-P", "-xc++", "-"], stdin=text)
    found = set(re.findall(r"\b__\w+|#pragma \w+|\[\[\w+::", code)) - {"__forceinline", "__declspec"}
    return [f"MSVC would see {word}" for word in sorted(found)]


def long_template_arguments(compiler: list[str]) -> list[str]:
    program = (HERE / "template_arguments.cpp").read_text()
    source = [*compiler, STANDARD_FORMS, "-fsyntax-only", "-xc++", "-"]
    tree = run([*source, "-Xclang", "-ast-dump", "-Xclang", "-ast-dump-filter=dimlit"], stdin=program)
    types = sorted(set(re.findall(r"TemplateParamObject \S+ '[^']*' (?:'[^']*':)?'const ([^']+)'", tree)))
    assert any("literal<" in name for name in types), "clang's tree has another format"
    limits = "".join(f"static_assert(sizeof({name}) <= {MAX_ARGUMENT_BYTES});\n" for name in types)
    done = attempt(source, stdin=program + limits)
    return [done.stdout] if done.returncode != 0 else []


def main() -> None:
    need("clang++-19", "g++", MINGW)
    compiler = clang_as_msvc()
    # Without the standard forms, it is clang-cl. Writing an object file also tries the names of the symbols.
    sources = [HERE / "sizes.cpp", *(ROOT / "docs" / "examples" / f"{name}.cpp" for name in EXAMPLES)]
    builds = [[str(sources[0])], *([str(source), STANDARD_FORMS] for source in sources)]
    outcomes = in_parallel(lambda build: attempt([*compiler, *build, "-c", "-o", "/dev/null"]), builds)
    reports = [done.stdout for done in outcomes if done.returncode != 0]
    reports += ["\n".join(found) for found in (words_that_msvc_lacks(), long_template_arguments(compiler)) if found]
    finish(reports, len(builds) + 2)


if __name__ == "__main__":
    main()
