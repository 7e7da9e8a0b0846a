"""Kinds of notice, and how a stored notice is put into words.

The game registers its kinds in `matches.services.notices`. Mails about the account are in `emails`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, ClassVar
from zoneinfo import ZoneInfo

from django.dispatch import Signal

from accounts.names import isolated
from president.core.i18n import Deferred, _, and_list, date_and_time, fill, joined

if TYPE_CHECKING:
    from accounts.models import Notice

WAYS = ("push", "email", "webhook")  # Preferences choose the kinds for each of these.

# Sent with `user` before a push or webhook. The game answers with the topics that wait for them.
finding_waiting_topics = Signal()


@dataclass(frozen=True)
class Kind:
    name: str
    title: Deferred
    body: Deferred | dict[str, Deferred]
    """Whole sentences that name the notice's `params`. Of several, its param `variant` picks one.
    A plural goes by the length of the list that it names."""
    holds: Callable[["Notice"], bool] = lambda notice: True
    """Whether the notice is still true. It is asked before each attempt to send."""
    stands_apart: bool = False
    """A push replaces the last one of its topic. One that stands apart replaces only its own kind."""
    waits_for_sweep: bool = False
    """It is in no hurry, so it goes out with the next second's sweep and needs no task of its own."""

    can_be_turned_off: ClassVar[bool] = True

    def render(self, params: dict[str, Any], time_zone: str) -> str:
        """The body. A list is of names, and a `deadline`, in ISO format, adds a sentence in this zone."""
        if "rendered" in params:  # Version 0.1.0 stored the text, and not its values.
            return str(params["rendered"])
        body = self.body if isinstance(self.body, str) else self.body[params["variant"]]
        template = body.template(len(params[body.by]) if body.plural else 1)
        sentences = [fill(template, {name: _shown(value) for name, value in params.items()})]
        if deadline := params.get("deadline"):
            local = datetime.fromisoformat(deadline).astimezone(ZoneInfo(time_zone))
            # Translators: The deadline is such as "5 March, 14:30 CET".
            sentences.append(_("You have until {deadline}.", deadline=date_and_time(local)))
        return joined(sentences)


KINDS: dict[str, Kind] = {}


def register(*kinds: Kind) -> None:
    KINDS.update({kind.name: kind for kind in kinds})


def optional_kinds() -> list[str]:
    """The kinds that preferences choose among."""
    return [name for name, kind in KINDS.items() if kind.can_be_turned_off]


def kinds_that_replace(name: str) -> list[str]:
    if KINDS[name].stands_apart:
        return [name]
    return [other for other, kind in KINDS.items() if not kind.stands_apart]


def unworded(sentence: Deferred, **values: Any) -> dict[str, Any]:
    """A param that is put into words only when it is read, such as a bot's name."""
    return {"sentence": sentence, "values": values}


def _shown(value: object) -> object:
    if isinstance(value, list):
        return and_list(map(_shown, value))
    if isinstance(value, dict):
        return Deferred(value["sentence"])(**value["values"])
    return isolated(value) if isinstance(value, str) else value
