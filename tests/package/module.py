"""Installs dimlit, and imports it in each way that docs/module.md gives. --short tries one example with clang."""

import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from support.modules import NEWEST_CLANG, NEWEST_GCC, as_importer, build_module, with_own_headers
from support.snippets import PRELUDE, SNIPPET, pages_of
from support.tools import ROOT, TOOLS, WARNINGS, attempt, finish, in_parallel, need, run

HERE = Path(__file__).resolve().parent
EXAMPLES = ROOT / "docs" / "examples"
CMAKE = TOOLS / "cmake" / "bin" / "cmake"
IS_SHORT = "--short" in sys.argv
# The examples take these from dimlit's headers, and the module exports none.
BROUGHT_BY_HEADERS = [
    "array",
    "cstddef",
    "cstdint",
    "optional",
    "span",
    "string",
    "string_view",
    "type_traits",
    "utility",
]
Faults = list[str]


def prints_as_recorded(program: Path, name: str) -> Faults:
    # One example reads files of the project, and another writes one.
    folder = ROOT if name == "plan_model" else program.parent
    done = attempt([sys.executable, ROOT / "tests/support/check_output.py", program, EXAMPLES / f"{name}.txt"], folder)
    return [] if done.returncode == 0 else [f"{program}:\n{done.stdout}"]


def refuses(command: list[str | Path], words: str, cwd: Path | None = None) -> Faults:
    done = attempt(command, cwd)
    return (
        [] if done.returncode != 0 and re.search(words, done.stdout) else [f"wanted {words!r}, but got\n{done.stdout}"]
    )


def importer_of(program: str) -> str:
    return "".join(f"#include <{header}>\n" for header in BROUGHT_BY_HEADERS) + as_importer(program)


def example_text(name: str) -> str:
    return importer_of(with_own_headers(EXAMPLES / f"{name}.cpp", set()))


def consumer(folder: Path) -> None:
    shutil.copytree(HERE / "importer", folder)
    (folder / "first.cpp").write_text(example_text("first"))


def by_hand(compiler: str | Path, prefix: Path, folder: Path) -> Faults:
    flags = [compiler, "-std=c++20", *build_module(compiler, folder, prefix / "include", *WARNINGS)]
    (folder / "nlohmann").symlink_to("/usr/include/nlohmann")
    libraries = [f"-isystem{TOOLS / 'libraries' / 'include'}", f"-isystem{folder}"]
    recorded = [path.stem for path in sorted(EXAMPLES.glob("*.cpp")) if path.with_suffix(".txt").exists()]
    faults = []
    for name in ["first"] if IS_SHORT else recorded:
        (folder / f"{name}.cpp").write_text(example_text(name))
        run([*flags, *libraries, folder / f"{name}.cpp", folder / "dimlit.o", "-o", folder / name])
        faults += prints_as_recorded(folder / name, name)

    # A type is the same one in a file that imports and in a file that includes.
    count = 'long count(dimlit::shape<"N, C=3"> s)'
    (folder / "callee.cpp").write_text(f"#include <dimlit/shape.hpp>\n{count} {{ return s.size(); }}\n")
    (folder / "caller.cpp").write_text(f"import dimlit;\n{count};\nint main() {{ return count({{2, 3}}) != 6; }}\n")
    run([*flags, folder / "callee.cpp", folder / "caller.cpp", folder / "dimlit.o", "-o", folder / "mixed"])
    run([folder / "mixed"])

    mistake = folder / "mistake.cpp"
    mistake.write_text(example_text("first").replace("F=150528", "F=1000"))
    faults += refuses([*flags, "-fsyntax-only", mistake], r"matmul: F=150528 of \(N=\?")
    for option in ("DIMLIT_CHECK_BOUNDS", "DIMLIT_STRICT_PARTITION"):
        faults += refuses([*flags, f"-D{option}", "-fsyntax-only", folder / "first.cpp"], f"built without {option}")
        mistake.write_text(f"#define {option}\nimport dimlit;\n")
        faults += refuses([*flags, "-fsyntax-only", mistake], "poisoned")
    return faults


def manual(compiler: Path, prefix: Path, folder: Path) -> Faults:
    """g++ loads a function from a module only when it is used, and can fail then. The snippets use nearly all."""
    flags = build_module(compiler, folder, prefix / "include")
    command: list[str | Path] = [
        compiler,
        "-std=c++20",
        *flags,
        f"-isystem{TOOLS / 'libraries' / 'include'}",
        "-fsyntax-only",
    ]
    for page in pages_of(ROOT):
        snippets = [code for marker, _, code in SNIPPET.findall(page.read_text()) if not marker]
        (folder / f"{page.stem}.cpp").write_text(importer_of(PRELUDE + "".join(snippets)))
    return [done.stdout for source in folder.glob("*.cpp") if (done := attempt([*command, source])).returncode != 0]


def with_cmake(compiler: Path, options: list[str], folder: Path) -> list[str | Path]:
    """Returns the command that builds a target."""
    consumer(folder)
    run([CMAKE, "-GNinja", "-S", folder, "-B", folder / "build", f"-DCMAKE_CXX_COMPILER={compiler}", *options])
    run([CMAKE, "--build", folder / "build"])
    return [CMAKE, "--build", folder / "build", "--target"]


def installed_with_cmake(compiler: Path, prefix: Path, folder: Path) -> Faults:
    build = with_cmake(compiler, [f"-DCMAKE_PREFIX_PATH={prefix}"], folder)
    faults = prints_as_recorded(folder / "build" / "importer", "first")
    return faults + refuses([*build, "options"], "poisoned") + refuses([*build, "options_defined"], "built without")


def checked_with_cmake(compiler: Path, _: Path, folder: Path) -> Faults:
    run([*with_cmake(compiler, [f"-DDIMLIT_SOURCE={ROOT}", "-DDIMLIT_CHECK_BOUNDS=ON"], folder), "options"])
    return [] if attempt([folder / "build" / "options"]).returncode == 0 else ["the module did not check an index"]


def with_meson(compiler: str | Path, prefix: Path, folder: Path) -> Faults:
    consumer(folder)
    run(
        ["env", f"CXX={compiler}", "meson", "setup", "build", f"--pkg-config-path={prefix}/share/pkgconfig"], cwd=folder
    )
    run(["meson", "compile", "-C", "build"], cwd=folder)
    return prints_as_recorded(folder / "build" / "importer", "first")


def precompiled_header(compiler: str, prefix: Path, folder: Path) -> Faults:
    folder.mkdir()
    (folder / "shapes.hpp").write_text("#include <dimlit/dimlit.hpp>\n")
    flags = [compiler, "-std=c++20", f"-I{prefix / 'include'}"]
    run([*flags, "-xc++-header", "shapes.hpp", "-o", "shapes.hpp.gch"], cwd=folder)
    # Only the compiled header can now serve.
    (folder / "shapes.hpp").write_text("#error\n")
    run([*flags, "-include", "shapes.hpp", EXAMPLES / "first.cpp", "-o", "first"], cwd=folder)
    return prints_as_recorded(folder / "first", "first")


def headers_left_inside(prefix: Path) -> Faults:
    """A standard header that first appears after `export module` would become part of the module."""
    source = prefix / "include" / "dimlit" / "dimlit.cppm"
    listed = run(["clang++-19", "-std=c++20", f"-I{prefix / 'include'}", "-E", "-dI", "-xc++", source])
    before, after = (set(re.findall(r"^#include <(\w+)>", part, re.M)) for part in listed.split("export module dimlit"))
    return [f"dimlit.cppm must include <{name}> at its top" for name in after - before]


def main() -> None:
    need("meson", "clang++-19")
    ways: list[Callable[[Path, Path], Faults]] = [partial(by_hand, "clang++-19")]
    if not IS_SHORT:
        need("g++", NEWEST_GCC, NEWEST_CLANG, CMAKE, "/usr/include/nlohmann")
        ways += [partial(by_hand, NEWEST_GCC), partial(by_hand, NEWEST_CLANG), partial(manual, NEWEST_GCC)]
        ways += [partial(installed_with_cmake, compiler) for compiler in (NEWEST_GCC, NEWEST_CLANG)]
        ways += [partial(with_meson, NEWEST_GCC), partial(with_meson, "clang++-19")]
        ways += [partial(checked_with_cmake, NEWEST_CLANG), partial(precompiled_header, "g++")]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        prefix = scratch / "prefix"
        run(["meson", "setup", scratch / "build", ROOT, f"--prefix={prefix}", "-Dtests=false"])
        run(["meson", "install", "-C", scratch / "build"])
        reports = in_parallel(lambda place: ways[place](prefix, scratch / str(place)), range(len(ways)))
        reports.append(headers_left_inside(prefix))
    finish(["\n".join(report) for report in reports if report], len(reports))


if __name__ == "__main__":
    main()
