"""The tafl search, compiled by Numba as each module is imported."""
