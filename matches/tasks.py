"""Celery's tasks. Each is safe to run twice or never: the sweeps find whatever is still due."""

from uuid import UUID

from celery import shared_task

from matches.services import bots, cleanup, clock, messages, postdated, quick_match, reviews


@shared_task
def play_bots(uuid: str) -> None:
    bots.play_waiting_turns(first=UUID(uuid))


@shared_task
def sweep_bots() -> None:
    bots.play_waiting_turns()


@shared_task
def sweep_reviews() -> None:
    reviews.work()


@shared_task
def sweep() -> None:
    clock.sweep()
    quick_match.fill_overdue_tables()
    messages.notify_of_unread()


@shared_task
def sweep_postdated() -> None:
    postdated.sweep()


@shared_task
def sweep_old() -> None:
    cleanup.sweep()
