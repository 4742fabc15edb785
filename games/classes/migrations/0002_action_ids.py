from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classes", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="schoolclass",
            name="action_ids",
            field=models.JSONField(db_default=[], default=list, help_text="Of the teacher's latest actions."),
        ),
    ]
