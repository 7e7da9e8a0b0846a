"""The engine against a second reading of the rules, at random tables."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from president.engine import Game, OptionsError, Rules
from tests.engine import naive
from tests.support.games import close_hands, every_attempt, hands_of, random_move, random_rules

FLAGS = "joker_bombs four_clears jack_back five_skip nine_reverse seven_pass ten_discard bankruptcy"
CHANGES = [
    {"joker_role": "wild", "jokers": 2, "decks": 1},
    {"joker_role": "wild", "jokers": 1, "decks": 2},
    {"runs": "any_suit", "wide_runs": True},
    {"equal_play": "skips"},
    {"top_rank": "bombs"},
    {"revolution": True},
    *[{name: True} for name in FLAGS.split()],
]


def crowded_rules(rng):
    """A random table with more of the rules that meet in one play."""
    rules = random_rules(rng)
    for change in rng.sample(CHANGES, 8):
        with suppress(OptionsError):
            rules = Rules.of(rules.ruleset, rules.players, rules.options.as_dict() | change)
    return rules


def compare(game, other):
    view = game.view(0)
    assert hands_of(game) == [tuple(other.sorted(hand)) for hand in other.hands]
    assert list(game.to_move) == other.to_move
    assert [debt[:3] for debt in view.debts] == sorted(other.owed)
    assert list(view.waiting) == other.queue
    assert list(game.in_play.places) == other.places
    if game.to_move:
        assert view.backwards == (other.direction < 0)
        assert view.ranks[:2] == tuple(other.order()[:2])


def compare_choices(game, other):
    seat, rules = game.to_move[0], game.rules
    hand = game.hand(seat)
    # Hands grow with the swap, and attempts double with each card.
    for move in every_attempt(game, hand[:7]):
        allowed = other.allows(list(move.cards)) if move.cards else bool(other.plays)
        assert game.allows(seat, move) == allowed, move
    unplayed = rules.deck.pack((Counter(rules.cards) - Counter(other.gone)).elements())
    if other.plays and len(other.plays[-1][1]) < 3:
        sets = [move for rank in range(14) for move in rules.lead().moves(unplayed & lane(rules, rank))]
        can_answer = any(len(move.cards) <= len(hand) and other.allows(list(move.cards)) for move in sets)
        assert game.plainly_cannot_answer() != can_answer


def lane(rules, rank):
    """A mask for a packed hand's cards of one rank, and its Jokers."""
    return 0xFFFF << 16 * rank | 0xFFFF * rules.deck.joker.bit


@pytest.mark.parametrize("seed", range(80))
def test_a_round_goes_as_the_naive_reading_says(seed):
    rng = Random(seed)
    rules = random_rules(rng) if seed % 2 else crowded_rules(rng)
    places = rng.sample(range(rules.players), rules.players) if seed % 5 else None
    game, is_short = Game(rules, rng.randrange(rules.players), places), seed % 3 > 0
    hands = close_hands(game, rng) if is_short else game.shuffle(rng)
    game.deal(hands)
    other = naive.Round(rules.options, hands, game.first_seat, places)
    while game.to_move:
        compare(game, other)
        if is_short and game.phase == "play":
            compare_choices(game, other)
        seat, move = random_move(game, rng)
        game.apply(seat, move)
        if move.action == "pass":
            other.pass_(seat)
        elif move.action == "give":
            other.give(seat, move.cards)
        else:
            assert other.allows(list(move.cards))
            other.play(seat, list(move.cards))
    compare(game, other)
