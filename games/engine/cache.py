"""Where the compiled engine is kept between runs."""

import os
import re
import shutil
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

_ENGINE = Path(__file__).parent
_FOLDER_NAME = re.compile(r"engine-[0-9a-f]{16}")


def use_cache(base: Path) -> Path:
    """Points Numba at this engine's folder under `base`, and removes those of other versions.

    Call it before the engine first compiles. Numba notices a change to a function's own file but not to
    the files that it calls into, so any change must lead to a new folder.
    """
    folder = base / f"engine-{_fingerprint()}"
    folder.mkdir(parents=True, exist_ok=True)
    for sibling in base.iterdir():
        if sibling != folder and _FOLDER_NAME.fullmatch(sibling.name):
            shutil.rmtree(sibling, ignore_errors=True)
    os.environ["NUMBA_CACHE_DIR"] = str(folder)
    return folder


def _fingerprint() -> str:
    digest = sha256(version("numba").encode())
    # Compiled code elsewhere calls only into this sub-package.
    for source in sorted(_ENGINE.glob("tafl/**/*.py")):
        digest.update(source.relative_to(_ENGINE).as_posix().encode())
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
