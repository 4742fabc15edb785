import tests.games.engine.conftest  # noqa: F401  It compiles the engine, with bounds checks.
