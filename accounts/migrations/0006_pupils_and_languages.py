from typing import Any

import django.db.models.functions.comparison
import django.db.models.functions.text
from django.db import migrations, models

import accounts.names


def note_skeletons(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("accounts", "Player").objects.using(schema_editor.connection.alias)
    members = list(players.filter(kind="member").only("name"))
    for member in members:
        member.name_skeleton = accounts.names.skeleton_of(member.name)
    players.bulk_update(members, ["name_skeleton"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_bots"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="LegalText",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("privacy", "Privacy notice"), ("imprint", "Imprint")],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("language", models.CharField(blank=True, max_length=10, verbose_name="language")),
                ("text", models.TextField(max_length=50000, verbose_name="text")),
            ],
            options={
                "verbose_name": "legal text",
                "verbose_name_plural": "legal texts",
            },
        ),
        migrations.RemoveConstraint(
            model_name="player",
            name="player_name_unique_in_any_case",
        ),
        migrations.AddField(
            model_name="player",
            name="browser_language",
            field=models.CharField(db_default="", default="", editable=False, max_length=10),
        ),
        migrations.AddField(
            model_name="player",
            name="group",
            field=models.CharField(
                db_default="", default="", editable=False, help_text="A pupil's class.", max_length=30
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="language",
            field=models.CharField(db_default="", default="", editable=False, help_text="If chosen.", max_length=10),
        ),
        migrations.AddField(
            model_name="player",
            name="name_key",
            field=models.CharField(editable=False, help_text="What the player is found by.", max_length=60, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="name_skeleton",
            field=models.CharField(db_default="", db_index=True, default="", editable=False, max_length=90),
        ),
        migrations.AlterField(
            model_name="player",
            name="kind",
            field=models.CharField(
                choices=[("member", "Member"), ("guest", "Guest"), ("computer", "Computer"), ("pupil", "Pupil")],
                default="member",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="name",
            field=models.CharField(max_length=30, validators=[accounts.names.validate_host_name], verbose_name="name"),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                django.db.models.functions.comparison.Coalesce(
                    "name_key", django.db.models.functions.text.Lower("name")
                ),
                name="player_name_unique",
            ),
        ),
        migrations.AddConstraint(
            model_name="legaltext",
            constraint=models.UniqueConstraint(fields=("kind", "language"), name="one_text_a_language"),
        ),
        migrations.RunPython(note_skeletons, migrations.RunPython.noop),
    ]
