"""Each house rule on its own, and where two of them meet."""

import pytest

from tests.support.games import legal, play, refusal, table

WILD = {"jokers": 1, "joker_role": "wild"}


@pytest.mark.parametrize(
    ("deck", "order", "ranks"),
    [
        ("french", "two_high", "3 4 5 6 7 8 9 10 J Q K A 2"),
        ("french", "ace_high", "2 3 4 5 6 7 8 9 10 J Q K A"),
        ("french", "ace_three_high", "2 4 5 6 7 8 9 10 J Q K 3 A"),
        ("spanish", "two_high", "3 4 5 6 7 10 11 12 1 2"),
        ("spanish", "ace_high", "2 3 4 5 6 7 10 11 12 1"),
        ("spanish", "ace_three_high", "2 4 5 6 7 10 11 12 3 1"),
    ],
)
def test_each_order_ranks_its_deck(deck, order, ranks):
    cards = [f"{rank}C" for rank in ranks.split()]
    game = table(f"{cards[-3]} 4C | {cards[-2]} {cards[-1]} 5C | 6C", cards[-3], deck=deck, order=order)
    assert game.rules.ranks == tuple(ranks.split())
    assert legal(game) == {*cards[-2:], "pass"}


def test_two_decks_make_a_pair_of_one_card():
    assert legal(table("3C 3C | 4C | 5C", decks=2)) == {"3C", "3C 3C"}


def test_top_jokers_are_only_the_highest_rank():
    game = table("2C 2D 3C | 5C JK JK | 6C", "2C 2D", jokers=2)
    assert legal(game) == {"JK JK", "pass"}
    assert refusal(game, "5C JK").code == refusal(game, "5C JK=5D").code == "not_a_play"


def test_a_wild_joker_is_declared_among_other_cards_and_never_alone():
    game = table("5C JK | 4C | 6C", **WILD)
    assert legal(game) == {"5C", "JK", "5C JK=5S"}
    assert {refusal(game, cards).code for cards in ("5C JK", "JK=5D", "5C JK=6D")} == {"not_a_play"}
    assert play(game, "5C JK=5C")[0]["cards"] == ["5C", "JK=5C"]


def test_a_wild_joker_takes_a_suit_that_the_set_lacks_where_suits_matter():
    game = table("5C 5D 5H 5S JK 9C | 4C | 6C", suit_lock=True, **WILD)
    assert refusal(game, "5C JK=5C").code == "not_a_play"
    assert len([cards for cards in legal(game) if len(cards.split()) == 5]) == 1
    assert play(game, "5C 5D 5H 5S JK=5D")[0]["type"] == "played"


def test_a_wild_joker_may_stand_for_a_card_that_is_held():
    assert "4H JK=5H 6H" in legal(table("4H 5H 6H JK | 4C | 6C", runs="same_suit", **WILD))


def test_a_wild_joker_fills_a_wide_run():
    game = table("4C 4D 5C 6C 6D JK | 9C | 10C", runs="any_suit", wide_runs=True, **WILD)
    assert "4C 4D 5C JK=5S 6C 6D" in legal(game)


@pytest.mark.parametrize(("equal_play", "next_seat"), [("allowed", 2), ("skips", 0)])
def test_an_equal_play_answers_and_may_skip(equal_play, next_seat):
    assert table("7C 3C | 7D 3D | 9C", "7C, 7D", equal_play=equal_play).to_move == (next_seat,)


def test_an_equal_run_answers_even_where_runs_may_not_overlap():
    hands = "3C 4C 5C KC | 3D 4D 5D 6D 7D 8D | 9C"
    game = table(hands, "3C 4C 5C", runs="any_suit", runs_overlap=False, equal_play="allowed")
    assert legal(game) == {"3D 4D 5D", "6D 7D 8D", "pass"}


@pytest.mark.parametrize(("locks", "next_seat"), [(False, 1), (True, 2)])
def test_a_pass_may_lock_a_seat_out(locks, next_seat):
    assert table("3C 6C 9C | KC | 4C AC", "3C, pass, 4C, 6C", pass_locks_out=locks).to_move == (next_seat,)


def test_a_same_suit_run_takes_one_suit():
    game = table("3C 4C 5D 5C | 9C | 10C", runs="same_suit")
    assert "3C 4C 5C" in legal(game)
    assert refusal(game, "3C 4C 5D").code == "not_a_play"


@pytest.mark.parametrize("cards", ["3C 4C", "AC 2C 3C", "3C 4C 6C", "3C 3D 4C 5C", "3C 3D 4C 4D 5C 5D"])
def test_short_wrapping_broken_and_wide_runs_are_no_plays(cards):
    game = table("3C 3D 4C 4D 5C 5D 6C AC 2C | 9C | 10C", runs="any_suit")
    assert refusal(game, cards).code == "not_a_play"


def test_seven_and_ten_are_neighbours_in_the_spanish_deck():
    assert "6B 7E 10O" in legal(table("6B 7E 10O | 3B | 4B", deck="spanish", runs="any_suit"))


def test_conseq_refuses_an_equal_play_and_ends_at_the_joker():
    game = table("KC 3C 2D JK | AC 3D | 2C 3H", "KC, AC, 2C", conseq=True, equal_play="allowed", jokers=1)
    assert legal(game) == {"JK", "pass"}
    assert refusal(game, "2D").code == "conseq"


def test_an_equal_play_starts_the_conseq_count_again():
    game = table("3C 5C KC | 4C 6C KD | 4D 7C KH", "3C, 4C, 4D, 5C", conseq=True, equal_play="allowed")
    assert legal(game) == {"6C", "KD", "pass"}
    assert play(game, "6C")[-1] == {"type": "conseq", "seat": 1}
    assert legal(game) == {"7C", "pass"}


def test_conseq_rises_in_the_reversed_order():
    hands = "KC KD KH KS 9C 6C 3C | 8C 3D | 7C 3H"
    game = table(hands, "KC KD KH KS, pass, pass, 9C, 8C, 7C", conseq=True, revolution=True)
    assert legal(game) == {"6C", "pass"}


def test_no_skip_takes_away_the_turn_on_top():
    hands = "7C 3C | 7D 7H 3D | 9C"
    game = table(hands, "7C, 7D, pass, 7H", play_on_top=True, equal_play="skips")
    assert game.to_move == (1,)
    assert [game.view(seat).on_top for seat in range(3)] == [False, True, False]


def test_a_revolution_reverses_the_order_at_once_and_another_restores_it():
    game = table("9C 9D 9H 9S 3C | 5C 5D 5H 5S KC KD KH KS | 6C", revolution=True, jokers=1)
    assert play(game, "9C 9D 9H 9S")[-1] == {"type": "revolution", "seat": 0, "reversed": True}
    assert legal(game) == {"5C 5D 5H 5S", "pass"}
    assert game.view(0).ranks[-3:] == ("4", "3", "JK")
    assert play(game, "5C 5D 5H 5S")[-1]["reversed"] is False


@pytest.mark.parametrize(("run", "reversed_"), [("3C 4C 5C 6C", False), ("3C 4C 5C 6C 7C", True)])
def test_a_run_needs_five_ranks_for_a_revolution(run, reversed_):
    game = table("3C 4C 5C 6C 7C KC | 9C | 10C", run, revolution=True, runs="any_suit")
    assert game.view(0).revolution is reversed_


def test_a_reversed_run_must_lie_wholly_below_the_last():
    hands = "KC KD KH KS 7C 8C 9C 2C | 4D 5D 6D 7D | 10C"
    moves = "KC KD KH KS, pass, pass, 7C 8C 9C"
    game = table(hands, moves, revolution=True, runs="same_suit", runs_overlap=False)
    assert legal(game) == {"4D 5D 6D", "pass"}


def test_a_joker_standing_for_an_eight_cuts():
    game = table("6H 7H JK 3C | 9C | 10C", eight_cut=True, runs="same_suit", **WILD)
    assert play(game, "6H 7H JK=8H")[-1] == {"type": "trick_won", "seat": 0, "why": "eight_cut", "leader": 0}


def test_a_suit_lock_needs_exactly_the_same_suits():
    hands = "4C 4H 9C 9D 9H 3C | 5C 5D 10C 10D 10H | 6C 6D 3D"
    game = table(hands, "4C 4H, 5C 5D", suit_lock=True)
    assert game.view(0).suit_lock is None
    assert play(game, "6C 6D")[-1] == {"type": "suit_lock", "seat": 2, "suits": ["C", "D"]}
    assert legal(game) == {"9C 9D", "pass"}
    assert refusal(game, "9C 9H").code == "suit_locked"


@pytest.mark.parametrize("role", ["top", "wild"])
def test_the_three_of_spades_beats_a_lone_joker_through_lock_and_conseq(role):
    rules = {"spade_three": True, "suit_lock": True, "conseq": True, "jokers": 1, "joker_role": role}
    game = table("AD 3S 3H | 2D 4C | JK 5C", "AD, 2D, JK", **rules)
    assert legal(game) == {"3S", "pass"}
    assert play(game, "3S")[-1]["why"] == "spade_three"


def test_the_three_of_spades_has_no_power_over_other_cards():
    assert legal(table("2C 4C | 3S 5C | 6C", "2C", spade_three=True, jokers=1)) == {"pass"}


def test_each_top_finish_takes_the_worst_place_still_open():
    game = table("2C | JK | 4C | 5C 6C", "2C, JK, pass, pass, 4C", top_finish="last_place", jokers=1)
    assert game.results == ((2, 3, 1, 0),)


@pytest.mark.parametrize(("rank", "place"), [("2", 3), ("3", 1)])
def test_a_top_finish_goes_by_the_order_before_the_play(rank, place):
    cards = " ".join(rank + suit for suit in "CDHS")
    game = table(f"{cards} | 4C | 5C", cards, top_finish="last_place", revolution=True)
    assert game.view(0).seats[0].place == place


def test_in_a_revolution_the_three_is_the_top_finish():
    hands = "9C 9D 9H 9S 3C | 4C | 5C"
    game = table(hands, "9C 9D 9H 9S, pass, pass, 3C", top_finish="last_place", revolution=True)
    assert game.view(0).seats[0].place == 3


@pytest.mark.parametrize("option", [{"runs": "same_suit"}, {"suit_lock": True}, {"spade_three": True}])
def test_top_jokers_make_a_pair_where_suits_matter(option):
    game = table("9H 9S 3C | JK JK 4C | 6C", "9H 9S", jokers=2, **option)
    assert legal(game) == {"JK JK", "pass"}
    assert legal(table("JK JK | 4C | 6C", jokers=2, **option)) == {"JK", "JK JK"}


def test_a_pair_of_jokers_is_not_exempt_from_a_suit_lock():
    game = table("9H 9S 3C | 10H 10S 4C | JK JK", "9H 9S, 10H 10S", jokers=2, suit_lock=True)
    assert refusal(game, "JK JK").code == "suit_locked"


def test_the_three_of_spades_does_not_answer_a_pair_of_jokers():
    assert legal(table("JK JK 4C | 3S 3C | 6C", "JK JK", jokers=2, spade_three=True)) == {"pass"}


@pytest.mark.parametrize(
    ("cards", "code"),
    [
        ("3H KD", "cards_not_held"),
        ("3H 9H", "not_a_play"),
        ("3H 3S", "wrong_shape"),
        ("3H", "too_low"),
        ("9H", "conseq"),
        ("7H", "suit_locked"),
    ],
)
def test_a_play_that_breaks_several_rules_is_refused_for_the_plainest(cards, code):
    game = table("4C 3H 3S 7H 9H | 5C KC | 6C AC", "4C, 5C, 6C", conseq=True, suit_lock=True)
    assert refusal(game, cards).code == code


def types(events):
    return [event["type"] for event in events]


@pytest.mark.parametrize(("options", "bomb"), [({"top_rank": "bombs"}, "2S"), ({"joker_bombs": True}, "JK")])
@pytest.mark.parametrize("option", ["suit_lock", "conseq"])
def test_a_bomb_ignores_the_lock_and_conseq_and_ends_the_trick(options, bomb, option):
    hands = f"3C 3D {bomb} 9C | 4C 4D 9D | 5C 5D 9H"
    game = table(hands, "3C 3D, 4C 4D, 5C 5D", jokers=1, **options, **{option: True})
    assert legal(game) == {bomb, "pass"}
    assert play(game, bomb)[-1] == {"type": "trick_won", "seat": 0, "why": next(iter(options)), "leader": 0}


def test_a_refusal_names_the_bombs_that_would_answer():
    game = table("9C 9D 3C | 4C 2S | 5C", "9C 9D", top_rank="bombs", joker_bombs=True, jokers=1)
    assert refusal(game, "4C").detail == (
        "A pair of 9s needs a pair of 10s or better, or a 2, or a Joker, and this is a 4."
    )


def test_a_joker_on_a_single_is_no_bomb_and_none_answers_jokers_alone():
    options = {"joker_bombs": True, "jokers": 2, "decks": 2}
    assert table("9C 3C | JK 4C | 5C", "9C, JK", **options).to_move == (2,)
    assert legal(table("JK JK 3C | JK 4C | 5C", "JK JK", **options)) == {"pass"}


@pytest.mark.parametrize(
    ("moves", "options", "forced"),
    [
        ("9C 9D", {}, True),
        ("9C 9D", {"top_rank": "bombs"}, False),
        ("9C 9D", {"joker_bombs": True, "jokers": 1}, False),
        ("9C 9D", {"joker_bombs": True}, True),
        ("10C, give JK, 2C", {"ten_discard": True, "jokers": 1}, True),
        ("7C, give JK, 2C", {"seven_pass": True, "jokers": 1}, False),
    ],
)
def test_a_forced_pass_counts_bombs_and_discards_but_not_passed_cards(moves, options, forced):
    joker = "JK" if "JK" in moves else ""
    game = table(f"9C 9D 7C 10C 3C {joker} | 2C | 4C", moves, **options)
    assert game.plainly_cannot_answer() == forced


def test_only_two_seats_see_a_passed_card_and_all_see_a_discard():
    game = table("7C 8C 9C 10C 3C 4C 5C | 6C | KC", runs="any_suit", seven_pass=True, ten_discard=True)
    play(game, "7C 8C 9C 10C")
    assert (game.phase, game.view(2).debts) == ("give", ((0, 1, 1, "seven_pass"),))
    assert (refusal(game, "3C").code, refusal(game, "give 3C 4C").code) == ("wrong_phase", "wrong_count")
    assert not game.view(0).on_top
    events = []
    for card in ("3C", "4C"):
        game.apply(0, game.rules.read_move("give", [card]), events)
    assert [[event.seen_by(seat)["cards"] for seat in range(3)] for event in events] == [
        [["3C"], ["3C"], None],
        [["4C"]] * 3,
    ]
    assert "3C" not in str(game.view(2).as_dict())


def test_nobody_answers_a_play_on_top_after_its_gift():
    game = table("3C 7C 4C 5C | 9C | KC", "3C, pass, pass, 7C, give 4C", seven_pass=True, play_on_top=True)
    assert game.view(0).waiting == (0,)


def test_giving_away_the_last_card_bankrupts_the_president_who_gets_it():
    options = {"seven_pass": True, "bankruptcy": True, "swap": "none"}
    game = table("3C | 5C | 6C | 7C 7D 4C", "7C 7D", places=[0, 1, 2, 3], **options)
    events = play(game, "give 4C")
    assert types(events) == ["gave", "went_out", "bankruptcy"]
    assert events[-1] == {"type": "bankruptcy", "seat": 0, "place": 4, "count": 2}
    view = game.view(1)
    assert (view.seats[0].cards_left, view.seats[0].out_by, view.waiting) == (0, "bankruptcy", (1, 2))
    assert {"3C", "4C"} <= set(view.unseen)


def test_five_of_a_kind_is_listed_once_for_each_choice_of_real_cards():
    game = table("6C 6D 6H 6S JK JK | 4C | 5C", ruleset="daifugo", jokers=2)
    sizes = [len(move.cards) for move in game.legal_moves()]
    assert (sizes.count(5), sizes.count(6)) == (5, 1)
    assert refusal(game, "6C JK=6D JK=6D").code == "not_a_play"


@pytest.mark.parametrize(("target", "is_over"), [(2, True), (3, False)])
def test_an_endless_match_ends_once_a_total_reaches_the_target(target, is_over):
    game = table("3C | 4C | 5C 6C", "3C", rounds=None, target_score=target)
    assert ("match_ended" in types(play(game, "4C")), game.is_over) == (is_over, is_over)
