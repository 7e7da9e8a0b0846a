"""Corners where house rules meet, with results worked out from the text of the rules."""

import pytest

from president.engine import Game, Record, replay


def after(hands, moves="", previous_places=None, **options):
    """Hands are split by `/`. A move is a seat and its cards, `>` before a gift, or nothing for a pass."""

    def read(move):
        seat, *cards = move.replace(">", "").split()
        action = "give" if ">" in move else "play" if cards else "pass"
        return {"seat": int(seat), "action": action} | ({"cards": cards} if cards else {})

    dealt = [hand.split() for hand in hands.split("/")]
    record = {
        "version": 1,
        "ruleset": "classic",
        "options": {"rounds": 1, **options},
        "players": len(dealt),
        "previous_places": previous_places,
        "rounds": [{"hands": dealt, "moves": [read(move) for move in moves.split(",") if move]}],
    }
    return replay(Record.from_dict(record))


def turn(game: Game):
    """The seat to move, and what it may do. A leader has no pass."""
    return (*game.to_move, {" ".join(move.cards) or "pass" for move in game.legal_moves()})


def plays(game: Game):
    return [move.cards for move in game.legal_moves()]


WILD = {"jokers": 2, "joker_role": "wild"}


def test_bombs_ignore_a_lock():
    hands, moves = "3C 3D 9S/4C 4D 9H/2S KH KS JK", "0 3C 3D,1 4C 4D"
    game = after(hands, moves, suit_lock=True, top_rank="bombs", jokers=1, joker_bombs=True)
    assert turn(game) == (2, {"2S", "JK", "pass"})
    game = after("3C 9S/4C 9H/2S KH", "0 3C,1 4C", suit_lock=True, top_rank="bombs")
    assert turn(game) == (2, {"2S", "pass"})


@pytest.mark.parametrize(("top_rank", "answers"), [("bombs", {"2S"}), ("clears", set())])
def test_only_a_bomb_ignores_conseq(top_rank, answers):
    game = after("3C 2S KH/4C 9H/5C 9S", "0 3C,1 4C,2 5C", conseq=True, top_rank=top_rank)
    assert turn(game) == (0, answers | {"pass"})


def test_a_joker_is_not_bombed_and_as_a_single_does_not_clear():
    options = {"jokers": 2, "top_rank": "bombs", "joker_bombs": True}
    assert turn(after("4C 9S/JK 9H/2S 5D", "0 4C,1 JK", **options)) == (2, {"pass"})
    assert turn(after("JK JK 9S/2S 9H/5D", "0 JK JK", **options)) == (1, {"pass"})


def test_a_joker_that_bombs_leaves_the_three_of_spades_no_turn():
    game = after("4C 4D 9S/JK 9H/3S 5D", "0 4C 4D,1 JK", jokers=1, joker_bombs=True, spade_three=True)
    assert turn(game) == (1, {"9H"})


def test_under_a_jack_the_three_is_the_bomb():
    game = after("JC JD 9S/3C 2S/5D", "0 JC JD", jack_back=True, top_rank="bombs")
    assert turn(game) == (1, {"3C", "pass"})


def test_four_jacks_cancel_their_revolution_until_the_trick_ends():
    hands, options = "JC JD JH JS 9S 9C/QC QD QH QS 4C/5D", {"jack_back": True, "revolution": True}
    assert turn(after(hands, "0 JC JD JH JS", **options)) == (1, {"QC QD QH QS", "pass"})
    assert turn(after(hands, "0 JC JD JH JS,1,2,0 9S", **options)) == (1, {"4C", "pass"})


def test_the_strongest_rank_is_that_before_a_revolution():
    options = {"revolution": True, "top_rank": "clears"}
    assert turn(after("2C 2D 2H 2S 9S/4C/5D", "0 2C 2D 2H 2S", **options)) == (0, {"9S"})
    assert turn(after("3C 3D 3H 3S 9S/4C/5D", "0 3C 3D 3H 3S", **options)) == (1, {"pass"})


def test_going_out_on_a_three_under_a_jack_takes_last_place():
    game = after("JC 9S/3C/5D", "0 JC,1 3C,2,0,2 5D", jack_back=True, top_finish="last_place")
    assert list(game.results[0]) == [2, 0, 1]


def test_skips_add_up_and_spare_the_turn_on_top():
    options = {"five_skip": True, "equal_play": "skips", "play_on_top": True}
    assert turn(after("5C 9S/4C/5D KD/6C", "0 5C,2 5D", **options)) == (1, {"pass"})
    assert turn(after("5C 9S/4C/5D KD", "0 5C,2 5D", **options)) == (2, {"KD", "pass"})


def test_a_seven_passes_the_way_that_its_own_nine_turned():
    game = after(
        "7C 8C 9C 3D 4D/KC/KD", "0 7C 8C 9C,0 > 3D", runs="any_suit", nine_reverse=True, seven_pass=True
    )
    assert (list(game.hand(2)), turn(game)) == (["3D", "KD"], (2, {"pass"}))


def test_a_seven_passes_to_a_seat_that_is_locked_out():
    game = after("3C 7C 9D KS/4C/5D KD", "0 3C,1,2 5D,0 7C,0 > 9D", seven_pass=True, pass_locks_out=True)
    assert (list(game.hand(1)), turn(game)) == (["4C", "9D"], (2, {"KD", "pass"}))


def test_a_gift_that_empties_the_hand_leaves_nothing_to_discard():
    options = {"runs": "any_suit", "seven_pass": True, "ten_discard": True, "eight_cut": True}
    assert turn(after("7C 8C 9C 10C 2D/KC/KD", "0 7C 8C 9C 10C,0 > 2D", **options)) == (1, {"KC", "2D"})


def test_a_president_who_is_given_the_winner_s_last_card_is_bankrupt():
    options = {"seven_pass": True, "bankruptcy": True, "swap": "none", "top_finish": "last_place"}
    game = after("3C/4C/7C 7D 2S", "2 7C 7D,2 > 2S", [0, 1, 2], **options)
    assert list(game.results[0]) == [2, 1, 0]


def test_a_foul_finish_bankrupts_nobody_and_keeps_the_last_place():
    options = {"bankruptcy": True, "swap": "none", "top_finish": "last_place"}
    game = after("3C 9C/4C/5C 6C/2S", "3 2S,0,1,2,0 3C,1 4C", [0, 1, 2, 3], **options)
    assert list(game.results[0]) == [1, 2, 0, 3]


def test_two_wild_jokers_take_different_suits_that_the_set_lacks():
    listed = plays(after("5C JK JK/4C/4D", suit_lock=True, **WILD))
    assert [sum(len(cards) == size for cards in listed) for size in (1, 2, 3)] == [2, 4, 3]


@pytest.mark.parametrize(("top_rank", "forced"), [("bombs", False), ("clears", True)])
def test_one_card_against_a_pair_is_a_forced_pass_only_without_bombs(top_rank, forced):
    assert after("4C 4D 9S/3C/2D", "0 4C 4D", top_rank=top_rank).plainly_cannot_answer() == forced


@pytest.mark.parametrize(("rank", "forced"), [("10", True), ("7", False)])
def test_discards_count_as_played_and_passed_cards_do_not(rank, forced):
    hands = f"{rank}C {rank}D {rank}H {rank}S 2C 2D 2H 2S AC 3C/3D/3H"
    moves = f"0 {rank}C {rank}D {rank}H {rank}S,0 > 2C 2D 2H 2S,1,2,0 AC"
    assert after(hands, moves, ten_discard=True, seven_pass=True).plainly_cannot_answer() == forced


def test_a_scum_with_a_short_hand_gets_as_many_back():
    hands = "3C 4C 5C/6C/KD 2S"
    for game in (
        after(hands, "0 > 3C 4C", [0, 1, 2], swap_cards=3),
        after(hands, "", [0, 1, 2], swap_cards=3, swap="worst"),
    ):
        assert turn(game) == (2, {"3C", "4C"})
