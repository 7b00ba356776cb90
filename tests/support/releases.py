"""The commits that count as released, and their files."""

from pathlib import Path

from support.tools import ROOT, run

RELEASES = ["e1e3fa3", "e0466e3"]


def unpack(commit: str, scratch: Path) -> Path:
    """Writes a commit's files into a new folder, and returns that."""
    folder, archive = scratch / commit, scratch / f"{commit}.tar"
    folder.mkdir()
    run(["git", "archive", "-o", archive, commit], cwd=ROOT)
    run(["tar", "-xf", archive, "-C", folder])
    return folder
