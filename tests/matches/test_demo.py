from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.models import Notice, Token, User
from matches.management.commands import demo
from matches.models import Match, Standing
from matches.services.lobby import Setup
from president.engine import RULESETS, OptionsError


@pytest.mark.django_db
def test_the_demo_is_a_sound_finished_match_of_each_ruleset_that_gives_nobody_a_way_in(monkeypatch):
    out = StringIO()
    with monkeypatch.context() as interrupted:
        interrupted.setattr(demo, "SETUPS", (*demo.SETUPS[:2], Setup("unknown", 3)))
        with pytest.raises(OptionsError):
            demo.fill()
    assert Match.objects.count() == 2  # Each is stored by itself, so a server can write between them.
    for command in ("demo", "demo", "verify"):
        call_command(command, stdout=out)
    assert "already here" in out.getvalue()
    matches = Match.objects.all()
    assert sorted(match.ruleset for match in matches) == sorted(RULESETS)
    assert all(match.status == "finished" and match.ended_at < timezone.now() for match in matches)
    assert not any(user.has_usable_password() or user.email or user.is_staff for user in User.objects.all())
    assert (Token.objects.count(), Notice.objects.count()) == (0, 0)
    assert not Standing.objects.exclude(rating=None)
