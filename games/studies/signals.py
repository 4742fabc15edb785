"""Questions for the packages above this one."""

from django.dispatch import Signal

# Carries a private `study`. Each receiver returns the ids of the players who may read it, though they are no authors.
readers_asked = Signal()
# Carries a `pupil`. A receiver returns the id of the one study that they may open, if there is one.
set_study_asked = Signal()
