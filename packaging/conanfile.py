"""The Conan recipe: `conan create packaging -s compiler.cppstd=20`."""

import re
from pathlib import Path

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.files import copy


class Dimlit(ConanFile):  # type: ignore[misc]
    name = "dimlit"
    description = "Compile-time tensor shapes for C++20"
    license = "MIT"
    package_type = "header-library"
    settings = "compiler"
    implements = ("auto_header_only",)
    no_copy_source = True

    def set_version(self) -> None:
        header = Path(self.recipe_folder).parent / "include" / "dimlit" / "version.hpp"
        self.version = re.findall(r'DIMLIT_VERSION "(.+)"', header.read_text())[0]

    def export_sources(self) -> None:
        for pattern in ("LICENSE", "include/*", "packaging/dimlit_gdb.py", "packaging/nvrtc/*"):
            copy(self, pattern, Path(self.recipe_folder).parent, self.export_sources_folder)

    def validate(self) -> None:
        check_min_cppstd(self, 20)

    def package(self) -> None:
        source, package = Path(self.source_folder), Path(self.package_folder)
        copy(self, "LICENSE", source, package / "licenses")
        copy(self, "*", source / "include", package / "include")
        copy(self, "*", source / "packaging", package / "share" / "dimlit")

    def package_info(self) -> None:
        # Each release keeps what earlier ones offered, so any later version will do.
        self.cpp_info.set_property("cmake_config_version_compat", "AnyNewerVersion")
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
