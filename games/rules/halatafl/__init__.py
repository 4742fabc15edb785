"""Halatafl: two crowded armies jump each other, and their own men too."""
