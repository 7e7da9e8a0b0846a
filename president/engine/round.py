"""One deal in play: the hands, the trick, and whose turn it is."""

from collections.abc import Iterable
from functools import cache
from typing import NoReturn

from president.engine import dealing
from president.engine.cards import SPARE_BITS, holds, size
from president.engine.dealing import Debt
from president.engine.demand import after
from president.engine.errors import IllegalMove
from president.engine.events import Event, Events
from president.engine.plays import Ask, Move
from president.engine.rules import Rules
from president.engine.scoring import Places

Trick = tuple[tuple[int, Move], ...]
"""Plays and passes, each with its seat."""


@cache
def seats_after(seat: int, seats: int, backwards: bool = False) -> tuple[int, ...]:
    """The other seats in the bit set `seats`, in turn order from `seat`."""
    others = [each for each in (*range(seat + 1, seats.bit_length()), *range(seat)) if seats >> each & 1]
    return tuple(reversed(others) if backwards else others)


class Round:
    """Only `hands` is changed in place, which keeps a copy cheap."""

    def __init__(
        self, rules: Rules, hands: list[int], undealt: int, dealt_first: int, last_places: Places | None
    ) -> None:
        self.rules = rules
        self.hands = hands
        self.undealt = undealt  # With any hand that has been set aside.
        self.dealt_first = dealt_first
        self.last_places = last_places
        self.debts: tuple[Debt, ...] = ()
        self.places: tuple[int | None, ...] = (None,) * rules.players  # Seats, best first.
        self.put_out: tuple[tuple[int, str], ...] = ()  # Seats that a house rule put out, with its name.
        self.holders = (1 << rules.players) - 1  # A bit for each seat that has cards.
        self.locked_out = 0  # A bit for each seat that a pass has put out of this trick.
        self.demand = self.lead = rules.lead()  # What the table asks now, and asked as this trick began.
        self.last_player = -1
        self.waiting: tuple[int, ...] = ()  # Who is to lead, or must still answer the pile.
        self.to_move: tuple[int, ...] = ()
        self.trick: Trick = ()
        self.last_trick: Trick = ()
        self.trick_number = 1

    def copy(self) -> "Round":
        # Field by field: in CPython an object whose __dict__ was touched reads its attributes more slowly.
        twin = Round.__new__(Round)
        twin.rules, twin.hands, twin.undealt = self.rules, self.hands.copy(), self.undealt
        twin.dealt_first, twin.last_places, twin.debts = self.dealt_first, self.last_places, self.debts
        twin.places, twin.holders, twin.locked_out = self.places, self.holders, self.locked_out
        twin.demand, twin.last_player, twin.waiting = self.demand, self.last_player, self.waiting
        twin.to_move, twin.trick, twin.last_trick = self.to_move, self.trick, self.last_trick
        twin.trick_number, twin.lead, twin.put_out = self.trick_number, self.lead, self.put_out
        return twin

    @property
    def unplayed(self) -> int:
        return self.undealt + sum(self.hands)

    def resume_turn(
        self, places: Iterable[int | None], waiting: Iterable[int], debts: Iterable[Debt]
    ) -> None:
        self.places, self.waiting, self.debts = tuple(places), tuple(waiting), tuple(debts)
        self.holders -= sum([1 << seat for seat in self.places if seat is not None])
        self.to_move = self.waiting[:1] or tuple(debt.seat for debt in self.debts)

    def resume_trick(self, trick: Trick, led_in_revolution: bool, led_backwards: bool) -> None:
        self.trick = trick
        if led_in_revolution or led_backwards:
            self.demand = self.lead = self.rules.lead(led_in_revolution, led_backwards)
        for seat, move in trick:
            if move.play:
                self.demand, self.last_player = after(self.demand, move.play), seat
            elif self.rules.options.pass_locks_out:
                self.locked_out |= 1 << seat

    def await_gifts(self, debts: tuple[Debt, ...]) -> None:
        """Play opens once nothing is owed."""
        self.debts = debts
        if debts:
            self.to_move = tuple(debt.seat for debt in debts)
        else:
            leader = dealing.first_leader(self.rules, self.hands, self.dealt_first, self.last_places)
            self.to_move = self.waiting = (leader,)

    def give(self, seat: int, move: Move, events: Events) -> None:
        debt = next(debt for debt in self.debts if debt.seat == seat)
        if move.action != "give":
            raise IllegalMove("wrong_phase.give" if self.trick else "wrong_phase.swap", owed=debt.cards)
        self._check_held(seat, move)
        if any("=" in card for card in move.cards):
            raise IllegalMove("cards_not_held.declared")
        if len(move.cards) != debt.cards:
            raise IllegalMove("wrong_count", owed=debt.cards, count=len(move.cards))
        dealing.give(self.rules, self.hands, debt, move.cards, events)
        if self.trick:
            self._resume_play(debt, events)
        else:
            self.await_gifts(tuple(other for other in self.debts if other != debt))

    def _ask(self, seat: int, ask: Ask) -> None:
        """The player is to move again, and nobody answers yet."""
        to = None if ask.discard else seats_after(seat, self.holders, self.demand.backwards)[0]
        self.debts = (Debt(seat, to, min(ask.cards, size(self.hands[seat])), ask.why),)
        self.waiting, self.to_move = (), (seat,)

    def _resume_play(self, paid: Debt, events: Events) -> None:
        """Go on to the next thing that the play asks, or else to its answers."""
        seat, asks = paid.seat, self.demand.asks
        later = asks[[ask.why for ask in asks].index(paid.why) + 1 :]
        players = [player for player, move in self.trick if move.play]
        self.debts = ()
        if not self.hands[seat]:
            self._go_out(seat, demoted=False, events=events)
        elif later:
            self._ask(seat, later[0])
            return
        if self.holders:
            self._queue_answers(seat, players[-2:] == [seat, seat], events)

    def pass_(self, seat: int, move: Move, events: Events) -> None:
        if self.demand.pile is None:
            raise IllegalMove("must_lead")
        if move.cards:
            raise IllegalMove("wrong_count.pass")
        self.trick += ((seat, move),)
        if self.rules.options.pass_locks_out:
            self.locked_out |= 1 << seat
        if events is not None:
            events.append(Event("passed", seat=seat))
        self.waiting = waiting = self.waiting[1:]
        if waiting:
            self.to_move = waiting[:1]
        else:
            self._end_trick("all_passed", events)

    def play(self, seat: int, move: Move, events: Events) -> None:
        hand = self.hands[seat] - move.bits
        if hand & SPARE_BITS or move.play is None:
            self.refuse_cards(seat, move)
        before = self.demand
        self.demand = demand = after(before, move.play)
        self.hands[seat] = hand
        self.trick += ((seat, move),)
        if events is not None:
            events += [Event("played", seat=seat, cards=list(move.cards)), *demand.events(before, seat)]
        on_own_play, self.last_player = seat == self.last_player, seat
        if not hand:
            self._go_out(seat, self.rules.demotes(move, before.reversed), events)
        elif demand.asks:
            self._ask(seat, demand.asks[0])
            return
        if self.holders:
            self._queue_answers(seat, on_own_play, events)

    def refuse_cards(self, seat: int, move: Move) -> NoReturn:
        """Raise the error for cards that the seat lacks, or that are no play."""
        self._check_held(seat, move)
        deck = self.rules.deck
        key = self.rules.plays.fault([deck.cards[card] for card in move.cards]) or "not_a_play"
        raise IllegalMove(key, ranks=list(deck.ranks), card=deck.declared_jokers[4][2].name)

    def _check_held(self, seat: int, move: Move) -> None:
        hand, deck = self.hands[seat], self.rules.deck
        if holds(hand, move.bits):
            return
        held, named = list(deck.names(hand)), deck.names(move.bits)
        if missing := [card for card in dict.fromkeys(named) if card not in held]:
            raise IllegalMove("cards_not_held" if held else "cards_not_held.out", cards=missing, hand=held)
        card = next(card for card in named if named.count(card) > held.count(card))
        raise IllegalMove("cards_not_held.copies", card=card, count=held.count(card), hand=held)

    def _queue_answers(self, seat: int, on_own_play: bool, events: Events) -> None:
        """List who must answer the play that `seat` just made."""
        demand = self.demand
        if demand.ended_by:
            self._end_trick(demand.ended_by, events)
            return
        waiting = () if on_own_play else seats_after(seat, self.holders & ~self.locked_out, demand.backwards)
        if demand.skips:
            if events is not None:
                skipped = zip(waiting, demand.skipped_by, strict=False)
                events += [Event("skipped", seat=each, why=why) for each, why in skipped]
            waiting = waiting[demand.skips :]
        if self.rules.options.play_on_top and self.hands[seat]:
            waiting += (seat,)
        if waiting:
            self.waiting, self.to_move = waiting, waiting[:1]
        else:
            self._end_trick("unanswered", events)

    def _end_trick(self, why: str, events: Events) -> None:
        winner = self.last_player
        leader = winner if self.hands[winner] else seats_after(winner, self.holders, self.demand.backwards)[0]
        self._clear_table()
        self.trick_number += 1
        self.lead = self.demand
        self.to_move = self.waiting = (leader,)
        if events is not None:
            events.append(Event("trick_won", seat=winner, why=why, leader=leader))

    def _clear_table(self) -> None:
        self.last_trick, self.trick = self.trick, ()
        self.demand, self.last_player, self.locked_out = self.demand.cleared, -1, 0

    def _go_out(self, seat: int, demoted: bool, events: Events) -> None:
        place = self._take_place(seat, worst=demoted)
        if events is not None:
            events.append(Event("went_out", seat=seat, place=place + 1, demoted=demoted))
        for rule in self.rules.going_out_rules:
            other = rule.puts_out(place, self.last_places)
            if other is not None and self.hands[other]:
                self._put_out(other, rule.name, events)
        if self.holders.bit_count() == 1:
            self._take_place(self.holders.bit_length() - 1, worst=False)
        if not self.holders:
            self._clear_table()
            self.demand = self.lead = self.rules.lead()
            self.to_move = self.waiting = ()

    def _put_out(self, seat: int, why: str, events: Events) -> None:
        """The hand is set aside unseen, so it still counts as unplayed."""
        hand, self.hands[seat] = self.hands[seat], 0
        self.undealt += hand
        self.put_out += ((seat, why),)
        place = self._take_place(seat, worst=True)
        if events is not None:
            events.append(Event(why, seat=seat, place=place + 1, count=size(hand)))

    def _take_place(self, seat: int, worst: bool) -> int:
        places = self.places
        place = len(places) - 1 - places[::-1].index(None) if worst else places.index(None)
        self.places = (*places[:place], seat, *places[place + 1 :])
        self.holders ^= 1 << seat
        return place
