"""With no handler set, a failure prints its message and traps."""

import sys

from support.tools import attempt, finish

done = attempt([sys.argv[1], "use the default handler"])
is_right = done.returncode < 0 and done.stdout.startswith("dimlit: negative extent -2 at axis 0 of (N=-2, C=3)\n")
finish([] if is_right else [f"exited with {done.returncode}: {done.stdout}"], 1)
