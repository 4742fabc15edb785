"""The compiled engine that the tests, their sites and the benchmarks of one checkout share."""

import subprocess
import sys
from functools import cache
from pathlib import Path

from filelock import FileLock

ROOT = Path(__file__).parents[2]
ENGINE_CACHE = ROOT / ".engine_cache"

_COMPILE = """
import sys
from pathlib import Path
from games.engine.cache import use_cache

use_cache(Path(sys.argv[1]))
import games.engine.protocol
import games.engine.morris.search
"""


def lend_cache(data_dir):
    ENGINE_CACHE.mkdir(exist_ok=True)
    (data_dir / "engine-cache").symlink_to(ENGINE_CACHE)


@cache
def compile_engine():
    """Before a test needs it, so that no patience is spent on that. One process compiles, and the others wait."""
    ENGINE_CACHE.mkdir(exist_ok=True)
    with FileLock(ENGINE_CACHE / "compiling.lock"):
        subprocess.run([sys.executable, "-c", _COMPILE, ENGINE_CACHE], cwd=ROOT, check=True)
