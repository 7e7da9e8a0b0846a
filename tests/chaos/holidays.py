"""Going away and coming back, which changes all of a person's matches while those are in play."""

import random
from datetime import UTC, datetime, timedelta

SLOW_TURN_SECONDS = 3600


def go_or_return(person, history):
    # Later than a stepped clock ever shows, or the holiday could end by itself.
    back = datetime.now(UTC) + timedelta(days=2, minutes=random.randrange(10_000))
    until = random.choice([None, f"{back:%Y-%m-%dT%H:%M:%SZ}"])
    if until:
        person.get("/me/away", {"until": until}, method="PUT")
    else:
        person.get("/me/away", method="DELETE")
    history.holidays.append((until, [person.get("/me")["away_until"], *_at_seats(person)]))


def _at_seats(person):
    for listed in person.get("/matches?status=active")["results"]:
        view = person.get(f"/matches/{listed['id']}")
        if view["status"] == "active" and (view["turn_seconds"] or SLOW_TURN_SECONDS) >= SLOW_TURN_SECONDS:
            yield view["seats"][view["you"]["seat"]]["away_until"]
