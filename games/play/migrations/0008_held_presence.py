from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0007_teachers_pause"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ServerLease",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("renewed_at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="seat",
            name="held_by",
            field=models.CharField(editable=False, max_length=16, null=True),
        ),
        migrations.AddField(model_name="heartbeat", name="nap_began_at", field=models.DateTimeField(null=True)),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(condition=models.Q(("held_by__isnull", False)), fields=["held_by"], name="seat_held"),
        ),
    ]
