"""Runs an example, and compares what it prints with a file. A line `$ arguments` there starts another run."""

import difflib
import sys
from pathlib import Path

from support.tools import SKIPPED, attempt, built, finish, skip

program, expected_file = sys.argv[1:]
failures = []
runs = ("\n" + Path(expected_file).read_text()).replace("\n$ ", "\n\0").split("\0")
for transcript in runs:
    arguments, expected = transcript.split("\n", 1)
    done = attempt([*built(program), *arguments.split()])
    if done.returncode == SKIPPED:
        skip(done.stdout)
    if done.stdout != expected or done.returncode != int(expected.startswith("error")):
        difference = difflib.unified_diff(
            expected.splitlines(), done.stdout.splitlines(), "expected", "got", lineterm=""
        )
        failures.append("\n".join([f"{program} {arguments} exited with {done.returncode}", *difference]))
finish(failures, len(runs))
