"""Bringing the database up to date."""

from django.apps import apps
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from fieldpost.club import database
from fieldpost.club.environment import SetupError


def bring_up_to_date() -> None:
    """Raises `SetupError` if the database cannot be used."""
    try:
        if not connection.introspection.table_names():
            _create_at_once()
        call_command("migrate", verbosity=0)
    except DatabaseError as error:
        where = database.describe(connection.settings_dict)
        raise SetupError(f"Cannot use the database {where}: {error}.") from error


def _create_at_once() -> None:
    """Replaying every migration would take most of a first start. None adds rows of its own."""
    recorder = MigrationRecorder(connection)
    with connection.schema_editor() as editor:
        editor.create_model(recorder.migration_qs.model)
        for model in apps.get_models():
            editor.create_model(model)
        recorder.migration_qs.bulk_create(
            recorder.Migration(app=app, name=name)
            for app, name in MigrationLoader(None).disk_migrations
        )
