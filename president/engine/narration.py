"""Events in words: the one narration, for the command, the admin and every client."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from string import Formatter
from typing import Any, NamedTuple

from president.core.i18n import N_, Deferred, and_list, between_sentences
from president.engine.wording import comma

Fields = Mapping[str, Any]
Names = Sequence[str]
Part = dict[str, Any]
"""A piece of a sentence: its `text`, with the `seat`, `card` or `suit` that it names, if any."""

# A key that ends in `.you` is for the player in `seat`, and one in `.to_you` for the player in `to`.
SENTENCES = {
    # Translators: {round} is a number.
    "dealt": N_("Round {round} is dealt."),
    # Translators: Throughout the narration, {seat} and {to} are players' names, whose gender is not known,
    # and {cards} is one or more cards, such as "7C 7D", which the table draws.
    "hand": N_("{seat} gets {cards}."),
    "hand.you": N_("You get {cards}."),
    # Translators: {seat} and {to} are players' names, and {cards} is one or more cards.
    "gave": N_("{seat} gives {cards} to {to}."),
    "gave.you": N_("You give {cards} to {to}."),
    "gave.to_you": N_("{seat} gives you {cards}."),
    # Translators: {seat} and {to} are players' names. The reader does not see the cards.
    "gave.hidden": N_("{seat} gives a card to {to}.", "{seat} gives {count} cards to {to}."),
    "gave.seven_pass": N_("For playing a 7, {seat} gives {cards} to {to}."),
    "gave.seven_pass.you": N_("For playing a 7, you give {cards} to {to}."),
    "gave.seven_pass.to_you": N_("For playing a 7, {seat} gives you {cards}."),
    "gave.seven_pass.hidden": N_(
        "For playing a 7, {seat} gives a card to {to}.", "For playing 7s, {seat} gives {count} cards to {to}."
    ),
    # Translators: The reader's best {cards} go to the player {to} before a round.
    "gave.forced.you": N_("The swap takes {cards} from you for {to}."),
    "gave.timeout.you": N_("Your time runs out, so the clock gives {cards} to {to} for you."),
    "gave.bot.you": N_("The bot in your seat gives {cards} to {to}."),
    "discarded": N_("For playing a 10, {seat} discards {cards}."),
    "discarded.you": N_("For playing a 10, you discard {cards}."),
    "discarded.timeout": N_("{seat} runs out of time, so the clock discards {cards}."),
    "discarded.timeout.you": N_("Your time runs out, so the clock discards {cards} for you."),
    "discarded.bot.you": N_("The bot in your seat discards {cards}."),
    # Translators: {seat} is a player's name, and {cards} is one or more cards.
    "played": N_("{seat} plays {cards}."),
    "played.you": N_("You play {cards}."),
    "played.timeout": N_("{seat} runs out of time, so the clock plays {cards}."),
    "played.timeout.you": N_("Your time runs out, so the clock plays {cards} for you."),
    # Translators: {cards} is the reader's last card.
    "played.forced.you": N_("You have only {cards} left, so it is played for you."),
    # Translators: A standing order is a move that a player chose before their turn.
    "played.order.you": N_("Your standing order plays {cards}."),
    "played.plan.you": N_("Your plan plays {cards}."),
    "played.bot.you": N_("The bot in your seat plays {cards}."),
    "passed": N_("{seat} passes."),
    "passed.you": N_("You pass."),
    "passed.timeout": N_("{seat} runs out of time, and so passes."),
    "passed.timeout.you": N_("Your time runs out, so the clock passes for you."),
    "passed.forced": N_("{seat} cannot answer, and passes."),
    "passed.forced.you": N_("Everyone can see that you cannot answer, so a pass is made for you."),
    "passed.auto_pass.you": N_("Your hand has no answer, so a pass is made for you."),
    "passed.order.you": N_("Your standing order passes."),
    "passed.plan.you": N_("Your plan passes."),
    "passed.bot.you": N_("The bot in your seat passes."),
    # Translators: {seat} loses a turn. Players of the Spanish game call this a plin.
    "skipped.equal_play": N_("{seat} is skipped, as the play equals the one before."),
    "skipped.equal_play.you": N_("You are skipped, as the play equals the one before."),
    "skipped.five_skip": N_("{seat} is skipped by a 5."),
    "skipped.five_skip.you": N_("You are skipped by a 5."),
    # Translators: Conseq is the name of a house rule.
    "conseq": N_("{seat} makes it Conseq: only the next rank answers."),
    "conseq.you": N_("You make it Conseq: only the next rank answers."),
    # Translators: {suits} is one suit or a list of them, such as "C and H", which the table draws.
    "suit_lock": N_("{seat} locks the suits: the rest of the trick needs {suits}."),
    "suit_lock.you": N_("You lock the suits: the rest of the trick needs {suits}."),
    "revolution.reversed": N_("{seat} makes a revolution: the order is reversed."),
    "revolution.reversed.you": N_("You make a revolution: the order is reversed."),
    "revolution": N_("{seat} makes a revolution: the order is restored."),
    "revolution.you": N_("You make a revolution: the order is restored."),
    "jack_back.active": N_("{seat} reverses the order with a jack, until the trick ends."),
    "jack_back.active.you": N_("You reverse the order with a jack, until the trick ends."),
    "jack_back": N_("{seat} turns the order back with another jack."),
    "jack_back.you": N_("You turn the order back with another jack."),
    "nine_reverse": N_("{seat} turns the direction of play round with a 9."),
    "nine_reverse.you": N_("You turn the direction of play round with a 9."),
    "trick_won.all_passed": N_("{seat} wins the trick, as everyone has passed."),
    "trick_won.all_passed.you": N_("You win the trick, as everyone has passed."),
    "trick_won.unanswered": N_("{seat} wins the trick, as nobody is left to answer."),
    "trick_won.unanswered.you": N_("You win the trick, as nobody is left to answer."),
    "trick_won.eight_cut": N_("{seat} wins the trick, as an 8 cuts it."),
    "trick_won.eight_cut.you": N_("You win the trick, as an 8 cuts it."),
    "trick_won.spade_three": N_("{seat} wins the trick, as the 3 of spades beats the Joker."),
    "trick_won.spade_three.you": N_("You win the trick, as the 3 of spades beats the Joker."),
    "trick_won.top_rank": N_("{seat} wins the trick, as the strongest rank clears it."),
    "trick_won.top_rank.you": N_("You win the trick, as the strongest rank clears it."),
    "trick_won.joker_bombs": N_("{seat} wins the trick, as a Joker bombs it."),
    "trick_won.joker_bombs.you": N_("You win the trick, as a Joker bombs it."),
    "trick_won.four_clears": N_("{seat} wins the trick, as four of a rank clear it."),
    "trick_won.four_clears.you": N_("You win the trick, as four of a rank clear it."),
    # Translators: {seat} makes the first play of the next trick.
    "leads": N_("{seat} leads."),
    "leads.you": N_("You lead."),
    # Translators: {seat} has played their last card. {place} is "first" to "tenth", in the context "place".
    "went_out": N_("{seat} goes out and comes {place}."),
    "went_out.you": N_("You go out and come {place}."),
    "went_out.demoted": N_("{seat} goes out on a top card, and so comes {place}."),
    "went_out.demoted.you": N_("You go out on a top card, and so come {place}."),
    "bankruptcy": N_("{seat} is bankrupt for not keeping first place, and comes {place}."),
    "bankruptcy.you": N_("You are bankrupt for not keeping first place, and come {place}."),
    # Translators: {points} lists the players with their points, such as "Ana +2, Ben +1, Cem +0".
    "round_ended": N_("Round {round} ends, from first to last: {points}."),
    "match_ended": N_("{seat} wins the match."),
    "match_ended.you": N_("You win the match."),
    "match_ended.forfeited": N_("{seat}'s seat wins the match."),
    "match_ended.forfeited.you": N_("Your seat wins the match."),
    # Translators: {winners} is two or more names, such as "Ana and Ben".
    "match_ended.shared": N_("{winners} share the win."),
    "forfeited": N_("{seat} has forfeited, and gets no win."),
    "forfeited.you": N_("You have forfeited, and get no win."),
    # Translators: {scores} lists the players with their totals, such as "Ana 7, Ben 4".
    "totals": N_("The totals are {scores}."),
}
# Translators: A player in a list of scores, such as "Ana 7" or "Ana +2". A name may end in a number.
_SCORE = N_("{seat} {points}", context="score")
_PLACES = (
    # Translators: It fills "{seat} goes out and comes {place}", so give the form that suits that sentence.
    N_("first", context="place"),
    N_("second", context="place"),
    N_("third", context="place"),
    N_("fourth", context="place"),
    N_("fifth", context="place"),
    N_("sixth", context="place"),
    N_("seventh", context="place"),
    N_("eighth", context="place"),
    N_("ninth", context="place"),
    N_("tenth", context="place"),
)


class Sentence(NamedTuple):
    template: Deferred
    values: Fields

    @classmethod
    def choose(
        cls,
        keys: Sequence[str],
        values: Fields,
        reader: int | None,
        among: Mapping[str, Deferred] = SENTENCES,
    ) -> "Sentence":
        """By the first of the keys that has a sentence for this reader."""
        roles = {"seat": ".you", "to": ".to_you"} if reader is not None else {}
        person = next((ending for name, ending in roles.items() if values.get(name) == reader), "")
        found = (key + ending for ending in (person, "") for key in keys if key + ending in among)
        return cls(among[next(found, keys[-1])], values)

    def parts(self, names: Names) -> Iterator[Part]:
        template = self.template.template(self.values.get(self.template.by, 1))
        return _filled(template, lambda name: _value(name, self.values, names))


def narrate(event: Fields, names: Names, reader: int | None = None) -> str:
    """An event in plain text, from `Event.in_full` or `Event.seen_by` and the players' names by seat.

    The seat `reader` is called "you". It is one line, except that a deal in full adds a line for each hand.
    Names are not escaped.
    """
    return text_of(parts_of(sentences(event, reader), names, "\n" if "hands" in event else None))


def parts_of(told: Iterable[Sentence], names: Names, between: str | None = None) -> list[Part]:
    return _joined([list(sentence.parts(names)) for sentence in told], between or between_sentences())


def text_of(parts: Iterable[Part]) -> str:
    return "".join(part["text"] for part in parts)


def sentences(event: Fields, reader: int | None = None) -> list[Sentence]:
    """A move may have a `cause`, and the end of a match the seats that have `forfeited`."""

    def say(*keys: str, **values: Any) -> Sentence:
        return Sentence.choose(keys, {**event, **values}, reader)

    match event:
        case {"type": "dealt", "hands": hands}:
            return [say("dealt"), *(say("hand", seat=seat, cards=hand) for seat, hand in enumerate(hands))]
        case {"type": "dealt", "cards": _}:
            return [say("dealt"), Sentence(SENTENCES["hand.you"], event)]
        case {"type": "gave", "cards": None}:
            return [say(*(f"{key}.hidden" for key in _keys(event)))]
        case {"type": "trick_won", "seat": seat, "leader": leader} if leader != seat:
            return [say(*_keys(event)), say("leads", seat=leader)]
        case {"type": "match_ended", "winners": winners}:
            lost = [say("forfeited", seat=seat) for seat in winners if seat in event.get("forfeited", ())]
            alone = say("match_ended.forfeited" if lost else "match_ended", seat=winners[0])
            return [say("match_ended.shared") if winners[1:] else alone, *lost, say("totals")]
    return [say(*_keys(event))]


def _keys(event: Fields) -> list[str]:
    """The most particular first."""
    flags = [name for name in ("active", "reversed", "demoted") if event.get(name)]
    variants = [event[name] for name in ("cause", "why") if event.get(name)]
    return [*(f"{event['type']}.{variant}" for variant in (*variants, *flags)), event["type"]]


def _value(name: str, values: Fields, names: Names) -> list[Part]:
    def player(seat: int) -> list[Part]:
        return [{"text": names[seat], "seat": seat}]

    def scored(seat: int, points: str) -> list[Part]:
        parts = {"seat": player(seat), "points": [{"text": points}]}
        return list(_filled(_SCORE.template(), parts.__getitem__))

    value = values[name]
    match name:
        case "seat" | "to":
            return player(value)
        case "cards":
            return _joined([[{"text": card, "card": card}] for card in value], " ")
        case "suits":
            return _listed([[{"text": suit, "suit": suit}] for suit in value])
        case "winners":
            return _listed([player(seat) for seat in value])
        case "points":
            return _joined([scored(seat, f"{value[seat]:+}") for seat in values["places"]], comma())
        case "scores":
            return _joined([scored(seat, str(score)) for seat, score in enumerate(value)], comma())
    return [{"text": _PLACES[value - 1]() if name == "place" else str(value)}]


def _filled(template: str, parts_for: Callable[[str], list[Part]]) -> Iterator[Part]:
    for words, name, _, _ in Formatter().parse(template):
        if words:
            yield {"text": words}
        if name:
            yield from parts_for(name)


def _listed(items: list[list[Part]]) -> list[Part]:
    """With the language's commas and its "and"."""
    template = and_list(f"{{{at}}}" for at in range(len(items)))
    return list(_filled(template, lambda at: items[int(at)]))


def _joined(items: list[list[Part]], between: str) -> list[Part]:
    parts: list[Part] = []
    for item in items:
        if parts and between:
            parts.append({"text": between})
        parts += item
    return parts
