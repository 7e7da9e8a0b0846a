"""Whatever is given to the readers of cards, records and stored plans is read, or cleanly refused."""

from copy import deepcopy
from functools import cache
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from president.engine import Game, Record, RecordError, planning, replay
from president.engine.errors import EngineError
from president.engine.plans import Automatic, Instructions, Plan, decide
from tests.support.fuzz import anything, cards, damaged, fuzz
from tests.support.games import play_at_random, positions, random_rules, table

seeds = st.integers(0, 15)


@cache
def position(seed):
    return next(game for game in islice(positions(seed), seed, None) if game.phase == "play").copy()


@cache
def whole_record(seed):
    rng = Random(seed)
    game = Game(random_rules(rng))
    return Record(game.rules, play_at_random(game, rng)).as_dict()


@fuzz
@given(seeds, st.sampled_from(["play", "play", "give", "pass"]), st.data())
def test_any_cards_are_played_or_refused_with_the_game_unchanged(seed, action, data):
    game = position(seed).copy()
    seat, before = game.to_move[0], game.snapshot()
    named = data.draw(st.lists(st.sampled_from(game.hand(seat)) | cards | anything, max_size=5))
    try:
        move = game.rules.read_move(action, named)
        game.apply(seat, move)
    except EngineError as error:
        detail = error.detail
    else:
        assert len(game.hand(seat)) == len(position(seed).hand(seat)) - len(named)
        return
    assert detail.isprintable()
    assert game.snapshot() == before


@fuzz
@given(seeds, st.data())
def test_a_damaged_record_of_any_table_replays_or_is_refused(seed, data):
    document = data.draw(damaged(deepcopy(whole_record(seed))))
    try:
        record = Record.from_dict(document)
        game = replay(record)
    except RecordError as error:
        detail = error.detail
    else:
        assert replay(Record.from_dict(record.as_dict())).snapshot() == game.snapshot()
        return
    assert detail.isprintable()


@fuzz
@given(seeds, st.data())
def test_a_damaged_stored_plan_makes_a_legal_move_or_asks(seed, data):
    game = position(seed)
    seat = game.to_move[0]
    draft = planning.draft(game.view(seat))
    text = draft._replace(leads=tuple(answer.cards for answer in draft.answers), wake_at=0).as_text()
    start, lost = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 4))
    junk = data.draw(st.text("|,?= 0٣JKC", max_size=4) | cards | st.just("9" * 5000))

    plan = Plan.from_text(text[:start] + junk + text[start + lost :])

    decision = decide(game, Instructions(plan=plan))
    assert not isinstance(decision, Automatic) or game.allows(seat, decision.move)


@pytest.mark.parametrize(
    ("moves", "text"),
    [
        ("", "3||3C 9D|pass|0"),
        ("", "3||3C=|pass|0"),
        ("", "3|| |pass|0"),
        ("3C", "3|4C=X||pass|0"),
        pytest.param("3C", "3|4C||pass|" + "9" * 5000, id="long"),
    ],
)
def test_a_stored_plan_that_could_not_have_been_placed_makes_no_move(moves, text):
    game = table("3C 9D | 4C 7C | 5C 6C", moves)
    assert not isinstance(decide(game, Instructions(plan=Plan.from_text(text))), Automatic)
