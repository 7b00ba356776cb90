"""Builds and runs each release's examples, snippets and unit tests against today's headers.

They are taken from git history, and built by the release's own Meson files. Its parser tests hold the text that users
may have stored. `--short` runs only those, the examples and the snippets.
"""

import os
import re
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from support.releases import RELEASES, unpack
from support.snippets import check_snippets, pages_of
from support.tools import ROOT, TOOLS, attempt, finish, in_parallel, need, precompiled, run

LIBRARIES = TOOLS / "libraries" / "include"

IS_SHORT = "--short" in sys.argv
# Its CUDA tests are slow to build, and could not run without a GPU.
WITHOUT_CUDA = {"e0466e3"}
STORED_TEXT = {
    "e1e3fa3": ["runtime/parse"],
    "e0466e3": ["syntax/parse", "mappings/literal", "symbolic/expr"],
}


@dataclass
class Edit:
    """A change to a release's test, which must match."""

    file: str
    pattern: str
    replacement: str
    reason: str


def without_detail_append(file: str) -> list[Edit]:
    reason = "fixed_string::detail_append was not public"
    return [
        Edit(file, r"([\w>-]+)\.detail_append\(", r"append_text(\1, ", reason),
        Edit(file, r"\A", f'#include "{ROOT / "tests/support/append.hpp"}"\n', reason),
    ]


# Uses of names that were never public.
PRIVATE_USES = {
    "e1e3fa3": [
        *without_detail_append("tests/typed/shape_test.cpp"),
        *without_detail_append("tests/typed/pitfalls_test.cpp"),
        *without_detail_append("tests/cuda/device_checks.hpp"),
        Edit(
            "tests/typed/literal_test.cpp",
            r'#include <support/plain_text.hpp>\n|TEST_CASE\("the shortcut for plain literals.*',
            "",
            "it tested detail::shape_text",
        ),
    ],
    "e0466e3": [
        Edit("tests/meson.build", r"test\('structure of the headers'[^\n]*", "", "it read the headers' text"),
        Edit(
            "tests/support/outlines.hpp",
            re.escape("const std::string spelling{outline.spelling, outline.spelling_size};"),
            "std::string spelling; while (spelling.size() != outline.spelling_size) "
            "spelling += outline.character(spelling.size());",
            "it read the members of detail::description",
        ),
    ],
}

# Expectations that were wrong, and have been corrected since.
CORRECTED = {
    "e1e3fa3": [
        Edit(
            "tests/runtime/parse_test.cpp",
            re.escape('reads<"Nx3">("(Nx3=?)")'),
            'reads<"Nx3">("(N=?, 3)")',
            "a product was misread as one name",
        ),
        Edit(
            "tests/runtime/parse_test.cpp",
            r"""  check\("\['batch size'\]".*?\);\n""",
            "",
            "an ONNX symbol that is no identifier was refused",
        ),
        Edit(
            "tests/runtime/rules_test.cpp",
            re.escape("pad(large, 2, INT64_MIN, -1)"),
            "pad(large, 2, INT64_MIN + 1, -2)",
            "dl::dynamic was taken for a number",
        ),
        Edit(
            "tests/views/view_test.cpp",
            re.escape('try_slice<"C">(blocked, 1, 2)'),
            'try_slice<"C">(blocked, 1, 3)',
            "a slice inside one block was said to need a copy",
        ),
    ],
    "e0466e3": [
        Edit("tests/symbolic/expr_test.cpp", '"a where a != 2", ', "", "`where` refused `!=`"),
        Edit(
            "tests/views/nested_test.cpp",
            r"  CHECK\(outcome\(dl::try_compose\(v, dl::parse_mapping.*?\);\n",
            "",
            "a view could not be composed with a dyn_mapping",
        ),
        Edit(
            "tests/mappings/algebra_test.cpp",
            r'  CHECK\(outcome\(dl::try_right_inverse\(M\("Sw<1,0,1>.*?mapping"\);\n',
            "",
            "a swizzled mapping was said to have no inverse",
        ),
        Edit(
            "tests/mappings/laws.hpp",
            re.escape("return looked_up(r, offsets) == steps(std::ssize(offsets));"),
            "return looked_up(offsets, looked_up(r, offsets).value_or(numbers{})) == offsets;",
            "left_inverse refused a stride of 0",
        ),
        Edit(
            "tests/mappings/laws_test.cpp",
            re.escape("    CAPTURE(access, bytes, vector);\n"),
            # Other widths are now split into loads. A refusal must have a vector that is misaligned, or may be split.
            """
            if (16 % (bytes * vector) != 0) continue;
            if (!dl::try_bank_conflicts(access, bytes, vector)) {
              const auto is_misaligned = [&](std::int64_t offset) { return offset % vector != 0; };
              const bool may_split = text.view()[3] != '0' && 1 << (text.view()[5] - '0') < vector;
              REQUIRE((std::ranges::any_of(laws::offsets_of(access), is_misaligned) || may_split));
              continue;
            }
            """,
            "bank_conflicts counted loads that no GPU can make",
        ),
    ],
}


def run_alone(test: str, tree: Path) -> str:
    """Builds and runs one file of unit tests, and returns its output if it fails."""
    program = tree / test.replace("/", "_")
    flags = ["-std=c++20", "-Iinclude", "-Itests", "-DDIMLIT_CATCH2_V2", '-DDIMLIT_TESTS_FOLDER="tests"']
    flags.append('-DDIMLIT_PRINTED_BY_TOOLS="tests/runtime/printed_by_tools.txt"')
    done = attempt(["g++", *flags, f"tests/{test}_test.cpp", "-lCatch2WithMain", "-o", program], cwd=tree)
    done = attempt([program], cwd=tree) if done.returncode == 0 else done
    return done.stdout[-5000:] if done.returncode != 0 else ""


def check_release(commit: str, scratch: Path) -> list[str]:
    tree = unpack(commit, scratch)
    for edit in PRIVATE_USES.get(commit, []) + CORRECTED.get(commit, []):
        text, count = re.subn(edit.pattern, edit.replacement, (tree / edit.file).read_text(), flags=re.S)
        assert count != 0, edit
        (tree / edit.file).write_text(text)
        print(f"{commit}: edited {edit.file}: {edit.reason}")

    compiler = ["g++", "-std=c++20", "-idirafter", str(LIBRARIES)]
    compiler += precompiled(compiler, scratch)
    reports = in_parallel(lambda page: check_snippets(page, tree, compiler), pages_of(tree))
    failures = [failure for report in reports for failure in report]

    shutil.rmtree(tree / "include")
    shutil.copytree(ROOT / "include", tree / "include")
    # The first release's CUDA test expects values in a device's messages.
    os.environ |= {"CXX": "g++", "CXXFLAGS": f"-idirafter {LIBRARIES}", "NVCC_APPEND_FLAGS": "-DDIMLIT_DEVICE_VALUES"}
    options = ["-Dcuda=disabled"] if IS_SHORT or commit in WITHOUT_CUDA else []
    run(["meson", "setup", "build", "-Ddebug=false", "-Dwerror=true", *options], cwd=tree)
    # The suite `compiler` holds the snippets, run above, and tests of the release's own headers and compile errors.
    suites = ["--suite", "examples"] if IS_SHORT else ["--no-suite", "compiler"]
    done = attempt(["meson", "test", "-C", "build", "--print-errorlogs", *suites], cwd=tree)
    print("\n".join(line for line in done.stdout.splitlines() if re.match(r"Ok:|Fail:|Skipped:", line)))
    if IS_SHORT:
        failures += [fault for fault in in_parallel(lambda test: run_alone(test, tree), STORED_TEXT[commit]) if fault]
    return failures + ([done.stdout[-20000:]] if done.returncode != 0 else [])


def main() -> None:
    need("git", "g++", "meson", LIBRARIES)
    with tempfile.TemporaryDirectory() as scratch:
        reports = [check_release(commit, Path(scratch)) for commit in RELEASES]
    finish(["\n".join(report) for report in reports if report], len(reports))


if __name__ == "__main__":
    main()
