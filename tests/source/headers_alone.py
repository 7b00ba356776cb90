"""Compiles each header alone, with every warning an error: headers_alone.py [--public] compiler [flags].

`--public` takes only the headers that users include, which between them include the rest.
"""

import sys

from support.tools import CUDA_HEADERS, INCLUDE, ROOT, WARNINGS, attempt, finish, in_parallel

PATTERN = "*.hpp" if "--public" in sys.argv else "**/*.hpp"
COMPILER = [*(word for word in sys.argv[1:] if word != "--public"), "-xc++", "-fsyntax-only", "-"]
COMPILER.append(f"-idirafter{CUDA_HEADERS}")
# What an integration needs. Its headers are skipped where that is missing.
NEEDS = {
    "fmt": "#include <fmt/format.h>",
    "format": '#include <format>\nauto text = std::format("");',
    "cuda": "#include <cuda.h>",
    "dlpack": "#include <dlpack/dlpack.h>",
    "mdspan": "#include <version>\n#ifndef __cpp_lib_mdspan\n#include <experimental/mdspan>\n#endif",
}

missing = [name for name, probe in NEEDS.items() if attempt(COMPILER, stdin=probe).returncode != 0]
headers = [
    header.relative_to(ROOT / "include")
    for header in sorted((ROOT / "include" / "dimlit").glob(PATTERN))
    if header.stem.split("_")[0] not in missing
]
print("skipped:", ", ".join(missing) or "none")
outputs = in_parallel(lambda header: attempt([*COMPILER, INCLUDE, *WARNINGS], stdin=f"#include <{header}>\n"), headers)
finish([f"{h}:\n{done.stdout}" for h, done in zip(headers, outputs, strict=True) if done.returncode != 0], len(headers))
