"""The computer player. Only the `tafl` sub-package imports Numba, so a web process can read the levels."""
