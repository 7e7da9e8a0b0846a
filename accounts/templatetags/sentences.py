from typing import Any

from django import template
from django.utils.html import conditional_escape, escape, format_html
from django.utils.safestring import SafeString

from president.core import i18n
from president.core.i18n import pgettext

register = template.Library()
register.simple_tag(i18n.language)


@register.simple_tag
def game_name() -> str:
    return pgettext("name of the game", "President")


@register.simple_tag
def say(sentence: str, **values: Any) -> SafeString:
    """The translation and its values are both escaped, unless a value is already markup.

    With an `href`, the words between `{link}` and `{end}` lead there.
    """
    escaped: dict[str, str] = {name: conditional_escape(value) for name, value in values.items()}
    escaped |= {"link": f'<a href="{escaped.get("href")}">', "end": "</a>"}
    return SafeString(escape(i18n.Deferred(sentence).template()).format_map(escaped))


@register.filter
def strong(text: str) -> SafeString:
    return format_html("<strong><bdi>{}</bdi></strong>", text)
