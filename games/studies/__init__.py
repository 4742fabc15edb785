"""Saved analysis, in chapters, which several authors can edit at once."""
