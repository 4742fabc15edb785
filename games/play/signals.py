"""News for the packages above this one. Each carries the game's `table`."""

from django.dispatch import Signal

game_changed = Signal()  # After the commit. A failing receiver cannot undo the change.
game_started = Signal()  # Likewise, once both seats are taken.
game_finished = Signal()  # Inside the transaction, so that what follows from a result happens once.

line_said = Signal()  # Carries the chat `line` instead, and the ids of its `readers`.
