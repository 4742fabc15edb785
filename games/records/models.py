from django.conf import settings
from django.db import models
from django.utils.crypto import get_random_string

from games.jobs.models import Progress
from games.play.models import Game


def new_import_id() -> str:
    return get_random_string(12)


class Import(Progress):
    """One text that somebody brought. Its parts are its entries, each of which becomes a record or a problem."""

    JOB = "import"

    id = models.CharField(primary_key=True, max_length=12, default=new_import_id)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="imports")
    name = models.CharField(max_length=100, blank=True, help_text="Of the file, if it was one.")
    variant = models.CharField(max_length=40, blank=True, help_text="For the games that name none.")
    text = models.TextField(blank=True, help_text="Until it has been read.")
    total = models.PositiveIntegerField()
    preview = models.JSONField(null=True, help_text="What has been understood, until its owner says to store it.")
    is_archive = models.BooleanField(default=False, db_default=False, help_text="Its games count as the site's own.")

    def __str__(self) -> str:
        return f"Import {self.pk}"

    def has_ended(self) -> bool:
        return self.status(self.total) in ("done", "failed")


class Record(models.Model):
    """What an imported game came with, beyond its moves."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="record")
    source = models.ForeignKey(Import, models.CASCADE, related_name="records")
    line = models.PositiveIntegerField()
    tags = models.JSONField(help_text="Pairs of a key and its value, in the file's order.")
    comments = models.JSONField(help_text="By the number of the move that each follows.")
    tree = models.JSONField(null=True, help_text="A `trees.Flat`, if it has variations, marks or shapes.")

    def __str__(self) -> str:
        return f"Record of {self.game_id}"


class Problem(models.Model):
    source = models.ForeignKey(Import, models.CASCADE, related_name="problems")
    report = models.JSONField()
    text = models.TextField(help_text="Of the game that was left out, for its owner to mend.")

    def __str__(self) -> str:
        return f"Problem {self.pk} of {self.source_id}"


class Original(models.Model):
    """Apart from its import, whose row is read often."""

    source = models.OneToOneField(Import, models.CASCADE, primary_key=True, related_name="original")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Original of {self.source_id}"


class Loss(models.Model):
    """Something in an import's text that was not kept exactly. People and programs know it as a warning."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="losses")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="losses")
    line = models.PositiveIntegerField()
    code = models.CharField(max_length=40)
    message = models.TextField()

    def __str__(self) -> str:
        return f"Loss {self.pk} of {self.source_id}"
