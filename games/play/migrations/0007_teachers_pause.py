from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0006_pauses_and_reserves"),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="pause",
            field=models.CharField(
                blank=True,
                choices=[("umpire", "Umpire"), ("holiday", "Holiday"), ("teacher", "Teacher")],
                db_default="",
                default="",
                max_length=10,
            ),
        ),
    ]
