"""For the engine and the bots: positions in card notation, and random games."""

from itertools import combinations, combinations_with_replacement
from random import Random

import pytest

from president.engine import RULESETS, Game, IllegalMove, OptionsError, RoundRecord, Rules, describe_options


def table(hands, moves="", *, ruleset="classic", first_seat=0, places=None, **options):
    """Hands are split by `|` and moves by commas: `table("3C 4C | 5C | 6C", "3C, pass")`."""
    dealt = [hand.split() for hand in hands.split("|")]
    game = Game(Rules.of(ruleset, len(dealt), options), first_seat, places)
    game.deal(dealt)
    play(game, moves)
    return game


def read(game, text):
    words = text.split()
    action = words.pop(0) if words and words[0] in ("pass", "give") else "play"
    return game.rules.read_move(action, words)


def play(game, moves):
    """Each move is made by the first seat that is due. Returns the events in full."""
    events = []
    for text in filter(None, moves.split(",")):
        game.apply(game.to_move[0], read(game, text), events)
    return [event.in_full() for event in events]


def legal(game):
    return {" ".join(move.cards) or move.action for move in game.legal_moves()}


def refusal(game, text, seat=None):
    before, events = game.snapshot(), []
    with pytest.raises(IllegalMove) as caught:
        game.apply(game.to_move[0] if seat is None else seat, read(game, text), events)
    assert (game.snapshot(), events) == (before, [])
    return caught.value


def random_rules(rng: Random):
    """A ruleset with its options changed one by one, keeping each change that does not clash."""
    ruleset = rng.choice(list(RULESETS.values()))
    rules = Rules.of(ruleset.name, rng.randint(ruleset.min_players, ruleset.max_players))
    for option in rng.choices(describe_options(), k=rng.choice([3, 15, 60])):
        if option["type"] == "integer":
            value = rng.randint(*option["range"])
        else:
            value = rng.choice(
                option.get("choices") or (rules.cards if option["type"] == "card" else [True, False])
            )
        try:
            rules = Rules.of(rules.ruleset, rules.players, rules.options.as_dict() | {option["name"]: value})
        except OptionsError:
            continue
    return Rules.of(rules.ruleset, rules.players, rules.options.as_dict() | {"rounds": 2})


def random_move(game, rng):
    seat = rng.choice(game.to_move)
    if game.phase != "play":
        return seat, game.rules.read_move("give", rng.sample(game.hand(seat), game.view(seat).you.must_give))
    return seat, rng.choice(game.legal_moves())


def play_at_random(game, rng, events=None):
    """Play the match to its end. Returns its rounds, for a record."""
    rounds = []
    while game.needs_deal:
        hands, moves = game.shuffle(rng), []
        game.deal(hands, events)
        while game.to_move:
            moves.append(random_move(game, rng))
            game.apply(*moves[-1], events)
        rounds.append(RoundRecord(hands, moves))
    return rounds


def positions(seed, deal=Game.shuffle):
    """A random match at a random table, stopping before each move."""
    rng = Random(seed)
    rules = random_rules(rng)
    game = Game(rules, rng.randrange(rules.players))
    while game.needs_deal:
        game.deal(deal(game, rng))
        while game.to_move:
            yield game
            game.apply(*random_move(game, rng))


def hands_of(game):
    return [game.hand(seat) for seat in range(game.rules.players)]


def reshuffled(game, seat, rng):
    """The same game with the cards that `seat` cannot see dealt again."""
    snapshot = game.snapshot()
    hands = [hand.split() for hand in snapshot["hands"]]
    hidden = [card for other, hand in enumerate(hands) if other != seat for card in hand]
    rng.shuffle(hidden)
    hands = [hand if other == seat else [hidden.pop() for _ in hand] for other, hand in enumerate(hands)]
    return Game.restore(game.rules, snapshot | {"hands": [" ".join(hand) for hand in hands]})


def heard(events, seat):
    return [event.seen_by(seat) for event in events]


def random_round(seed):
    """The round after a swap at a random table, stopping before each move."""
    rng = Random(seed)
    rules = random_rules(rng)
    game, events = Game(rules, 0, rng.sample(range(rules.players), rules.players)), []
    game.deal(game.shuffle(rng), events)
    while game.to_move:
        yield game, events
        game.apply(*random_move(game, rng), events)


def ending(hands, moves="", *, ruleset="classic", results=(), **options):
    """As `table`, but every other card has been played, so the unseen cards are just these."""
    dealt = [hand.split() for hand in hands.split("|")]
    rules = Rules.of(ruleset, len(dealt), options)
    out = [seat for seat, hand in enumerate(dealt) if not hand]
    snapshot = Game(rules, results=results).snapshot() | {
        "hands": [" ".join(hand) for hand in dealt],
        "undealt": "",
        "places": out + [None] * (len(dealt) - len(out)),
        "waiting": [0],
    }
    game = Game.restore(rules, snapshot)
    play(game, moves)
    return game


def close_hands(game, rng):
    """Small hands from a few neighbouring ranks and the Jokers, where sets, runs and answers abound."""
    cards, players = game.rules.cards, game.rules.players
    count = min(6 * players, len(cards))
    start = rng.randint(0, len(cards) - count)
    pool = [card for card in cards[start : start + count] if card != "JK"] + ["JK"] * cards.count("JK")
    rng.shuffle(pool)
    return [pool[seat::players][:6] for seat in range(players)]


def every_attempt(game, hand):
    rules = game.rules
    yield rules.read_move("pass")
    for cards in {cards for count in range(1, len(hand) + 1) for cards in combinations(hand, count)}:
        yield rules.read_move("play", cards)
        for jokers in range(1, min(cards.count("JK"), 2 if rules.options.joker_role == "wild" else 1) + 1):
            for names in combinations_with_replacement(_stand_ins(rules, cards, jokers), jokers):
                yield rules.read_move("play", [*cards[:-jokers], *[f"JK={name}" for name in names]])


def _stand_ins(rules, cards, jokers):
    """Any card for one Joker. For two, only ranks within their reach of the others, which keeps it quick."""
    ranks = [rules.deck.cards[card].rank for card in cards if card != "JK"] or [0]
    near = range(min(ranks) - 2, max(ranks) + 3)
    if jokers > 1 and len(near) - 4 > len(cards):
        return []
    return [card.name for card in rules.deck.in_order[:-1] if jokers == 1 or card.rank in near]
