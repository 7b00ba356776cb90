"""Installs dimlit in each way, and has a consumer outside the checkout run the README's example and use each header."""

import os
import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from support.tools import ROOT, TOOLS, attempt, finish, in_parallel, need, run

HERE = Path(__file__).resolve().parent
EXAMPLE = ROOT / "docs" / "examples" / "first.cpp"
CONAN = TOOLS / "conan" / "bin" / "conan"


def snapshot(repository: Path) -> None:
    """Commits the working tree to a repository of its own."""
    listed = run(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).is_file(), listed.split("\0")):
        (repository / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, repository / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init", "-b", "main"], ["add", "-A"], [*identity, "commit", "-m", "Snapshot"]):
        run(["git", *command], cwd=repository)


class Ways:
    """Each method builds `build/consumer` and `build/every_header` in a folder that holds the consumer's sources."""

    def __init__(self, scratch: Path) -> None:
        self.source, self.build, self.prefix = scratch / "source", scratch / "build", scratch / "prefix"
        snapshot(self.source)
        run(["meson", "setup", self.build, self.source, f"--prefix={self.prefix}", "-Dtests=false"])
        run(["meson", "install", "-C", self.build])
        run(["meson", "dist", "-C", self.build, "--no-tests"])

    def ask_pkg_config(self, question: str) -> str:
        return run(["env", f"PKG_CONFIG_PATH={self.prefix / 'share' / 'pkgconfig'}", "pkg-config", question, "dimlit"])

    def pkg_config(self, folder: Path) -> None:
        by_hand(folder, *self.ask_pkg_config("--cflags").split())

    def single_header(self, folder: Path) -> None:
        (folder / "dimlit").mkdir()
        shutil.copy(self.build / "packaging" / "dimlit.hpp", folder / "dimlit")
        by_hand(folder, "-I.")
        # It must hold the headers that only other compilers include, and what those leave out.
        run(["g++", "-std=c++20", "-I.", "-DDIMLIT_DETAIL_STANDARD_FORMS", "-fsyntax-only", "first.cpp"], cwd=folder)

    def conan(self, folder: Path) -> None:
        conan: list[str | Path] = ["env", f"CONAN_HOME={folder / 'home'}", CONAN]
        options = ["--no-remote", "-s", "compiler.cppstd=20"]
        run([*conan, "profile", "detect"])
        run([*conan, "create", self.source / "packaging", *options])
        run([*conan, "install", ".", "--output-folder=build", *options], cwd=folder)
        with_cmake(folder, "-DCMAKE_TOOLCHAIN_FILE=build/conan_toolchain.cmake", "-DCMAKE_BUILD_TYPE=Release")

    def find_package(self, folder: Path) -> None:
        with_cmake(folder, f"-DCMAKE_PREFIX_PATH={self.prefix}")

    def fetch_content(self, folder: Path) -> None:
        with_cmake(folder, f"-DDIMLIT_URL={self.source.as_uri()}")

    def wrap(self, folder: Path) -> None:
        (folder / "subprojects").mkdir()
        wrap = f"[wrap-git]\nurl = {self.source.as_uri()}\nrevision = main\n\n[provide]\ndependency_names = dimlit\n"
        (folder / "subprojects" / "dimlit.wrap").write_text(wrap)
        with_meson(folder)

    def archive(self, folder: Path) -> None:
        (folder / "subprojects").mkdir()
        run(["tar", "-xf", next((self.build / "meson-dist").glob("*.tar.xz"))], cwd=folder / "subprojects")
        next((folder / "subprojects").iterdir()).rename(folder / "subprojects" / "dimlit")
        with_meson(folder)


def by_hand(folder: Path, *flags: str) -> None:
    run(["g++", "-std=c++20", *flags, "first.cpp", "-o", "build/consumer"], cwd=folder)
    run(["g++", "-std=c++20", *flags, "every_header.cpp", "-o", "build/every_header"], cwd=folder)


def with_cmake(folder: Path, *options: str) -> None:
    run(["cmake", "-GNinja", "-S", ".", "-B", "build", *options], cwd=folder)
    run(["cmake", "--build", "build"], cwd=folder)


def with_meson(folder: Path) -> None:
    log = run(["meson", "setup", "build", "--force-fallback-for=dimlit"], cwd=folder)
    assert not re.search("catch2|boost", log, re.I) and "Build targets in project: 2" in log, log
    run(["meson", "compile", "-C", "build"], cwd=folder)


def consume(way: Callable[[Path], None], scratch: Path) -> bool:
    folder = scratch / way.__name__
    shutil.copytree(HERE / "consumer", folder)
    shutil.copy(EXAMPLE, folder)
    (folder / "build").mkdir()
    way(folder)
    run([folder / "build" / "every_header"])
    return run([folder / "build" / "consumer"]) == EXAMPLE.with_suffix(".txt").read_text()


def debugger_checks(compiler: str, prefix: Path) -> dict[str, bool]:
    source, program = HERE / "debuggee.cpp", prefix / f"debuggee-{compiler}"
    run([compiler, "-std=c++20", "-g", f"-I{prefix / 'include'}", source, "-o", program])
    expected = dict(re.findall(r"(\w+)(?:[{;]| =)[^/\n]*  // (.*)", source.read_text()))
    commands = [f"source {prefix / 'share/dimlit/dimlit_gdb.py'}", "run", *(f"print {name}" for name in expected)]
    output = attempt(
        ["gdb", "-nx", "-batch", *(word for command in commands for word in ("-ex", command)), program]
    ).stdout
    printed = dict(zip(expected, re.findall(r"^\$\d+ = (.*)", output, re.M), strict=True))
    return {
        f"{compiler}: GDB printed {printed[name]} for {text}": printed[name].startswith(text)
        for name, text in expected.items()
    }


def main() -> None:
    need("meson", "cmake", "pkg-config", "git", "gdb", "g++", "clang++-19", CONAN)
    os.environ["CXX"] = "g++"
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        ways = Ways(scratch)
        every = [ways.conan, ways.pkg_config, ways.find_package, ways.archive, ways.wrap, ways.fetch_content]
        every += [ways.single_header]
        checks = dict(
            zip((way.__name__ for way in every), in_parallel(lambda way: consume(way, scratch), every), strict=True)
        )
        version = re.findall(
            r"#define DIMLIT_VERSION\w* \"?([\d.]+)", (ROOT / "include/dimlit/version.hpp").read_text()
        )
        checks["version.hpp agrees with meson.build"] = (
            ".".join(version[:3]) == version[3] == ways.ask_pkg_config("--modversion").strip()
        )
        checks["the headers for NVRTC are installed"] = (ways.prefix / "share/dimlit/nvrtc/cstddef").exists()
        for compiler in ("g++", "clang++-19"):
            checks |= debugger_checks(compiler, ways.prefix)
    finish([name for name, holds in checks.items() if not holds], len(checks))


if __name__ == "__main__":
    main()
