"""Builds the libFuzzer targets under ASan and UBSan, and runs each: a short seeded pass, or for --seconds."""

import argparse
import tempfile
from pathlib import Path

from support.tools import INCLUDE, attempt, finish, in_parallel, need, run

HERE = Path(__file__).resolve().parent
FLAGS = ["-std=c++20", "-O1", "-g1", "-fsanitize=fuzzer,address,undefined", "-fno-sanitize-recover=all"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int)
    parser.add_argument("targets", nargs="*", default=sorted(source.stem for source in HERE.glob("*.cpp")))
    options = parser.parse_args()
    need("clang++-19")
    length = [f"-max_total_time={options.seconds}"] if options.seconds else ["-seed=1", "-runs=30000"]

    def fuzz(target: str) -> str:
        with tempfile.TemporaryDirectory() as scratch:
            program = Path(scratch) / target
            run(["clang++-19", *FLAGS, INCLUDE, f"-I{HERE.parent}", HERE / f"{target}.cpp", "-o", program])
            done = attempt([program, *length, f"-dict={HERE / 'words.dict'}", "-max_len=4200"], cwd=Path(scratch))
        print(f"{target}: {done.stdout.splitlines()[-1]}", flush=True)
        return f"{target}:\n{done.stdout[-4000:]}" if done.returncode != 0 else ""

    finish([report for report in in_parallel(fuzz, options.targets) if report], len(options.targets))


if __name__ == "__main__":
    main()
