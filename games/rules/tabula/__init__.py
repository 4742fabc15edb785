"""Tabula: a race with three dice, and an ancestor of backgammon."""
