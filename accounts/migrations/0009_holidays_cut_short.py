from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_choose_new_kinds"),
    ]

    operations = [
        migrations.AddField(
            model_name="holiday",
            name="cut_short",
            field=models.BooleanField(default=False),
        ),
    ]
