"""Two ways to run out of room that need no privilege. Both need Linux."""

import subprocess
import tempfile
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import psutil

_MOUNT = 'mount -t tmpfs -o size="$1" tmpfs "$0" && cd "$0" && echo mounted && read -r _'
# The first is quick, and the second takes what is left.
_FILL = 'fallocate -l "$(df -B1 --output=avail . | tail -1)" ballast; cat /dev/zero >> crumbs'


class SmallDisk:
    """A real filesystem, in memory. It is mounted in a namespace of its own, so it ends with the process that holds it.

    Other processes of the same `user` reach it at `path`.
    """

    def __init__(self, mount_point, size_mb, user=None):
        command = ["unshare", "--map-root-user", "--mount", "sh", "-c", _MOUNT, mount_point, f"{size_mb}m"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self._holder = subprocess.Popen(command, user=user, cwd=mount_point, text=True, **pipes)
        if (answer := self._holder.stdout.readline()) != "mounted\n":
            self.close()
            raise OSError(answer)
        self.path, self._user = Path(f"/proc/{self._holder.pid}/cwd"), user

    def fill(self):
        assert "No space left" in self._run(_FILL).stderr

    def free(self):
        self._run("rm ballast crumbs")

    def _run(self, script):
        command = ["env", "LC_ALL=C", "sh", "-c", script]
        return subprocess.run(command, user=self._user, cwd=self.path, capture_output=True, text=True)

    def close(self):
        self._holder.communicate()


@cache
def can_mount():
    """Some systems, and most containers, allow no user namespace."""
    with tempfile.TemporaryDirectory() as folder, suppress(OSError), closing(SmallDisk(folder, 1)):
        return True
    return False


def can_limit_files():
    return hasattr(psutil, "RLIMIT_FSIZE")


def limit_files(pid, most_bytes):
    """The process and its children can write nothing past that place in any file. None lifts the limit."""
    parent = psutil.Process(pid)
    hard = parent.rlimit(psutil.RLIMIT_FSIZE)[1]
    limits = (hard if most_bytes is None else most_bytes, hard)
    parent.rlimit(psutil.RLIMIT_FSIZE, limits)  # First, as a new child inherits it.
    for child in parent.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            child.rlimit(psutil.RLIMIT_FSIZE, limits)
