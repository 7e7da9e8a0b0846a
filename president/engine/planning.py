"""Help with leaving instructions: the plays in a hand, a draft of a plan, and whether an order can happen.

All of it is worked out from one seat's view, so none of it tells of another hand.
"""

from collections import Counter
from itertools import groupby

from president.engine.cards import JOKER, rank_of
from president.engine.demand import Demand
from president.engine.errors import IllegalMove
from president.engine.plans import Answer, Cards, Plan
from president.engine.plays import Move
from president.engine.view import View

DRAFT_WAKE_AT = 2


def plays(view: View) -> list[Move]:
    """Each distinct play that the hand could lead."""
    return view.rules.lead().moves(view.rules.deck.pack(view.you.hand))


def draft(view: View) -> Plan:
    """The hand as runs and whole sets, weakest first, asking before the plays that matter most."""
    rules, plain_ranks = view.rules, [rank for rank in view.ranks if rank != JOKER]
    precious = {JOKER, *plain_ranks[-2:]}

    def answer(cards: Cards) -> Answer:
        revolts = rules.lead().after(rules.read_move("play", cards)).cleared.revolution
        return Answer(cards, revolts or not precious.isdisjoint(map(rank_of, cards)))

    def strength(cards: Cards) -> int:
        return min(view.ranks.index(rank_of(card)) for card in cards)

    answers = map(answer, sorted(_grouped(view), key=strength))
    return Plan(view.ranks[0], tuple(answers), otherwise="pass", wake_at=DRAFT_WAKE_AT)


def _grouped(view: View) -> list[Cards]:
    """Runs come out first, the one that uses up most ranks before the others. What is left makes the sets.

    A run that uses up no rank would only break sets, and Jokers are kept for their owner to place.
    """
    rules, rest = view.rules, Counter(view.you.hand)
    runs: list[Cards] = []

    def ranks_used_up(cards: Cards) -> int:
        return len(set(map(rank_of, cards)) - set(map(rank_of, rest - Counter(cards))))

    while True:
        natural = rules.deck.pack(card for card in rest.elements() if card != JOKER)
        found = [move.cards for move in rules.lead().moves(natural) if move.play and move.play.length > 1]
        best = max(found, key=lambda cards: (ranks_used_up(cards), len(cards)), default=())
        if not ranks_used_up(best):
            return [*runs, *(tuple(cards) for _, cards in groupby(rest.elements(), rank_of))]
        runs.append(best)
        rest -= Counter(best)


def check_order(view: View, move: Move) -> None:
    """Raise `IllegalMove` if the seat can see that it will not get to make this play in this trick."""
    seat, demand = view.you.seat, view.demand
    if seat in view.locked_out:
        raise IllegalMove("locked_out")
    if view.phase == "play" and seat in view.to_move:
        demand.after(move)
        return
    may_face_this_pile = view.pile is not None and (seat in view.waiting or view.phase != "play")
    if may_face_this_pile and _meets(demand, move):
        return
    if not _may_come_to_fit(view, move):
        if view.pile and view.pile.seat == seat:
            raise IllegalMove("cannot_follow.own_play")
        demand.after(move)  # The present pile's refusal says most.
        raise IllegalMove("cannot_follow")


def _may_come_to_fit(view: View, move: Move) -> bool:
    """Whether other seats' plays could leave a pile that the move answers. It errs towards yes."""
    unseen = view.rules.deck.pack(view.unseen)
    seen, frontier = set[Demand](), [view.demand]
    while frontier:
        demand = frontier.pop()
        for play in demand.moves(unseen):
            if not _could_lead_up_to(play, move):
                continue
            following = demand.after(play)
            if following not in seen and not following.ended_by:
                if _meets(following, move):
                    return True
                seen.add(following)
                frontier.append(following)
    return False


def _could_lead_up_to(earlier: Move, move: Move) -> bool:
    """An answer has as many cards as the pile, unless it is one card that bombs a set."""
    if earlier.play is None:
        return False
    return len(earlier.cards) == len(move.cards) or len(move.cards) == earlier.play.length == 1


def _meets(demand: Demand, move: Move) -> bool:
    try:
        demand.after(move)
    except IllegalMove:
        return False
    return True
