"""Puts the plain values that errors carry into the reader's words."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from president.core.i18n import N_, and_list, pgettext
from president.engine.card_words import rank_words, suit_name

# By how many cards of each rank there are.
_SETS = {
    # Translators: A play. {ranks} is a rank's plural, such as "7s" or "jacks". Larger sets are alike.
    2: N_("a pair of {ranks}", context="play"),
    3: N_("three {ranks}", context="play"),
    4: N_("four {ranks}", context="play"),
    5: N_("five {ranks}", context="play"),
    6: N_("six {ranks}", context="play"),
    7: N_("seven {ranks}", context="play"),
    8: N_("eight {ranks}", context="play"),
}
# Translators: A play of nine or more cards of one rank, such as "9 jacks".
_LARGE_SET = N_("{width} {ranks}", context="play")
_RUNS = {
    # Translators: A play. {first} and {last} are ranks with no article, such as "9" and "jack".
    1: N_("a run from {first} to {last}", context="play"),
    # Translators: A play such as 9 9 10 10 J J. {first} and {last} are then "9" and "jack".
    2: N_("a run of pairs from {first} to {last}", context="play"),
    3: N_("a run of triples from {first} to {last}", context="play"),
}
# Translators: A run with {width} cards, four or more, of each rank from {first} to {last}.
_WIDE_RUN = N_("a run of sets of {width} from {first} to {last}", context="play")
# By the way that the answers go on from the weakest, and whether they need certain suits.
_ANSWERS = {
    # Translators: What would answer the pile. {play} is such as "a 7" or "a pair of jacks".
    (1, False): N_("{play} or better", context="answer"),
    # Translators: What would answer the pile while the order is reversed. {play} is such as "a 7".
    (-1, False): N_("{play} or lower", context="answer"),
    # Translators: What would answer the pile, such as "a 3 in spades". {suits} is one suit or a list.
    (0, True): N_("{play} in {suits}", context="answer"),
    # Translators: Such as "a pair of 7s or better in clubs and hearts".
    (1, True): N_("{play} or better in {suits}", context="answer"),
    # Translators: Such as "a 7 or lower in clubs".
    (-1, True): N_("{play} or lower in {suits}", context="answer"),
}
# Translators: Two ways to answer the pile, such as "an ace or better, or a Joker".
_EITHER = N_("{first}, or {second}", context="answer")
# Translators: Neighbours in a list that has no "and", such as scores. Keep their order.
_COMMA = N_("{first}, {second}", context="list")


def comma() -> str:
    return _COMMA(first="", second="")


def capitalised(text: str, phrase: str) -> str:
    """The phrase gets a capital wherever the language has put it at the start of a sentence."""
    opening = re.compile(rf"(?:^|(?<=[.!?] ))(?={re.escape(phrase)}).")
    return opening.sub(lambda letter: letter[0].upper(), text)


def _play(play: Mapping[str, Any]) -> str:
    """From `Pile.describe`."""
    first, last = (rank_words(play["deck"], play["ranks"][at]) for at in (0, -1))
    width = play["width"]
    if len(play["ranks"]) > 1:
        return _RUNS.get(width, _WIDE_RUN)(width=width, first=first.bare, last=last.bare)
    return _SETS.get(width, _LARGE_SET)(width=width, ranks=first.several) if width > 1 else first.one


def _answer(play: Mapping[str, Any]) -> str:
    template = _ANSWERS.get((play["onward"], bool(play["suits"])))
    return template(play=_play(play), suits=_suits(play["suits"])) if template else _play(play)


def _answers(plays: Sequence[Mapping[str, Any]]) -> str:
    if len(plays) > 1:
        return _EITHER(first=_answers(plays[:-1]), second=_answer(plays[-1]))
    return _answer(plays[0]) if plays else ""


def _suits(names: Iterable[str]) -> str:
    return and_list(map(suit_name, names))


def _seat(seat: int) -> str:
    # Translators: A player by number, within a sentence: "It is not your turn: seat 2 must play."
    return pgettext("within a sentence", "seat {seat}", seat=seat)


# By the value's name in the sentence.
FORMATTERS: dict[str, Callable[[Any], str]] = {
    **dict.fromkeys(("cards", "hand", "ranks", "suit_codes"), " ".join),
    **dict.fromkeys(("choices", "fields"), lambda codes: comma().join(codes)),
    **dict.fromkeys(("pile", "play"), _play),
    "answers": _answers,
    "seats": lambda seats: and_list(map(_seat, seats)),
    "suits": _suits,
}
