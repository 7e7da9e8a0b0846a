"""For a newcomer: which rules matter just now, and why a card cannot be played. All from one seat's view."""

from collections.abc import Iterable, Iterator

from president.engine import planning
from president.engine.cards import JOKER, rank_of
from president.engine.demand import Demand
from president.engine.errors import IllegalMove
from president.engine.plays import Move
from president.engine.rulebook import rulebook_by_key
from president.engine.view import View

FEW_CARDS = 5  # From here on, a player has to think of how to go out.


def rules_in_play(view: View) -> dict[str, str]:
    """The sentences of the rulebook that bear on this moment, by key, the most pressing first."""
    if view.phase is None:
        return {}
    book = rulebook_by_key(view.rules)
    return {key: book[key].text for key in _keys(view) if key in book}


def _keys(view: View) -> list[str]:
    options, you = view.rules.options, view.you
    has_titles, is_to_play = view.seats[0].title is not None, bool(you.legal_moves)
    is_opening = view.phase == "play" and view.trick_number == 1
    moments: list[tuple[object, Iterable[str]]] = [
        (True, ["aim"]),
        (has_titles, ["swap_cards", "swap", "vice_swap"]),
        (is_to_play, ["answer" if view.pile else "lead", "order"]),
        (view.on_top, ["play_on_top"]),
        (True, _set_off_in_this_trick(view)),
        (view.revolution, ["revolution"]),
        (view.backwards, ["nine_reverse"]),
        (is_to_play and view.pile, ["pass_locks_out"]),
        (options.top_finish != "allowed" and 0 < len(you.hand) <= FEW_CARDS, ["top_finish"]),
        (view.last_trick, ["trick"]),
        (view.results or any(seat.place for seat in view.seats), ["places", "scoring"]),
        (is_opening, ["later_lead" if has_titles else "opening_card"]),
        (has_titles, ["bankruptcy"]),
        (JOKER in you.hand, ["joker_role"]),
        (options.decks > 1, ["decks"]),
        (view.results, ["rounds", "target_score"]),
        (view.results and view.round == (options.rounds or view.last_round), ["ties", "carry_titles"]),
    ]
    return [key for has_come, keys in moments if has_come for key in keys]


def _set_off_in_this_trick(view: View) -> Iterator[str]:
    """By the plays so far, and by those that the seat could make now."""
    demand = view.rules.lead(view.led_in_revolution, view.led_backwards)
    for _, move in view.trick:
        yield from _set_off(demand, move)
        demand = demand.after(move)
    for move in view.you.legal_moves:
        yield from _set_off(demand, move)


def _set_off(before: Demand, move: Move) -> Iterator[str]:
    """The options that this move brings into play. A house rule names all that it causes after its option."""
    if (play := move.play) is None:
        return
    after = before.after(move)
    yield from (event.type for event in after.events(before, 0))
    yield from (*after.skipped_by, *(ask.why for ask in after.asks), after.ended_by or "")
    if before.pile and before.pile.play.low == play.low:
        yield "equal_play"
    if play.length > 1:
        yield from ("runs", "wide_runs" if play.width > 1 else "", "runs_overlap" if before.pile else "")
    if any(card.startswith(JOKER) for card in move.cards):
        yield "joker_role"


def unplayable(view: View) -> dict[str, IllegalMove]:
    """On the seat's turn to answer, each card that is in no legal play, with the refusal that says most."""
    if not view.you.legal_moves or view.pile is None:
        return {}
    demand, wanted = view.demand, len(view.pile.cards)

    def kind(card: str) -> str:
        return card if view.suits_matter else rank_of(card)

    def kinds(move: Move) -> set[str]:
        return set(map(kind, view.rules.deck.names(move.bits)))

    def distance(move: Move) -> tuple[bool, int]:
        fits = move.play and demand.pile and move.play.shape == demand.pile.play.shape
        return not fits, abs(len(move.cards) - wanted)

    settled = set[str]().union(*map(kinds, view.you.legal_moves))
    refusals: dict[str, IllegalMove] = {}
    for move in sorted(planning.plays(view), key=distance):
        if new := kinds(move) - settled:
            settled |= new
            try:
                demand.after(move)
            except IllegalMove as refusal:
                refusals |= dict.fromkeys(new, refusal)
    return {card: refusals[kind(card)] for card in view.you.hand if kind(card) in refusals}
