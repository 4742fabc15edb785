from collections.abc import Sequence

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.crypto import get_random_string

from games.play.models import Game
from games.play.table import stored_rules
from games.rules import AnyRules
from games.studies.limits import LONGEST_NAME


def new_id() -> str:
    """Long enough to be the secret of a study that is shared by link."""
    return get_random_string(12)


class Study(models.Model):
    class Visibility(models.TextChoices):
        PRIVATE = "private"
        LINK = "link"
        PUBLIC = "public"

    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="studies")
    name = models.CharField(max_length=LONGEST_NAME)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PRIVATE)
    version = models.PositiveIntegerField(default=0, help_text="Rises with every change to it or to a chapter.")
    presenter = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    presented = models.JSONField(null=True, help_text="The chapter and the path that the presenter is at.")
    presented_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField()
    changed_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["visibility", "-changed_at"], name="newest_studies")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("study", args=[self.pk])


class Author(models.Model):
    """The owner has one too."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="authors", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="authorships")
    action_ids = models.JSONField(default=list, help_text="Of the latest actions carried out.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "player"], name="one_authorship")]

    def __str__(self) -> str:
        return f"Author {self.player_id} of {self.study_id}"


class Chapter(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    study = models.ForeignKey(Study, models.CASCADE, related_name="chapters")
    number = models.PositiveIntegerField(help_text="Its place among them.")
    name = models.CharField(max_length=LONGEST_NAME)
    variant = models.CharField(max_length=40)
    switches = models.JSONField()
    position = models.TextField()
    turn = models.CharField(max_length=20)
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+", help_text="That it was made from.")
    tags = models.JSONField(default=list, help_text="Of the game that it was made from: pairs of a key and a value.")
    tree = models.JSONField(help_text="A `trees.Flat`.")
    size = models.PositiveIntegerField(help_text="The moves in its tree.")
    version = models.PositiveIntegerField(default=0)
    deleted_at = models.DateTimeField(null=True)

    warnings: Sequence[str] = ()  # Not stored: what was not kept exactly of the text that it has just been made from.

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("chapter", args=[self.study_id, self.pk])

    @property
    def rules(self) -> AnyRules:
        return stored_rules(self.variant, self.switches, self.position, self.turn)
