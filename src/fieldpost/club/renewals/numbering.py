"""Numbers that were given out after the backup live on in links, letters and signed records."""

from django.db import connection
from django.db.models import Max, Model

SKIPPED = 1000


def skip_lost(model: type[Model]) -> int:
    """Leave a gap in a table's numbers, and give the one that its next row gets."""
    table, column = model._meta.db_table, model._meta.pk.column
    highest = model._base_manager.aggregate(highest=Max("pk"))["highest"] or 0
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_get_serial_sequence(%s, %s)", [table, column])
            [sequence] = cursor.fetchone()
            cursor.execute("SELECT pg_sequence_last_value(%s::regclass)", [sequence])
            last: int = max(highest, cursor.fetchone()[0] or 0) + SKIPPED
            cursor.execute("SELECT setval(%s::regclass, %s)", [sequence, last])
        else:
            cursor.execute("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", [table])
            last = max(highest, cursor.fetchone()[0] or 0) + SKIPPED
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
    return last + 1
