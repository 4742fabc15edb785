"""A class and its pupils. Its games are ordinary ones, which only the class's group may see."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.crypto import get_random_string

from games.classes import codes
from games.classes.limits import LONGEST_NAME
from games.play.models import Game

ID_PATTERN = "[A-Za-z0-9]{8}"
SOURCE = "class"  # Of the games that a teacher pairs.
GROUP_PREFIX = "class:"


def new_id() -> str:
    return get_random_string(8)


class SchoolClass(models.Model):
    id = models.CharField(primary_key=True, max_length=8, default=new_id)
    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="classes")
    name = models.CharField(max_length=LONGEST_NAME)
    code = models.CharField(max_length=codes.LENGTH, unique=True, default=codes.new_code)
    is_open = models.BooleanField(default=True, help_text="Whether new pupils may join.")
    is_paused = models.BooleanField(default=False)

    task = models.JSONField(null=True, help_text="A `kind` and a `key`: see tasks.py.")
    task_set_at = models.DateTimeField(null=True)
    variant = models.CharField(max_length=40, default="brandubh", help_text="Of the latest round.")
    time_control = models.JSONField(null=True)
    round = models.PositiveIntegerField(default=0, help_text="How often pupils have been paired.")
    tournament_from = models.PositiveIntegerField(null=True, help_text="The first round of the latest tournament.")
    tournament_until = models.PositiveIntegerField(null=True, help_text="Its last, once it is over.")
    action_ids = models.JSONField(default=list, db_default=[], help_text="Of the teacher's latest actions.")

    created_at = models.DateTimeField()
    expires_at = models.DateTimeField(db_index=True)
    is_warned = models.BooleanField(default=False, help_text="The teacher has been told of `expires_at`.")
    is_deleted = models.BooleanField(default=False, help_text="It is gone for everybody, and its rows are going.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("class", args=[self.pk])

    @property
    def group(self) -> str:
        return f"{GROUP_PREFIX}{self.pk}"

    @property
    def is_in_tournament(self) -> bool:
        return self.tournament_from is not None and self.tournament_until is None

    @property
    def tournament_rounds(self) -> range:
        if self.tournament_from is None:
            return range(0)
        return range(self.tournament_from, (self.tournament_until or self.round) + 1)


class Pupil(models.Model):
    """One who is removed keeps this row, with a closed and nameless player, so that the class's deletion finds them."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="pupil")
    school_class = models.ForeignKey(SchoolClass, models.PROTECT, related_name="pupils")
    seen_at = models.DateTimeField()
    sits_out = models.BooleanField(default=False)
    steps = models.JSONField(default=list, help_text="The keys of the lessons' steps that the pupil has solved.")
    return_code = models.CharField(max_length=codes.LENGTH, null=True, unique=True)  # noqa: DJ001
    return_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Pupil {self.pk} of {self.school_class_id}"


class Pairing(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="class_pairing")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="pairings")
    round = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Game {self.pk} of round {self.round}"
