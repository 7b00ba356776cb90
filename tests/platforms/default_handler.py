"""With no handler set, a failure prints its message and traps."""

import sys

from support.tools import attempt, built, finish

done = attempt([*built(sys.argv[1]), "use the default handler"])
# The program itself ends with 5 if it goes on. Wine gives a trap a positive status.
is_right = done.returncode not in (0, 5) and done.stdout.startswith(
    "dimlit: negative extent -2 at axis 0 of (N=-2, C=3)\n"
)
finish([] if is_right else [f"exited with {done.returncode}: {done.stdout}"], 1)
