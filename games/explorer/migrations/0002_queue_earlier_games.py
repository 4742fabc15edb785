from django.db import migrations


class Migration(migrations.Migration):
    """One statement, so that an upgrade is quick. The server then lists the games in the background."""

    dependencies = [("explorer", "0001_initial")]

    operations = [
        migrations.RunSQL(
            "INSERT INTO explorer_unlisted (game_id) SELECT id FROM play_game WHERE status = 'over' ORDER BY created_at",
            migrations.RunSQL.noop,
        )
    ]
