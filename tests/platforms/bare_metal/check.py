"""Links programs for a Cortex-M3, and runs them under QEMU."""

import re
import tempfile
from pathlib import Path

from support.tools import INCLUDE, ROOT, WARNINGS, attempt, finish, need, run

HERE = Path(__file__).resolve().parent
EXAMPLE = ROOT / "docs" / "examples" / "error_log"
FLAGS = (
    "-std=c++20 -Os -mcpu=cortex-m3 -mthumb -fno-exceptions -fno-rtti -ffunction-sections -fdata-sections -Wno-psabi"
)
LINK = ["-nostartfiles", "--specs=nano.specs", "-Wl,--gc-sections,--entry=0", f"-T{HERE / 'board.ld'}"]
QEMU = ["timeout", "20", "qemu-system-arm", "-M", "mps2-an385", "-display", "none", "-semihosting", "-kernel"]
MAX_RENDERING_BYTES = 1024


def link(source: Path, image: Path, *extra: str) -> int:
    """Returns the size of the image's code and constants."""
    run(
        [
            "arm-none-eabi-g++",
            *FLAGS.split(),
            *WARNINGS,
            *extra,
            INCLUDE,
            source,
            HERE / "startup.cpp",
            *LINK,
            "-o",
            image,
        ]
    )
    return int(run(["arm-none-eabi-size", image]).split()[6])


def main() -> None:
    need("arm-none-eabi-g++", "qemu-system-arm")
    with tempfile.TemporaryDirectory() as scratch:
        image = Path(scratch) / "image.elf"
        rendering = link(HERE / "render_size.cpp", image, "-DRENDER") - link(HERE / "render_size.cpp", image)
        whole = link(EXAMPLE.with_suffix(".cpp"), image)
        print(f"rendering adds {rendering} bytes; the error log takes {whole}")
        unwanted = re.findall(r"\w*(?:malloc|printf|_sbrk|_Znw)\w*", run(["arm-none-eabi-nm", image]))
        log = run([*QEMU, image])
        link(HERE / "narrow_size_t.cpp", image)
        narrow = attempt([*QEMU, image])
    refusal = "view: (4294967296) spans 4294967296 elements but the address space holds 536870911\n"
    checks = {
        f"rendering adds {rendering} bytes": rendering <= MAX_RENDERING_BYTES,
        f"the image holds {unwanted}": not unwanted,
        f"the error log printed:\n{log}": log == EXAMPLE.with_suffix(".txt").read_text(),
        f"with a 32-bit size_t:\n{narrow.stdout}": narrow.stdout == refusal and narrow.returncode == 1,
    }
    finish([report for report, holds in checks.items() if not holds], len(checks))


if __name__ == "__main__":
    main()
