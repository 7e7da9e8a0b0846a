"""Statistics and ratings. They are counted in the transaction that finishes a match, and so exactly once."""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from matches.models import OWN_OR_PLANNED, Cause, Seat, Standing
from matches.storage.table import Table

MODEL = BradleyTerryFull()
# Guests cost nothing to make, so from this rating up only opponents with a verified address count.
VERIFIED_ONLY_FROM = 1500


class Skill(NamedTuple):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def rating(self) -> int:
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


@dataclass(frozen=True)
class Result:
    """One seat at the end of a match."""

    skill: Skill
    points: int
    forfeited: bool = False
    verified: bool = False


def count(table: Table) -> None:
    _mark_forfeits(table)
    # Always locked in one order, as several of these players' matches may end at once.
    seats = sorted((seat for seat in table.seats if seat.user and seat.counted), key=lambda s: str(s.user_id))
    rows = Standing.objects.select_for_update()
    standings = {
        seat.number: rows.get_or_create(user=seat.user, ruleset=table.match.ruleset)[0] for seat in seats
    }
    if table.match.rated:
        _rate(table, standings)
    for seat in seats:
        _add_totals(table, seat, standings[seat.number])
        standings[seat.number].save()


def skill_after(own: Result, others: list[Result]) -> Skill:
    """The mean of a duel with each other seat, so that every size of table moves a rating alike."""
    if own.forfeited:
        # Sigma stays: a smaller one would raise the rating, perhaps by more than the losses lower it.
        losses = [_duel(own.skill, other.skill, lead=-1) for other in others]
        return Skill(fmean(loss.mu for loss in losses), own.skill.sigma)
    duels = [
        _duel(own.skill, other.skill, own.points - other.points) if _counts(other, own) else own.skill
        for other in others
    ]
    return Skill(fmean(duel.mu for duel in duels), fmean(duel.sigma for duel in duels))


def _counts(opponent: Result, own: Result) -> bool:
    return not opponent.forfeited and (opponent.verified or own.skill.rating < VERIFIED_ONLY_FROM)


def _duel(own: Skill, other: Skill, lead: int) -> Skill:
    (after,), _ = MODEL.rate([[MODEL.rating(*own)], [MODEL.rating(*other)]], ranks=[-lead, 0])
    return Skill(after.mu, after.sigma)


def _mark_forfeits(table: Table) -> None:
    """A seat is forfeited at a bot's first move in it (see `play.py`), and in these two ways at the end."""
    made = Counter(table.match.moves.values_list("seat", "cause"))
    made.update((move.seat, move.cause) for move in table.new_moves)
    for seat in table.seats:
        own_moves = sum(made[seat.number, cause] for cause in OWN_OR_PLANNED)
        timeouts = made[seat.number, Cause.TIMEOUT]
        if seat.dealt_to_person and (seat.bot or timeouts > (timeouts + own_moves) / 3):
            seat.forfeited = True


def _add_totals(table: Table, seat: Seat, standing: Standing) -> None:
    results = table.game.results
    standing.matches += 1
    standing.rounds += len(results)
    standing.rounds_as_scum += sum(places[-1] == seat.number for places in results)
    if not seat.forfeited:
        standing.wins += seat.number in table.game.winners
        standing.rounds_as_president += sum(places[0] == seat.number for places in results)


def _rate(table: Table, standings: dict[int, Standing]) -> None:
    results = [_result(table, seat, standings.get(seat.number)) for seat in table.seats]
    for number, standing in standings.items():
        own, others = results[number], results[:number] + results[number + 1 :]
        skill = skill_after(own, others)
        table.seats[number].rating_change = skill.rating - own.skill.rating
        if own.forfeited or not all(other.forfeited for other in others):
            standing.mu, standing.sigma, standing.rating = skill.mu, skill.sigma, skill.rating
            standing.rated_matches += 1


def _result(table: Table, seat: Seat, standing: Standing | None) -> Result:
    """A seat that counts for nobody is rated against as a new guest."""
    skill = Skill()
    if standing and standing.mu is not None and standing.sigma is not None:
        skill = Skill(standing.mu, standing.sigma)
    verified = bool(standing and seat.user and seat.user.email_verified)
    return Result(skill, table.game.scores[seat.number], seat.forfeited, verified)
