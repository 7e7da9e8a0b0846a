from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def unmark_friends(apps: Any, schema_editor: Any) -> None:
    """0008 took any table that filled within a second for a quick match, but a program can fill one as fast.

    A ticket stays until it is replaced or withdrawn, so a table where nobody has one was made among friends.
    """
    database = schema_editor.connection.alias  # A backup migrates a second database.
    marked = apps.get_model("matches", "Match").objects.using(database).filter(among_strangers=True)
    seats = apps.get_model("matches", "Seat").objects.filter(match=OuterRef("pk"))
    tickets = apps.get_model("matches", "Ticket").objects.filter(user=OuterRef("user"))
    rematches = marked.exclude(rematch=None).values("rematch")
    friends = marked.filter(~Exists(seats.filter(Exists(tickets))), is_open=False).exclude(uuid__in=rematches)
    while friends.update(among_strangers=False):  # Each pass reaches the rematches of the last.
        pass


class Migration(migrations.Migration):
    dependencies = [("matches", "0015_languages")]

    operations = [migrations.RunPython(unmark_friends, migrations.RunPython.noop)]
