"""The computer player. Only the sub-packages import Numba, so a web process can read the levels."""
