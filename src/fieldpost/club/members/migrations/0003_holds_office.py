from django.apps.registry import Apps
from django.db import migrations, models


def mark_officers(apps: Apps, schema_editor: object) -> None:
    apps.get_model("members", "Member").objects.exclude(offices=None).update(holds_office=True)


class Migration(migrations.Migration):
    dependencies = [("members", "0002_club")]

    operations = [
        migrations.AddField("member", "holds_office", models.BooleanField(default=False)),
        migrations.RunPython(mark_officers, migrations.RunPython.noop),
    ]
