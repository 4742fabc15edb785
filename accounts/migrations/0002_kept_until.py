from datetime import timedelta
from typing import Any

from django.db import migrations, models
from django.utils import timezone


def keep_present_guests(apps: Any, schema_editor: Any) -> None:
    # Nothing says when they were last here, so each gets a whole term.
    guests = apps.get_model("accounts", "Player").objects.using(schema_editor.connection.alias).filter(kind="guest")
    guests.update(kept_until=timezone.now() + timedelta(days=366))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="kept_until",
            field=models.DateTimeField(editable=False, help_text="For a guest without games.", null=True),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(condition=models.Q(("kind", "guest")), fields=["kept_until"], name="guest_kept_until"),
        ),
        migrations.RunPython(keep_present_guests, migrations.RunPython.noop),
    ]
