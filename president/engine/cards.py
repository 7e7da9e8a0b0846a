"""Cards, and any number of them packed into one integer.

A packed hand has a *lane* of 16 bits for each rank, weakest first and the Joker last. A lane has four bits
for each suit, which count the copies held. Hands can then be added and subtracted as numbers, and one
operation can test every rank at once.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple
from unicodedata import normalize

from president.engine.card_words import JOKER as JOKER
from president.engine.card_words import SUITS, card_name, rank_name
from president.engine.errors import BadCard, quoted

LANE = 16
FULL_LANE = 0xFFFF
MOST_COPIES = 7  # More than any table has of one card, and small enough to leave the fourth bit spare.
EACH_RANK = sum(1 << LANE * rank for rank in range(14))
EACH_CARD = EACH_RANK * 0x1111
SPARE_BITS = EACH_CARD * 8

_RANKS = {
    ("french", "two_high"): "3 4 5 6 7 8 9 10 J Q K A 2",
    ("french", "ace_high"): "2 3 4 5 6 7 8 9 10 J Q K A",
    ("french", "ace_three_high"): "2 4 5 6 7 8 9 10 J Q K 3 A",
    ("spanish", "two_high"): "3 4 5 6 7 10 11 12 1 2",
    ("spanish", "ace_high"): "2 3 4 5 6 7 10 11 12 1",
    ("spanish", "ace_three_high"): "2 4 5 6 7 10 11 12 3 1",
}
_SYMBOLS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
_FROM_SYMBOLS = str.maketrans("♣♦♥♠", "CDHS", "\ufe0f")  # Phones put U+FE0F after a suit's symbol.


class Card(NamedTuple):
    """Sorts low to high. A declared Joker has the rank and suit that it stands for, and the Joker's bit."""

    rank: int
    declared: bool
    suit: int
    name: str
    bit: int


class Deck:
    """The names of the cards, in one order of strength."""

    def __init__(self, kind: str, order: str) -> None:
        self.kind = kind
        self.ranks = tuple(_RANKS[kind, order].split())
        self.suits = tuple(SUITS[kind])
        self.joker = Card(len(self.ranks), False, 0, JOKER, 1 << LANE * len(self.ranks))
        plain = [
            Card(rank, False, suit, rank_code + suit_code, 1 << LANE * rank + 4 * suit)
            for rank, rank_code in enumerate(self.ranks)
            for suit, suit_code in enumerate(self.suits)
        ]
        declared = [Card(c.rank, True, c.suit, f"{JOKER}={c.name}", self.joker.bit) for c in plain]
        self.cards = {card.name: card for card in (*plain, self.joker, *declared)}
        self.declared_jokers = [declared[start : start + 4] for start in range(0, len(declared), 4)]
        self.in_order = (*plain, self.joker)
        self._bits = {card.name: card.bit for card in self.in_order}

    def read(self, text: object) -> Card:
        """A card as people type it: in any case or width, with spaces, T for 10, or a suit's symbol."""
        if isinstance(text, str):
            card = self.cards.get(text) or self.cards.get(self._tidy(text))
            if card:
                return card
        ranks, suits = _RANKS[self.kind, "ace_high"].split(), list(self.suits)
        key = f"invalid.card.{self.kind}"
        raise BadCard(key, field="cards", value=quoted(text), ranks=ranks, suit_codes=suits)

    def _tidy(self, text: str) -> str:
        text = "".join(normalize("NFKC", text).split()).upper().replace("T", "10")
        return text.translate(_FROM_SYMBOLS) if self.kind == "french" else text

    def strongest(self, reversed_: bool) -> int:
        """The strongest rank, which is never the Joker."""
        return 0 if reversed_ else self.joker.rank - 1

    def suits_of(self, bits: int) -> tuple[str, ...]:
        return tuple(suit for at, suit in enumerate(self.suits) if bits >> at & 1)

    def suit_names_of(self, bits: int) -> list[str]:
        """In English, as an error's values have them."""
        return [str(SUITS[self.kind][suit]) for suit in self.suits_of(bits)]

    def pack(self, names: Iterable[str]) -> int:
        return sum(map(self._bits.__getitem__, names))

    def unpack(self, hand: int) -> list[Card]:
        return [self.cards[name] for name in self.names(hand)]

    def names(self, hand: int) -> tuple[str, ...]:
        names: tuple[str, ...] = ()
        rank = 0
        while hand > 0:  # A negative number would never shift down to 0.
            if lane := hand & FULL_LANE:
                names += _lane_names(self, rank, lane)
            hand >>= LANE
            rank += 1
        return names

    def whole(self, decks: int, jokers: int) -> int:
        """All the cards of a table that has `decks` decks with `jokers` Jokers in each."""
        return decks * (EACH_CARD % self.joker.bit + jokers * self.joker.bit)


@cache
def deck_of(kind: str, order: str) -> Deck:
    return Deck(kind, order)


def printed_cards(kind: str) -> list[str]:
    """A deck's cards without Jokers, from the 2 to the ace."""
    return [card.name for card in deck_of(kind, "ace_high").in_order[:-1]]


def describe_decks() -> list[dict[str, Any]]:
    """What it takes to draw each deck's cards. A card's name is its rank's code and then its suit's."""
    return [
        {
            "name": kind,
            "ranks": [
                {"code": rank, "name": rank_name(kind, rank)} for rank in deck_of(kind, "ace_high").ranks
            ],
            "suits": [
                {"code": code, "name": name(), "symbol": _SYMBOLS.get(name)} for code, name in suits.items()
            ],
            "cards": printed_cards(kind),
            "joker": JOKER,
            "card_names": {card: card_name(kind, card) for card in deck_of(kind, "ace_high").cards},
            "orders": {order: ranks.split() for (each, order), ranks in _RANKS.items() if each == kind},
        }
        for kind, suits in SUITS.items()
    ]


@cache
def _lane_names(deck: Deck, rank: int, lane: int) -> tuple[str, ...]:
    cards = deck.in_order[4 * rank : 4 * rank + 4]
    return tuple(card.name for card in cards for _ in range(lane >> 4 * card.suit & MOST_COPIES))


def rank_of(card: str) -> str:
    """Of a card in a hand."""
    return card if card == JOKER else card[:-1]


def holds(hand: int, cards: int) -> bool:
    """Whether the hand has all the cards. Subtracting a missing card borrows, which sets a spare bit."""
    return not (hand - cards) & SPARE_BITS


def size(hand: int) -> int:
    ones, twos, fours = hand & EACH_CARD, hand >> 1 & EACH_CARD, hand >> 2 & EACH_CARD
    return ones.bit_count() + 2 * twos.bit_count() + 4 * fours.bit_count()
