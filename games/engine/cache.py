"""Where the compiled engine is kept between runs."""

import os
import re
import shutil
import time
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

_ENGINE = Path(__file__).parent
# Compiled code takes functions and constants only from these files, and from its own.
_COMPILED_IN = ("tafl/**/*.py", "morris/*.py", "../rules/morris/boards.py")
_FOLDER_NAME = re.compile(r"engine-[0-9a-f-]{16,}")
_KEPT_UNUSED_S = 30 * 24 * 60 * 60


def use_cache(base: Path) -> Path:
    """Points Numba at this engine's folder under `base`, and removes the folders that nothing needs.

    Call it before the engine first compiles. Numba notices a change to a function's own file but not to
    the files that it calls into, so any change must lead to a new folder. Two checkouts may share `base`,
    so each removes only its own earlier folders, and those that nobody has used for a month.
    """
    own = f"engine-{_installation()}-"
    folder = base / (own + fingerprint(*_COMPILED_IN))
    folder.mkdir(parents=True, exist_ok=True)
    os.utime(folder)
    for other in base.iterdir():
        if other != folder and _FOLDER_NAME.fullmatch(other.name):
            with suppress(OSError):
                if other.name.startswith(own) or time.time() - other.stat().st_mtime > _KEPT_UNUSED_S:
                    shutil.rmtree(other)
    os.environ["NUMBA_CACHE_DIR"] = str(folder)
    return folder


def _installation() -> str:
    # Numba's cache does not tell a build with bounds checks from one without.
    checks = os.environ.get("NUMBA_BOUNDSCHECK", "")
    return sha256(os.fsencode(_ENGINE.resolve()) + checks.encode()).hexdigest()[:8]


def fingerprint(*patterns: str) -> str:
    """Of Numba's version, and of the engine's files that match."""
    digest = sha256(version("numba").encode())
    for source in sorted(path for pattern in patterns for path in _ENGINE.glob(pattern)):
        digest.update(source.relative_to(_ENGINE).as_posix().encode())
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
