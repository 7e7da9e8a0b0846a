"""What a seat does without being asked: forced moves, its standing order, `auto_pass` and its plan."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import Any, Literal, NamedTuple, Self

from president.engine.errors import BadCard
from president.engine.game import Game
from president.engine.plays import Move
from president.engine.view import View

Cards = tuple[str, ...]


class Answer(NamedTuple):
    cards: Cards
    ask: bool = False


class Plan(NamedTuple):
    """One seat's instructions for the rest of a round. `weakest_rank` tells the order that it was made in."""

    weakest_rank: str
    answers: tuple[Answer, ...] = ()
    leads: tuple[Cards, ...] = ()
    otherwise: str = "ask"
    wake_at: int = 0

    def standing(self, hand: Iterable[str]) -> Self:
        """Without the plays that have lost a card."""
        held = Counter(hand)

        def is_held(cards: Cards) -> bool:
            names = [card.partition("=")[0] for card in cards]
            return all(names.count(name) <= held[name] for name in names)

        answers = tuple(answer for answer in self.answers if is_held(answer.cards))
        return self._replace(answers=answers, leads=tuple(filter(is_held, self.leads)))

    def as_dict(self) -> dict[str, Any]:
        return {
            "answers": [{"cards": list(cards), "ask": ask} for cards, ask in self.answers],
            "leads": list(map(list, self.leads)),
            "otherwise": self.otherwise,
            "wake_at": self.wake_at,
        }

    def as_text(self) -> str:
        """The stored form, a quarter the size of the JSON: `3|4C,9D 9S,?2H|4C|pass|0`."""
        answers = ",".join("?" * ask + " ".join(cards) for cards, ask in self.answers)
        leads = ",".join(map(" ".join, self.leads))
        return f"{self.weakest_rank}|{answers}|{leads}|{self.otherwise}|{self.wake_at}"

    @classmethod
    def from_text(cls, text: str) -> Self | None:
        """None for an empty or damaged text, so that its player is asked."""
        match text.split("|"):
            case [weakest_rank, answers, leads, otherwise, wake_at] if (
                wake_at.isdecimal() and len(wake_at) < 4
            ):
                marked = [(each.lstrip("?"), each.startswith("?")) for each in answers.split(",") if each]
                return cls(
                    weakest_rank,
                    tuple(Answer(tuple(cards.split()), ask) for cards, ask in marked),
                    tuple(tuple(each.split()) for each in leads.split(",") if each),
                    otherwise,
                    int(wake_at),
                )
        return None


class Instructions(NamedTuple):
    """All that a person has left for their turn. A bot has none."""

    order: Move | None = None
    auto_pass: bool = False
    plan: Plan | None = None
    order_dropped: bool = False  # Earlier in this very turn.


class Automatic(NamedTuple):
    move: Move
    by: Literal["forced_pass", "forced_lead", "standing_order", "auto_pass", "plan"]


class Asked(StrEnum):
    """Why an order or a plan did not settle a turn."""

    ORDER_DROPPED = "order_dropped"
    ORDER_ENDED = "order_ended"
    CANNOT_PASS = "cannot_pass"
    RANKS_CHANGED = "ranks_changed"
    WAKE_AT = "wake_at"
    NO_LEAD = "no_lead"
    ON_TOP = "on_top"
    MARKED_ASK = "marked_ask"
    CAN_GO_OUT = "can_go_out"
    NO_ANSWER = "no_answer"
    TOP_FINISH = "top_finish"
    MUST_GIVE = "must_give"
    GIVEN_CARDS = "given_cards"
    TIMED_OUT = "timed_out"


def weakest_rank(game: Game) -> str:
    """In the present order of the ranks, which it stands for."""
    return game.rules.ranks_in_order(game.in_play.demand.reversed)[0]


def decide(game: Game, left: Instructions) -> Automatic | Asked | None:
    """The move of the seat that is due, or why it is asked. None if it left nothing for this turn."""
    if game.phase != "play":
        return Asked.MUST_GIVE if left.plan else None
    seat, passing = game.to_move[0], game.rules.read_move("pass")
    if game.plainly_cannot_answer():
        return Automatic(passing, "forced_pass")
    leading = game.in_play.demand.pile is None
    if leading and len(hand := game.hand(seat)) == 1:
        return Automatic(game.rules.read_move("play", hand), "forced_lead")
    if left.order and game.allows(seat, left.order) and (left.order.cards or not game.view(seat).on_top):
        return Automatic(left.order, "standing_order")
    if (left.plan or left.auto_pass) and game.legal_moves() == [passing]:
        return Automatic(passing, "auto_pass" if left.auto_pass else "plan")
    if left.order_dropped or (left.order and left.order.cards):
        return Asked.ORDER_DROPPED
    if left.plan is None:
        return Asked.CANNOT_PASS if left.order else None
    view = game.view(seat)
    try:
        planned = _follow(game, view, left.plan.standing(view.you.hand))
    except BadCard:  # Only a stored plan that was damaged has one.
        return Asked.NO_LEAD if leading else Asked.NO_ANSWER
    if isinstance(planned, Asked):
        return planned
    return Asked.TOP_FINISH if _risks_last_place(game, seat, planned) else Automatic(planned, "plan")


def _follow(game: Game, view: View, plan: Plan) -> Move | Asked:
    you, read = view.you, game.rules.read_move
    if plan.weakest_rank != view.ranks[0]:
        return Asked.RANKS_CHANGED
    if any(
        each.place is None and each.cards_left <= plan.wake_at for each in view.seats if each.seat != you.seat
    ):
        return Asked.WAKE_AT
    if view.pile is None:
        lead = read("play", plan.leads[0] if plan.leads else ())
        return lead if lead.play else Asked.NO_LEAD
    if view.on_top:
        return read("pass") if plan.leads else Asked.ON_TOP
    demand = view.demand
    for cards, ask in plan.answers:
        move = read("play", cards)
        if any(each.cards for each in demand.moves(move.bits)):
            if ask:
                return Asked.MARKED_ASK
            if game.allows(you.seat, move):
                return move
    if any(len(move.cards) == len(you.hand) for move in you.legal_moves):
        return Asked.CAN_GO_OUT
    return read("pass") if plan.otherwise == "pass" else Asked.NO_ANSWER


def _risks_last_place(game: Game, seat: int, move: Move) -> bool:
    """Whether the play demotes the seat, or leaves it only cards that do in the order that then holds."""
    if game.rules.options.top_finish == "allowed" or not move.cards:
        return False
    rules, after = game.rules, game.copy()
    after.apply(seat, move)
    if not (hand := after.hand(seat)):
        return rules.demotes(move, game.in_play.demand.reversed)
    return all(rules.demotes(rules.read_move("play", [card]), after.in_play.demand.reversed) for card in hand)
