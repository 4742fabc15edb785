import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.classes.codes
import games.classes.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0006_pupils_and_languages"),
        ("play", "0007_teachers_pause"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="SchoolClass",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.classes.models.new_id, max_length=8, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("code", models.CharField(default=games.classes.codes.new_code, max_length=8, unique=True)),
                ("is_open", models.BooleanField(default=True, help_text="Whether new pupils may join.")),
                ("is_paused", models.BooleanField(default=False)),
                ("task", models.JSONField(help_text="A `kind` and a `key`: see tasks.py.", null=True)),
                ("task_set_at", models.DateTimeField(null=True)),
                ("variant", models.CharField(default="brandubh", help_text="Of the latest round.", max_length=40)),
                ("time_control", models.JSONField(null=True)),
                ("round", models.PositiveIntegerField(default=0, help_text="How often pupils have been paired.")),
                (
                    "tournament_from",
                    models.PositiveIntegerField(help_text="The first round of the latest tournament.", null=True),
                ),
                ("tournament_until", models.PositiveIntegerField(help_text="Its last, once it is over.", null=True)),
                ("created_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField(db_index=True)),
                (
                    "is_warned",
                    models.BooleanField(default=False, help_text="The teacher has been told of `expires_at`."),
                ),
                (
                    "is_deleted",
                    models.BooleanField(default=False, help_text="It is gone for everybody, and its rows are going."),
                ),
                (
                    "teacher",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="classes", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pupil",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="pupil",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("seen_at", models.DateTimeField()),
                ("sits_out", models.BooleanField(default=False)),
                (
                    "steps",
                    models.JSONField(
                        default=list, help_text="The keys of the lessons' steps that the pupil has solved."
                    ),
                ),
                ("return_code", models.CharField(max_length=8, null=True, unique=True)),
                ("return_until", models.DateTimeField(null=True)),
                (
                    "school_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="pupils", to="classes.schoolclass"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="class_pairing",
                        serialize=False,
                        to="play.game",
                    ),
                ),
                ("round", models.PositiveIntegerField()),
                (
                    "school_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pairings", to="classes.schoolclass"
                    ),
                ),
            ],
        ),
    ]
