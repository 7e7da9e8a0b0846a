import subprocess
import sys
from collections import Counter
from random import Random

import numpy as np
import pytest

from president.bots import appraise, choose
from president.bots.learned import decision, networks
from president.bots.learned.features import Features
from president.bots.learned.memory import Memory
from president.bots.learned.position import OPTION_FLAGS, Decision, Position
from president.bots.learned.sampling import Guesser, Unseen
from president.bots.learned.search import MATCH, PLACE, WORTH, Search
from president.bots.styles import TRAINING_STYLES, play_in_style
from president.engine import Game, IllegalMove, Rules
from tests.support.games import ending, heard, random_move, random_round, read, reshuffled


def guesser(game, events, seat):
    view, memory = game.view(seat), Memory.of(game.rules, heard(events, seat))
    unseen = Unseen(view, memory)
    return Guesser(unseen, Position(Game.from_view(view, unseen.any_deal()), memory), seat)


def guesses(game, events, seat, number=40):
    return guesser(game, events, seat).deals(number, np.random.default_rng(0))


def passing_round(seed):
    """Like `random_round`, at a table where cards keep changing hands."""
    rng = Random(seed)
    options = dict.fromkeys(("seven_pass", "ten_discard", "nine_reverse", "bankruptcy"), True)
    rules = Rules.of("classic", rng.choice([3, 4, 7]), options | {"swap": rng.choice(["free", "worst"])})
    game, events = Game(rules, 0, range(rules.players)), []
    game.deal(game.shuffle(rng), events)
    while game.to_move:
        yield game, events
        game.apply(*random_move(game, rng), events)


def dealt(ruleset="classic", places=None, seed=0):
    game, events = Game(Rules.of(ruleset, 4), 0, places), []
    game.deal(game.shuffle(Random(seed)), events)
    return game, events


def test_importing_the_bots_does_not_load_numpy():
    check = "import sys, president.bots; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


@pytest.mark.parametrize("round_", [random_round, passing_round])
@pytest.mark.parametrize("seed", range(8))
def test_in_training_and_search_the_policy_is_shown_only_what_the_seat_could_see(round_, seed):
    for game, events in round_(seed):
        seat = game.to_move[0]
        knowing_all = Position(game, Memory.of(game.rules, [event.in_full() for event in events]))
        guessing = Position(reshuffled(game, seat, Random(seed)), Memory.of(game.rules, heard(events, seat)))
        rivals = guessing.rivals(seat)
        assert knowing_all.seen_by(seat, rivals) == guessing.seen_by(seat, rivals)


@pytest.mark.parametrize("round_", [random_round, passing_round])
@pytest.mark.parametrize("seed", range(8))
def test_the_true_hands_never_contradict_what_is_held_certain(round_, seed):
    for game, events in round_(seed):
        memory, deck = Memory.of(game.rules, [event.in_full() for event in events]), game.rules.deck
        for key in {*memory.known, *memory.ruled_out}:
            hand, known = Counter(game.hand(key[1])), Counter(deck.names(memory.known.get(key, 0)))
            assert known <= hand or not hand
            lanes = [memory.ruled_out.get(key, 0) >> 16 * deck.cards[card].rank for card in hand - known]
            assert not any(lane & 0xFFFF for lane in lanes)


def test_two_copies_of_a_given_card_are_forgotten_one_by_one():
    rules = Rules.of("classic", 3, {"decks": 2})
    memory, card = Memory(rules), rules.read_move("play", ["2S"])
    memory.note_gift(2, 0, 2, rules.read_move("give", ["2S", "2S"]))
    for left in (card.bits, 0):
        memory.note(0, rules.lead(), card)
        assert memory.known[2, 0] == left


def test_holding_back_is_seen_in_a_guessed_hand_and_then_in_play():
    rules = Rules.of("classic", 3)
    memory, king, ace = Memory(rules), rules.read_move("play", ["KC"]), rules.read_move("play", ["AC"])
    memory.note(1, rules.lead().after(king), rules.plays.passing)
    assert (memory.holds_back(1, ace.bits), memory.holds_back(1, king.bits)) == (True, False)
    memory.note(1, rules.lead(), ace)
    assert (memory.holds_back(1, 0), memory.holds_back(2, ace.bits)) == (True, False)


def test_guessed_deals_agree_with_the_swap():
    game, events = dealt(places=[0, 1, 2, 3])
    best = events[1].in_full()["cards"]
    for seat in (0, 1):
        gift = game.hand(seat)[: game.view(seat).you.must_give]
        game.apply(seat, game.rules.read_move("give", gift), events)
    given, cards = events[3].in_full()["cards"], game.rules.deck.cards
    deals = guesses(game, events, 0)
    assert len({tuple(hands[3]) for hands in deals}) > 10
    for hands in deals:
        Game.from_view(game.view(0), hands)
        assert set(given) <= set(hands[3])
        assert max(cards[card].rank for card in hands[3]) <= cards[best[0]].rank


def test_events_that_run_ahead_of_the_view_are_refused():
    game, events = dealt(places=[0, 1, 2, 3])
    view = game.view(0)
    game.apply(0, game.rules.read_move("give", game.hand(0)[-2:]), events)
    with pytest.raises(ValueError, match="not those that led"):
        choose("hard", view, heard(events, 0))


def styled_round(seed, style):
    """Half a round of `classic`. Seat 0 plays as `normal` does, and without a style so do the others."""
    game, events = dealt(seed=seed)
    while len(game.view(0).played) < 26 or game.to_move != (0,):
        if not game.hand(0) or not game.to_move:
            return styled_round(seed + 1000, style)
        seat = game.to_move[0]
        view, seen = game.view(seat), heard(events, seat)
        move = play_in_style(style, view, seen) if style and seat else choose("normal", view, seen)
        game.apply(seat, move, events)
    return game, events


def test_reading_the_play_places_more_cards_rightly_than_chance_does():
    def ranks(hand):
        return Counter(card[:-1] for card in hand)

    def right(game, deals):
        return sum((ranks(hands[at]) & ranks(game.hand(at))).total() for hands in deals for at in (1, 2, 3))

    rounds = [styled_round(seed, TRAINING_STYLES["keeper"]) for seed in range(8)]
    read_ = sum(right(game, guesses(game, events, 0)) for game, events in rounds)
    by_chance = sum(
        right(game, [[other.hand(seat) for seat in range(4)]])
        for game, _ in rounds
        for other in [reshuffled(game, 0, Random(seed)) for seed in range(40)]
    )
    assert read_ > 1.15 * by_chance


def test_simple_rivals_are_told_from_learned_ones():
    def simple(style):
        tables = [guesser(*styled_round(seed, style), 0) for seed in range(8)]
        return np.mean([chance for table in tables for chance in table.simple.values()])

    assert simple(TRAINING_STYLES["keeper"]) > 0.6 > simple(None)


def test_a_decision_scores_the_same_alone_as_among_others():
    positions = [
        Position(dealt(name)[0], Memory(Rules.of(name, 4))) for name in ("spanish", "daifugo", "scum")
    ]
    decisions = [Decision(each, each.game.to_move[0], each.game.legal_moves()) for each in positions]
    reader, policy, _ = networks.trained()

    def scores(some):
        return networks.run_policy(policy, Features(reader, some).choices).out

    assert scores(decisions) == pytest.approx(
        np.concatenate([scores([each]) for each in decisions]), abs=1e-3
    )


def test_weights_still_load_once_the_engine_has_another_option(monkeypatch):
    before, first = networks.trained().policy["inputs"], -len(OPTION_FLAGS)
    monkeypatch.setattr(networks, "OPTION_FLAGS", {"new=True": ("new", True)} | OPTION_FLAGS)
    after = networks.load(networks.WEIGHTS).policy["inputs"]
    assert np.array_equal(after, np.insert(before, len(before) + first, 0, axis=0))


def outcomes(game, *moves, goal):
    search = Search(game.view(0), Memory(game.rules), guesser(game, [], 0), goal, np.inf)
    return search.outcomes([read(game, move) for move in moves], 1)[:, 0]


def test_the_search_scores_a_move_by_the_place_that_it_leads_to():
    assert outcomes(ending("3C 2C | 4C | 4D"), "2C", "3C", goal=PLACE).tolist() == [1, 0]


def test_the_middle_place_is_worth_less_than_half_of_the_first():
    first, middle = outcomes(ending("3C 2C | 4C | 4D"), "2C", "3C", goal=WORTH)
    assert (first, -1 < middle < 0) == (1, True)


def test_in_the_last_round_the_search_plays_for_the_match():
    hands = "3C 2C | 4C | 4D"
    must_win = outcomes(ending(hands, results=[(1, 0, 2)], rounds=2), "2C", "3C", goal=MATCH)
    far_ahead = outcomes(ending(hands, results=[(0, 1, 2)] * 3, rounds=4), "2C", "3C", goal=MATCH)
    assert must_win[1] < -0.5 < must_win[0]
    assert min(far_ahead) >= 0.5


def test_the_search_may_overrule_the_policy_but_not_once_time_is_up(monkeypatch):
    monkeypatch.setattr(decision, "SOLVER_MOVES", 0)
    for seed in range(20):
        game, events = dealt("spanish", seed=seed)
        while game.to_move:
            seat = game.to_move[0]
            view, seen = game.view(seat), heard(events, seat)
            move = decision.Turn(view, seen).moves[0]
            if choose("hard", view, seen) != move:
                monkeypatch.setattr(decision, "MAX_SECONDS", -1)
                assert choose("hard", view, seen) == move
                return
            game.apply(seat, move, events)
    pytest.fail("The search never changed a move.")


def test_normal_differs_from_the_policy_only_by_playing_where_it_would_pass():
    changes = set()
    for seed in range(6):
        game, events = dealt(seed=seed)
        while game.to_move:
            seat = game.to_move[0]
            view, seen = game.view(seat), heard(events, seat)
            first, move = decision.Turn(view, seen).moves[0], choose("normal", view, seen)
            if len(view.you.legal_moves) > 1:
                changes.add((first.action, move.action, first == move))
            game.apply(seat, move, events)
    assert changes == {("play", "play", True), ("pass", "pass", True), ("pass", "play", False)}


def test_an_appraisal_of_a_certain_end_is_exact():
    game = ending("3C 2C | 4C | 4D")
    best, worst = appraise(game.view(0), [], deals=4)
    assert best == (read(game, "2C"), 1, 0, 0, 0)
    assert worst == (read(game, "3C"), 2, 0, 1, 0)


def test_an_appraisal_shows_a_blunder_beyond_its_error():
    game = ending("3C 4C 2C 2D | 5C 6C 7C | 8C 9C 10C | JC QC KC")
    worths = appraise(game.view(0), [], [read(game, "2C 2D")], likeliest=1, deals=32)
    assert worths[-1].move == read(game, "2C 2D")
    assert worths[-1].loss > 3 * worths[-1].loss_error
    assert worths[-1].loss == pytest.approx(worths[-1].place - worths[0].place)
    assert worths == appraise(game.view(0), [], [read(game, "2C 2D")], likeliest=1, deals=32)


def test_an_appraisal_keeps_the_suits_that_were_played_and_refuses_an_illegal_move():
    game = ending("3C 3D 2C | 4C | 5C")
    moves = [worth.move.cards for worth in appraise(game.view(0), [], [read(game, "3D")], deals=2)]
    assert sorted(moves) == [("2C",), ("3C", "3D"), ("3D",)]
    with pytest.raises(IllegalMove):
        appraise(game.view(0), [], [read(game, "4C")])


@pytest.mark.parametrize("seed", range(3))
def test_every_gift_can_be_appraised(seed):
    gifts = 0
    for game, events in passing_round(seed):
        seat = game.to_move[0]
        if game.phase != "play" and (gifts := gifts + 1) % 3 == 1:
            (worth,) = appraise(game.view(seat), heard(events, seat), likeliest=1, deals=2)
            assert game.allows(seat, worth.move)
            assert 1 <= worth.place <= game.rules.players
    assert gifts
