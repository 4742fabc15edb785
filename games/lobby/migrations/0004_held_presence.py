from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0003_bots"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="visit",
            name="held_by",
            field=models.CharField(editable=False, max_length=16, null=True),
        ),
        migrations.AddIndex(
            model_name="visit",
            index=models.Index(condition=models.Q(("held_by__isnull", False)), fields=["held_by"], name="visit_held"),
        ),
    ]
