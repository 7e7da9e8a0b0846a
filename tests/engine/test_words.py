"""What the engine says to people: narration and a table's rules."""

from random import Random

import pytest

from president.engine import Game, Rules, describe_options, narrate, rulebook
from tests.support.games import play, play_at_random, random_rules, table

NAMES = ["Ana", "Ben", "Cem"]


@pytest.mark.parametrize(
    ("moves", "options", "sentence"),
    [
        ("7C, 7D", {"equal_play": "skips"}, "Cem is skipped, as the play equals the one before."),
        ("7C, pass, pass", {}, "Ana wins the trick, as everyone has passed."),
        ("7C, 8C", {"eight_cut": True}, "Ben wins the trick, as an 8 cuts it."),
        ("7C, 8C", {"suit_lock": True}, "Ben locks the suits: the rest of the trick needs C."),
        ("7C, 8C, pass, 9D", {"conseq": True}, "Ana makes it Conseq: only the next rank answers."),
        ("7C, 8C, 9C, pass, pass", {}, "Cem wins the trick, as everyone has passed. Ana leads."),
        ("KC KD KH KS", {"revolution": True}, "Ana makes a revolution: the order is reversed."),
    ],
)
def test_narration_says_why(moves, options, sentence):
    game = table("7C 9D KC KD KH KS | 7D 8C | 9C", **options)
    assert narrate(play(game, moves)[-1], NAMES) == sentence


@pytest.mark.parametrize(
    ("event", "to_ana", "to_ben"),
    [
        ({"type": "played", "cards": ["3H"], "cause": "person"}, "You play 3H.", "Ana plays 3H."),
        (
            {"type": "played", "cards": ["3H"], "cause": "timeout"},
            "Your time runs out, so the clock plays 3H for you.",
            "Ana runs out of time, so the clock plays 3H.",
        ),
        ({"type": "passed", "cause": "bot"}, "The bot in your seat passes.", "Ana passes."),
        ({"type": "gave", "to": 1, "cards": ["3H"]}, "You give 3H to Ben.", "Ana gives you 3H."),
        (
            {"type": "trick_won", "why": "all_passed", "leader": 1},
            "You win the trick, as everyone has passed. Ben leads.",
            "Ana wins the trick, as everyone has passed. You lead.",
        ),
        (
            {"type": "match_ended", "winners": [0], "scores": [2, 0], "forfeited": [0]},
            "Your seat wins the match. You have forfeited, and get no win. The totals are Ana 2, Ben 0.",
            "Ana's seat wins the match. Ana has forfeited, and gets no win. The totals are Ana 2, Ben 0.",
        ),
    ],
)
def test_narration_calls_its_reader_you(event, to_ana, to_ben):
    assert [narrate({"seat": 0} | event, NAMES, reader) for reader in (0, 1)] == [to_ana, to_ben]


def test_narration_of_what_a_seat_saw_shows_no_more():
    game, events = Game(Rules.of("classic", 3), previous_places=[0, 1, 2]), []
    game.deal([["3C"], ["4C"], ["AC", "5C", "KC"]], events)
    assert [narrate(event.seen_by(1), NAMES) for event in events] == [
        "Round 1 is dealt. You get 4C.",
        "Cem gives 2 cards to Ana.",
    ]
    assert narrate(events[1].in_full(), NAMES) == "Cem gives KC AC to Ana."


@pytest.mark.parametrize("seed", range(30))
def test_every_table_has_its_rules_and_events_in_whole_sentences(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    events, names = [], [f"Seat {seat}" for seat in range(rules.players)]
    play_at_random(Game(rules), rng, events)
    told = [narrate(event.in_full(), names) for event in events]
    told += [narrate(event.seen_by(0), names, reader) for event in events for reader in (None, 0)]
    for text in [*told, *(sentence.text for sentence in rulebook(rules))]:
        assert text.endswith(".")
        assert not any(sign in text for sign in ("None", "{", "_", "as ,", "as ."))


@pytest.mark.parametrize("option", describe_options(), ids=lambda option: option["name"])
def test_each_value_of_an_option_gives_other_rules(option):
    base = {"jokers": 1, "runs": "any_suit", "opening_card": "3C"}
    if option["name"] in ("suit_lock", "spade_three"):
        base["runs"] = "none"
    values = option.get("choices") or option.get("range") or [True, False]
    values = [None, "3C", "JK"] if option["type"] == "card" else values
    books = [rulebook(Rules.of("classic", 4, base | {option["name"]: value})) for value in values]
    assert len({tuple(sentence.text for sentence in book) for book in books}) == len(values)


def test_the_rules_leave_out_what_has_no_effect():
    stated = {sentence.option for sentence in rulebook(Rules.of("classic", 4))}
    assert stated.isdisjoint({"joker_role", "runs_overlap", "revolution", "decks"})
