"""Blocking and reporting other players."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q

from accounts import signals
from accounts.models import Block, Report, User
from president.core.errors import AppError
from president.core.limits import limit


@transaction.atomic
def block(user: User, other_id: UUID) -> None:
    blocked = _other(user, other_id)
    Block.objects.get_or_create(user=user, blocked=blocked)
    signals.player_blocked.send(User, user=user, blocked=blocked)


def unblock(user: User, other_id: UUID) -> None:
    user.blocks.filter(blocked=other_id).delete()


def report(
    user: User,
    user_id: UUID,
    reason: str,
    comment: str = "",
    match_id: UUID | None = None,
    message_seq: int | None = None,
) -> Report:
    """The same complaint again, while it is open, is the same report. It only adds to the evidence."""
    other = _other(user, user_id)
    limit("report", user.pk)
    complaint = {"reported": other, "reason": reason, "comment": comment, "match_id": match_id}
    answers = signals.reporting.send(
        User, user=user, reported=other, match_id=match_id, message_seq=message_seq
    )
    with transaction.atomic():
        User.objects.lock(user.pk)  # Otherwise two at once would each find no earlier one.
        earlier = user.reports.select_for_update().filter(resolved=False, **complaint).first()
        made = earlier or Report(reporter=user, reported_name=other.name, **complaint)
        said = [message for _, found in answers for message in found or ()] + made.evidence
        once = {(message["match_id"], message["seq"]): message for message in said}
        made.evidence = [once[key] for key in sorted(once)]
        made.save()
    return made


def merge(guest: User, user: User) -> None:
    """Move the blocks and reports made by the guest, and those against them, to the account."""
    pairs = Block.objects.filter(Q(user=guest) | Q(blocked=guest)).values_list("user", "blocked")
    moved = [[user.pk if each == guest.pk else each for each in pair] for pair in pairs]
    blocks = [Block(user_id=one, blocked_id=other) for one, other in moved if one != other]
    Block.objects.bulk_create(blocks, ignore_conflicts=True)
    guest.reports.update(reporter=user)
    guest.reports_against.update(reported=user, reported_uuid=user.pk)


def _other(user: User, other_id: UUID) -> User:
    if other_id == user.pk:
        raise AppError("yourself")
    if other := User.objects.filter(pk=other_id).first():
        return other
    raise AppError("not_found.player")
