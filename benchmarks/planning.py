"""Matches played in the engine by `normal` bots, some of which leave instructions as people do."""

from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import NamedTuple

from president import bots
from president.engine import Event, Game, View, planning, plans


class Habit(NamedTuple):
    """With `edit_draft`, a seat leaves a plan when play opens and after each of its moves by hand."""

    auto_pass: bool = False
    edit_draft: Callable[[dict], dict] | None = None  # It takes and gives the API's JSON.


def _plan(view: View, edit_draft: Callable[[dict], dict]) -> plans.Plan:
    draft = planning.draft(view)
    body = edit_draft(draft.as_dict())
    answers = tuple(plans.Answer(tuple(each["cards"]), each["ask"]) for each in body["answers"])
    return draft._replace(answers=answers, wake_at=body["wake_at"])


def play(game: Game, rng: Random, habits: Mapping[int, Habit]) -> Iterator[int]:
    """Plays the match out, and yields each seat as it is asked."""
    while game.needs_deal:
        events: list[Event] = []
        left: dict[int, plans.Plan] = {}
        game.deal(game.shuffle(rng), events)
        while game.to_move:
            for seat, habit in habits.items():
                if habit.edit_draft and seat not in left and game.phase == "play":
                    left[seat] = _plan(game.view(seat), habit.edit_draft)
            seat = game.to_move[0]
            instructions = plans.Instructions(
                auto_pass=habits.get(seat, Habit()).auto_pass, plan=left.get(seat)
            )
            if isinstance(decision := plans.decide(game, instructions), plans.Automatic):
                game.apply(seat, decision.move, events)
            else:
                yield seat
                seen = [event.seen_by(seat) for event in events]
                game.apply(seat, bots.choose("normal", game.view(seat), seen), events)
                left.pop(seat, None)
