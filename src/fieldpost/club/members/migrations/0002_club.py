import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models


def carry_over(apps: Apps, schema_editor: object) -> None:
    """Superusers become administrators, and those whom they had barred count as dismissed."""
    members = apps.get_model("members", "Member").objects
    offices = apps.get_model("members", "Office").objects
    members.filter(is_active=False).update(standing="dismissed")
    members.update(is_staff=models.F("is_superuser"))
    for member in members.filter(is_superuser=True):
        offices.create(member=member, role="administrator")


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("members", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Office",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("administrator", "Administrator"),
                            ("moderator", "Moderator"),
                            ("commander", "Commander of Games"),
                            ("director", "Director of Rules"),
                        ],
                        max_length=20,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="member",
            name="active_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="member",
            name="muted_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="standing",
            field=models.CharField(
                choices=[
                    ("active", "Active"),
                    ("left", "Left"),
                    ("retired", "Retired"),
                    ("dismissed", "Dismissed"),
                    ("banned", "Banned"),
                ],
                default="active",
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="time_zone",
            field=models.CharField(default="UTC", max_length=64),
        ),
        migrations.AddField(
            model_name="member",
            name="unwanted_mail",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="member",
            name="uses_dice_server",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="member",
            name="email",
            field=models.EmailField(db_index=True, max_length=254, verbose_name="e-mail address"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                condition=models.Q(("email", ""), _negated=True),
                fields=("email",),
                name="one_member_an_address",
            ),
        ),
        migrations.AddField(
            model_name="office",
            name="member",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="offices",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="office",
            constraint=models.UniqueConstraint(fields=("member", "role"), name="one_office_a_role"),
        ),
        migrations.CreateModel(
            name="FormerAddress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("email", models.EmailField(max_length=254)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_addresses",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("member", "email"), name="former_once")
                ],
            },
        ),
        migrations.RunPython(carry_over, migrations.RunPython.noop),
    ]
