"""The numbers of a class. docs/classes.md and docs/limits.md tell teachers the same."""

from datetime import timedelta

MOST_CLASSES = 30  # Of one teacher.
MOST_PUPILS = 100
MOST_PLACES = 300  # With those who were removed.
MOST_GAMES_LISTED = 200
LONGEST_NAME = 60
LONGEST_FIRST_NAME = 24

LIFE = timedelta(days=90)
NOTICE = timedelta(days=7)  # The least time between the teacher's notice and the deletion.
RETURN_CODE_LIFE = timedelta(hours=1)

SEEN_EVERY = timedelta(seconds=5)
HERE_FOR = timedelta(seconds=15)
# A tablet sleeps while the teacher talks, so pairing takes all who have been here in about this lesson.
LESSON = timedelta(hours=2)
