from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0016_unmark_friends"),
    ]

    operations = [
        migrations.AddField(
            model_name="heartbeat",
            name="resumed_at",
            field=models.DateTimeField(help_text="When the last outage ended.", null=True),
        ),
    ]
