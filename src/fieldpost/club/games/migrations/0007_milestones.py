from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_renewals"),
    ]

    operations = [
        migrations.AddField(
            model_name="dicechain",
            name="milestones",
            field=models.BinaryField(default=b""),
        ),
    ]
