"""The last release's source, taken from the repository's history."""

import io
import subprocess
import tarfile
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.rig.engine import ROOT
from tests.rig.services import MissingProgram, find_program

COMMIT = "baff612"


@contextmanager
def released_source():
    """A folder for PYTHONPATH. The release runs on this checkout's libraries."""
    git = find_program(["git"], "`apt install git`")
    archive = subprocess.run([git, "archive", COMMIT], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise MissingProgram(f"The release {COMMIT} is missing: get it with `git fetch --unshallow`")
    with tempfile.TemporaryDirectory(prefix="hnefatafl-release-") as folder:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        yield Path(folder)
