"""What holds at every table, tried by seeded random play under random options."""

import json
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from president.engine import Game, Record, Rules, replay
from tests.support.games import (
    close_hands,
    every_attempt,
    hands_of,
    play_at_random,
    positions,
    random_move,
    random_rules,
    reshuffled,
)

seeds = pytest.mark.parametrize("seed", range(30))


def through_json(data):
    return json.loads(json.dumps(data))


@seeds
def test_cards_are_conserved_someone_can_move_and_rounds_end(seed):
    for turn, game in enumerate(positions(seed)):
        view = game.view(game.to_move[0])
        held = [card for hand in hands_of(game) for card in hand]
        set_aside = game.snapshot()["undealt"].split()
        assert Counter([*held, *view.played, *set_aside]) == Counter(game.rules.cards)
        assert bool(set_aside) == any(seat.out_by for seat in view.seats)
        assert view.you.hand
        assert bool(view.you.legal_moves) != bool(view.you.must_give)
        assert turn < 2 * len(game.rules.cards) * (game.rules.players + 1)
    assert game.is_over
    assert game.winners
    assert len(game.results) == 2 or max(game.scores) >= game.rules.options.target_score
    assert all(sorted(places) == list(range(game.rules.players)) for places in game.results)


@seeds
def test_nothing_outlives_its_trick(seed):
    trick = None
    for game in positions(seed):
        if trick != (trick := (game.round, game.trick_number)):
            view = game.view(0)
            assert not any([view.pile, view.trick, view.passed, view.locked_out, view.conseq, view.suit_lock])
            # No lock or Conseq lingers unseen either: the leader may play all that a fresh leader could.
            assert view.demand is game.rules.lead(view.revolution, view.backwards)
            assert view.reversed == view.revolution
            if game.phase == "play":
                hand = game.rules.deck.pack(game.hand(game.to_move[0]))
                assert game.legal_moves() == view.demand.moves(hand)
            assert not ((view.revolution or view.backwards) and view.trick_number == 1)


@seeds
def test_everyone_with_cards_is_asked_to_answer_a_lead(seed):
    for game in positions(seed):
        view = game.view(0)
        if len(view.trick) == 1 and view.phase == "play" and not view.demand.skips:
            leader, holders = view.pile.seat, {seat.seat for seat in view.seats if seat.cards_left}
            assert set(view.waiting) - {leader} == holders - {leader}


def distinction(rules, move):
    """What makes a play a different one. A Joker's suit in a set of five or more does not."""
    big_set = len(move.cards) > 4 and len({card.removeprefix("JK=")[:-1] for card in move.cards}) == 1

    def name(card):
        suited = rules.suits_matter and not (big_set and "=" in card)
        return card if suited or card == "JK" else card[:-1]

    return tuple(sorted(map(name, move.cards)))


@pytest.mark.parametrize("seed", range(40))
def test_the_listed_moves_are_exactly_the_accepted_ones(seed):
    for game in positions(seed, close_hands):
        if game.phase == "play":
            seat, rules, listed = game.to_move[0], game.rules, game.legal_moves()
            accepted = {move for move in every_attempt(game, game.hand(seat)) if game.allows(seat, move)}
            assert set(listed) <= accepted
            distinct = {distinction(rules, move) for move in accepted}
            assert sorted(distinction(rules, move) for move in listed) == sorted(distinct)


@seeds
def test_a_seat_that_plainly_cannot_answer_can_only_pass(seed):
    for game in positions(seed):
        if game.plainly_cannot_answer():
            assert [move.action for move in game.legal_moves()] == ["pass"]


@seeds
def test_a_restored_copied_or_imagined_game_plays_on_alike(seed):
    rng = Random(seed)
    for game in positions(seed, close_hands):
        seat, move = random_move(game, rng)
        before = game.snapshot()
        restored = Game.restore(game.rules, through_json(before))
        outcomes = []
        for twin in (game.copy(), restored, Game.from_view(game.view(seat), hands_of(game))):
            assert twin.view(seat) == game.view(seat)
            events = []
            twin.apply(seat, move, events)
            outcomes.append((twin.snapshot(), twin.view(seat), [event.in_full() for event in events]))
        assert outcomes[0] == outcomes[1] == outcomes[2]
        assert game.snapshot() == before
    assert Game.restore(game.rules, through_json(game.snapshot())).view(0) == game.view(0)


@seeds
def test_a_record_replays_to_the_same_state_and_events(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    places = rng.sample(range(rules.players), rules.players) if seed % 2 else None
    game, events, replayed = Game(rules, 1, places), [], []
    rounds = play_at_random(game, rng, events)
    record = Record.from_dict(through_json(Record(rules, rounds, 1, places).as_dict()))
    assert replay(record, replayed).snapshot() == game.snapshot()
    assert [event.in_full() for event in replayed] == through_json([event.in_full() for event in events])


@seeds
def test_a_view_is_unchanged_when_unseen_cards_are_reshuffled(seed):
    rng = Random(seed)
    for game in positions(seed):
        seat = rng.randrange(game.rules.players)
        other = reshuffled(game, seat, rng)
        assert other.view(seat) == game.view(seat)
        assert other.view(seat).as_dict() == through_json(game.view(seat).as_dict())
        assert other.plainly_cannot_answer() == game.plainly_cannot_answer()


def test_threads_that_share_rules_play_as_they_would_alone():
    # Rules that no other test has, so that the threads also race to fill their caches.
    rules = Rules.of("daifugo", 5, {"order": "ace_three_high", "conseq": True, "rounds": 2})

    def match(seed):
        events = []
        play_at_random(Game(rules), Random(seed), events)
        return [event.in_full() for event in events]

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as threads:
            together = list(threads.map(match, range(16)))
    finally:
        sys.setswitchinterval(usual)
    assert together == [match(seed) for seed in range(16)]
