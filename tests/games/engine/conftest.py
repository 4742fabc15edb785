"""Compiles the engine with bounds checks before any test module can import it without."""

import os
from unittest import mock

from platformdirs import user_cache_path

from games.engine.cache import use_cache
from games.engine.player import warm_up

# Numba's cache does not tell a checked build from a plain one.
CHECKED_CACHE = user_cache_path("hnefatafl") / "tests-bounds-checked"

# The environment is restored, or the servers and workers of other tests would inherit it.
with mock.patch.dict(os.environ, NUMBA_BOUNDSCHECK="1"):
    use_cache(CHECKED_CACHE)
    warm_up()
