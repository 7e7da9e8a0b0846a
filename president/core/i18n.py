"""Sentences in the reader's language. docs/languages.md shows how to mark one.

English is the source, so it loads neither a catalogue nor Babel.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from functools import cache, lru_cache
from gettext import c2py
from pathlib import Path
from string import Formatter, ascii_letters
from typing import Any, NamedTuple, Self

ENGLISH = "en"
# By code, each under its own name for itself.
LANGUAGES = {ENGLISH: "English", "es": "Español", "ja": "日本語"}
# English with every letter accented, in which tests spot what was never translated.
PSEUDO = "en-XA"
CATALOGUES = Path(__file__).parents[1] / "locale"
LONGEST_HEADER = 500

_RANGE = re.compile(r"([a-z]{1,8}(?:[-_][a-z0-9]{1,8})*|\*)\s*(?:;\s*q\s*=\s*(1(?:\.0*)?|0?\.\d+|0\.?))?")
_ACCENTS = str.maketrans(ascii_letters, "áƀçðéƒĝĥíĵķļɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĻṀÑÓÞǪŔŠŢÚṼŴẊÝŽ")
_language = ContextVar("language", default=ENGLISH)


# Choosing the language


def language() -> str:
    """The language in which sentences come out just now."""
    return _language.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """A stored code that is no longer offered gives English."""
    token = _language.set(code if code in offered() else ENGLISH)
    try:
        yield
    finally:
        _language.reset(token)


@cache
def offered() -> tuple[str, ...]:
    return (*LANGUAGES, PSEUDO) if os.environ.get("PRESIDENT_PSEUDO_LANGUAGE") == "on" else tuple(LANGUAGES)


def lookup(tag: str) -> str | None:
    """The offered language for a tag such as `es`, `ES-mx` or `ja_JP`."""
    codes = {code.lower(): code for code in offered()}
    tag = tag.strip().lower().replace("_", "-")
    return codes.get(tag) or codes.get(tag.partition("-")[0])


@lru_cache(maxsize=256)
def negotiate(accept_language: str) -> str:
    """The best language for an `Accept-Language` header (RFC 9110). What cannot be read is skipped."""
    found = (_RANGE.fullmatch(item.strip()) for item in accept_language[:LONGEST_HEADER].lower().split(","))
    ranges = [(each[1], float(each[2] or 1)) for each in found if each]
    named = {lookup(tag) for tag, _weight in ranges}
    unnamed = next((code for code in LANGUAGES if code not in named), None)
    for tag, weight in sorted(ranges, key=lambda each: -each[1]):
        if weight and (code := unnamed if tag == "*" else lookup(tag)):
            return code
    return ENGLISH


# Marking sentences


def _(sentence: str, /, **values: Any) -> str:
    return fill(_template(sentence), values)


def pgettext(context: str, sentence: str, /, **values: Any) -> str:
    """The context tells apart two meanings of the same English."""
    return fill(_template(sentence, context=context), values)


def ngettext(singular: str, plural: str, count: int, /, **values: Any) -> str:
    """`count` is also the value `{count}`."""
    return fill(_template(singular, plural, count), {"count": count} | values)


class Deferred(str):
    """A sentence for a table that is built on import. It is the English; call it to have it translated.

    With a `plural`, the value named `by` chooses the form.
    """

    plural: str | None
    context: str | None
    by: str

    def __new__(
        cls, sentence: str, plural: str | None = None, *, context: str | None = None, by: str = "count"
    ) -> Self:
        self = super().__new__(cls, sentence)
        self.plural, self.context, self.by = plural, context, by
        return self

    def __call__(self, /, **values: Any) -> str:
        return fill(self.template(values[self.by] if self.plural else 1), values)

    def format(self, /, **values: Any) -> str:  # type: ignore[override]
        """As DRF calls on its messages."""
        return self(**values)

    def template(self, count: int = 1) -> str:
        """The translation with its `{names}` still in it."""
        return _template(str(self), self.plural, count, self.context)


N_ = Deferred


def _template(singular: str, plural: str | None = None, count: int = 1, context: str | None = None) -> str:
    english = plural if plural and count != 1 else singular
    code = _language.get()
    if code == ENGLISH:
        return english
    if code == PSEUDO:
        return _pseudo(english)
    found = catalogue(code)
    forms = found.sentences.get(_key(singular, context))
    return forms[found.form(count) if plural else 0] if forms else english


# Values


def fill(template: str, values: dict[str, Any]) -> str:
    """`str.format`, but `{number:,}` groups its digits as the language does."""
    if ":,}" in template and _language.get() != ENGLISH:
        return _LocalNumbers().vformat(template, (), values)
    return template.format_map(values)


class _LocalNumbers(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        from babel.numbers import format_decimal

        return format_decimal(value, locale=locale()) if format_spec == "," else format(value, format_spec)


def locale() -> str:
    """For lists, numbers and dates. The pseudo-language borrows Greek's, which have no Latin letters."""
    code = _language.get()
    return "el" if code == PSEUDO else code


def and_list(items: Iterable[object]) -> str:
    words = [str(item) for item in items]
    if _language.get() == ENGLISH:
        return " and ".join([", ".join(words[:-1]), words[-1]]) if len(words) > 1 else "".join(words)
    from babel.lists import format_list

    return format_list(words, locale=locale())


def between_sentences() -> str:
    # Translators: Two whole sentences. Keep their order, and drop the space if your language has none.
    return pgettext("sentences", "{first} {second}", first="", second="")


def joined(sentences: Iterable[str]) -> str:
    """Whole sentences, one after another."""
    return between_sentences().join(filter(None, sentences))


def date_and_time(moment: datetime) -> str:
    """A moment within the year, in its own zone, which is named."""
    from babel.dates import format_skeleton

    where = "en_GB" if _language.get() == ENGLISH else locale()
    day, time = (format_skeleton(skeleton, moment, locale=where) for skeleton in ("MMMMd", "Hm"))
    name = f"{moment:%Z}"  # Many zones have no abbreviation, and give only an offset such as -03.
    # Translators: A moment, such as "5 March, 14:30 CET".
    return _("{day}, {time} {zone}", day=day, time=time, zone=name if name.isalpha() else f"UTC{name}")


# Catalogues


class Catalogue(NamedTuple):
    sentences: dict[str, tuple[str, ...]]  # By `_key`, each with its plural forms.
    on_page: frozenset[str]  # The keys that JavaScript uses.
    form: Callable[[int], int]  # Which plural form a count takes.


@cache
def catalogue(code: str) -> Catalogue:
    """Read from the .po file itself, once, so that there is nothing to compile."""
    if code == ENGLISH:
        return Catalogue({}, frozenset(), lambda count: int(count != 1))
    from babel.messages.pofile import read_po

    # Every catalogue has the same English, so any will do to make the pseudo-language from.
    with (min(CATALOGUES.glob("*.po")) if code == PSEUDO else CATALOGUES / f"{code}.po").open("rb") as file:
        messages = read_po(file, abort_invalid=True)
    sentences, on_page = {}, set()
    for message in filter(lambda each: each.id, messages):
        english = _forms(message.id)
        key = _key(english[0], message.context)
        if code == PSEUDO:
            sentences[key] = tuple(map(_pseudo, english))
        elif all(forms := _forms(message.string)) and not message.fuzzy:
            sentences[key] = forms
        if any(path.endswith(".js") for path, _line in message.locations):
            on_page.add(key)
    form = catalogue(ENGLISH).form if code == PSEUDO else c2py(messages.plural_expr)
    return Catalogue(sentences, frozenset(on_page), form)


def _forms(text: Any) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, list | tuple) else (text,)


def _key(sentence: str, context: str | None) -> str:
    return f"{context}\x04{sentence}" if context else sentence


def _pseudo(english: str) -> str:
    pieces = re.split(r"(\{[^{}]*\})", english)
    pieces[::2] = [piece.translate(_ACCENTS) for piece in pieces[::2]]
    return f"⟦{''.join(pieces)}⟧"
