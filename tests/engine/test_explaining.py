from random import Random

import pytest

from president.engine import RULESETS, Game, Rules
from president.engine.cards import rank_of
from president.engine.explaining import rules_in_play, unplayable
from president.engine.house_rules import TRICK_RULES
from president.engine.options import OPTIONS
from president.engine.rulebook import rulebook_by_key
from tests.support.games import table

EVERYTHING = {rule.name: True for rule in TRICK_RULES if rule.name in OPTIONS} | {
    "conseq": False,
    "equal_play": "skips",
    "top_rank": "bombs",
    "jokers": 2,
    "top_finish": "last_place",
    "bankruptcy": True,
    "target_score": 50,
    "carry_titles": True,
}
TABLES = [Rules.of(name, 4, {"rounds": 2}) for name in RULESETS]
TABLES.append(Rules.of("classic", 4, {"rounds": 2, **EVERYTHING}))


def after(deal, *plays, **options):
    """The view of whoever is to move after these plays."""
    game = table(deal, ",".join(plays), **options)
    return game.view(game.to_move[0])


def views(rules, matches):
    rng = Random(1)
    for _ in range(matches):
        game = Game(rules)
        while not game.is_over:
            if game.needs_deal:
                game.deal(game.shuffle(rng))
            yield (view := game.view(game.to_move[0]))
            gift = rules.read_move("give", view.you.hand[: view.you.must_give])
            game.apply(view.you.seat, gift if view.you.must_give else rng.choice(view.you.legal_moves))


def test_a_card_is_too_low_or_has_too_few_of_its_rank():
    why = unplayable(after("9C 9D 3C | 4C 4D 5C JC KC KD KH | 6C 6D", "9C 9D"))
    assert {card: refusal.code for card, refusal in why.items()} == {
        **dict.fromkeys(("4C", "4D"), "too_low"),
        **dict.fromkeys(("5C", "JC"), "wrong_shape"),
    }
    assert why["4D"].detail == "A pair of 9s needs a pair of 10s or better."


def test_a_card_of_the_wrong_suit_is_told_of_the_lock():
    why = unplayable(after("4C 3C | 5C 3D | 9C 9D", "4C", "5C", suit_lock=True))
    assert {card: refusal.code for card, refusal in why.items()} == {"9D": "suit_locked"}


@pytest.mark.parametrize("rules", TABLES, ids=range(len(TABLES)))
def test_exactly_the_cards_in_no_legal_move_have_a_reason(rules):
    kind = str if rules.suits_matter else rank_of
    for view in views(rules, 2):
        playable = {kind(card) for move in view.you.legal_moves for card in rules.deck.names(move.bits)}
        dimmed = {card for card in view.you.hand if kind(card) not in playable}
        assert unplayable(view).keys() == (dimmed if view.phase == "play" else set())


def test_a_house_rule_is_told_once_it_can_be_set_off_and_not_before():
    assert "eight_cut" not in rules_in_play(after("9C 3C | 8C KC | 4C 5C", "9C", eight_cut=True))
    assert "eight_cut" in rules_in_play(after("4D 3C | 8C KC | 4C 5C", "4D", eight_cut=True))
    assert "eight_cut" not in rules_in_play(after("4D 3C | 8C KC | 4C 5C", "4D"))


@pytest.mark.parametrize("rules", TABLES, ids=range(len(TABLES)))
def test_every_rule_of_a_table_comes_up(rules):
    told = {key for view in views(rules, 6) for key in rules_in_play(view)}
    options = rules.options.as_dict()
    absent = {name for name, value in options.items() if value in (False, "none", "never", "allowed")}
    plain_to_see = {"deck", "jokers"}
    assert rulebook_by_key(rules).keys() - told - absent - plain_to_see == set()
