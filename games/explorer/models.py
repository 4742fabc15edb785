"""The index. All of it follows from the games, and only `indexing` changes it."""

from django.db import models
from django.db.models import Q

from games.play.models import Game
from games.records.models import Import

# A listing's id is its day, and then a serial number. So every index that ends in it is in order of date.
DAY_BITS = 32
# The positions of a game's first moves are shared by many games, so they are added up in advance.
TALLIED_PLIES = 30
INDEXED_PLIES = 400


class Speed(models.TextChoices):
    FAST = "fast"
    SLOW = "slow"
    CORRESPONDENCE = "correspondence"
    NONE = "none"


class Unlisted(models.Model):
    """A game whose listing is missing or out of date."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Unlisted {self.game_id}"


class Listing(models.Model):
    id = models.BigIntegerField(primary_key=True)
    game = models.OneToOneField(Game, models.DO_NOTHING, related_name="listing")  # `forget_deleted` removes it.
    source = models.ForeignKey(Import, models.DO_NOTHING, null=True, related_name="+")
    is_public = models.BooleanField(help_text="Everybody's search finds it.")
    is_counted = models.BooleanField(help_text="The site's explorer counts it.")
    fingerprint = models.BigIntegerField(db_index=True, help_text="Two copies of a game share it.")

    variant = models.CharField(max_length=40)
    result = models.CharField(max_length=20, blank=True, help_text="A side, or draw. Empty if there is none.")
    reason = models.CharField(max_length=30)
    plies = models.PositiveIntegerField()
    rating = models.PositiveSmallIntegerField(help_text="The players' mean, rounded down to a band. 0 if unknown.")
    speed = models.CharField(max_length=20, choices=Speed)
    year = models.PositiveSmallIntegerField(help_text="0 if unknown.")
    # Of an imported game, in lower case. A game that was played here has its seats and its event.
    first_name = models.CharField(max_length=100, blank=True)
    second_name = models.CharField(max_length=100, blank=True)
    event = models.CharField(max_length=100, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["variant", "id"], name="listing_by_variant"),
            models.Index(fields=["reason", "id"], name="listing_by_reason"),
            models.Index(fields=["result", "id"], name="listing_by_result"),
            models.Index(fields=["plies", "id"], name="listing_by_length"),
            *(
                models.Index(fields=[name, "id"], name=f"listing_by_{name}", condition=Q(source__isnull=False))
                for name in ("first_name", "second_name", "event")
            ),
        ]

    def __str__(self) -> str:
        return f"Listing of {self.game_id}"


class Occurrence(models.Model):
    """The first time that a game reached a position."""

    position = models.BigIntegerField(help_text="Its key, plus 1 if the game was past its tallied moves.")
    listing = models.ForeignKey(Listing, models.CASCADE, related_name="occurrences")
    move = models.CharField(max_length=40, blank=True, help_text="That followed, as `keys` turns it.")

    class Meta:
        indexes = [models.Index(fields=["position", "listing"], name="occurrence_by_position")]

    def __str__(self) -> str:
        return f"{self.position} in {self.listing_id}"


class Tally(models.Model):
    """How many counted games share all of these."""

    position = models.BigIntegerField()
    move = models.CharField(max_length=40, blank=True)
    result = models.CharField(max_length=20, blank=True)
    rating = models.PositiveSmallIntegerField()
    speed = models.CharField(max_length=20)
    year = models.PositiveSmallIntegerField()
    games = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["position", "move", "result", "rating", "speed", "year"], name="one_tally")
        ]

    def __str__(self) -> str:
        return f"{self.position} {self.move}: {self.games}"
