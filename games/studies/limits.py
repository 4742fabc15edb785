from datetime import timedelta

MOST_STUDIES = 200  # That one member owns.
MOST_CHAPTERS = 64
MOST_AUTHORS = 20
MOST_NODES = 2_000  # Moves in a chapter, with its variations.
MOST_OWNED_NODES = 200_000  # In all the studies that one member owns.
LONGEST_NAME = 80
LONGEST_COMMENT = 4_000
MOST_COMMENT_CHARACTERS = 100_000  # In a chapter.
MOST_SHAPES = 30  # At one move.
LONGEST_IMPORT = 500_000
DELETED_KEPT = timedelta(days=7)  # A deleted chapter can be brought back meanwhile.
