"""Tags that every template has: tiles, boards, icons, names and numbers."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache
from math import ceil, isqrt
from typing import Any

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext

from accounts import formatting
from background import queueing
from games import charts, themes
from games.engine import DIRECTION_NAMES
from games.names import bot_name, mode_name

register = template.Library()
register.simple_tag(charts.bars)
register.filter(bot_name)
register.filter(mode_name)
register.filter(themes.ladder)
register.filter(queueing.is_late)
register.filter(formatting.place)
register.filter(formatting.written, expects_localtime=True)

_LAST_COLOUR = 20  # Past it, the last two colours alternate.


@register.simple_tag
def tile(theme: str, value: int) -> SafeString:
    """The same markup as static/js/board/board-view.js makes. `data-width` counts a Japanese symbol as two digits."""
    text = themes.label(theme, value)
    width = sum(2 if ord(character) > 0xFF else 1 for character in text)
    doublings = value.bit_length() - 1
    rank = min(doublings, _LAST_COLOUR - doublings % 2)
    return format_html('<span class="tile" data-rank="{}" data-width="{}">{}</span>', rank, width, text)


def _describe(row: int, column: int, value: int) -> str:
    words = {"row": row + 1, "column": column + 1, "value": value}
    if value:
        return gettext("Row %(row)s, column %(column)s: %(value)s") % words
    return gettext("Row %(row)s, column %(column)s: empty") % words


@lru_cache(maxsize=4096)
def _square(language: str, theme: str, row: int, column: int, value: int, lit: str) -> SafeString:
    """`language` is the active one, which keeps each language's squares apart in the cache."""
    return format_html(
        '<div class="square" role="cell"{}><span class="unseen">{}</span>'
        '<span class="spot" aria-hidden="true">{}</span></div>',
        format_html(' data-lit="{}"', lit) if lit else "",
        _describe(row, column, value),
        tile(theme, value) if value else "",
    )


@register.simple_tag
def squares(theme: str, cells: Sequence[int], good: Collection[int] = (), bad: Collection[int] = ()) -> SafeString:
    """A board's rows. Built here, not in a template loop, since every move's response holds them."""
    size, language = isqrt(len(cells)), get_language()
    lit = dict.fromkeys(good, "good") | dict.fromkeys(bad, "bad")
    made = [_square(language, theme, *divmod(at, size), value, lit.get(at, "")) for at, value in enumerate(cells)]
    rows = ("".join(made[start : start + size]) for start in range(0, len(made), size))
    return mark_safe("".join(f'<div role="row">{row}</div>' for row in rows))


@register.inclusion_tag("_board.html")
def board(
    theme: str, cells: Sequence[int], label: str, good: Collection[int] = (), bad: Collection[int] = ()
) -> dict[str, Any]:
    """A board for display only. `good` and `bad` are squares to light, as `BoardView.light` does."""
    return {"theme": theme, "cells": cells, "label": label, "size": isqrt(len(cells)), "good": good, "bad": bad}


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons/set.svg"), name)


@register.inclusion_tag("_nav_link.html", takes_context=True)
def section(context: template.Context, name: str, words: str, drawing: str = "", folders: str = "") -> dict[str, Any]:
    """A tab. It is marked on its own page, and on those under its address or under one of `folders`."""
    url, path = reverse(name), getattr(context.get("request"), "path", "/?")
    is_inside = path.split("/")[1] in [url.split("/")[1], *folders.split()]
    current = "page" if path == url else "true" if is_inside else ""
    return {"url": url, "words": words, "drawing": drawing, "current": current}


@register.filter
def figure(number: int | None) -> str:
    return "–" if number is None else formatting.grouped(number)


@register.filter
def percentage(number: object) -> str:
    return gettext("%(percent)s%%") % {"percent": number}


@register.filter
def lookup(mapping: Mapping[Any, Any], key: Any) -> Any:
    return mapping.get(key)


@register.filter
def direction(letter: str) -> str:
    return DIRECTION_NAMES[letter]


@register.filter
def time_left(seconds: int) -> str:
    """Rounded up, so that it never shows 0 early. static/js/site/daily-countdown.js counts it down."""
    hours, minutes = divmod(ceil(seconds / 60), 60)
    words = gettext("%(hours)s h %(minutes)s min") if hours else gettext("%(minutes)s min")
    return words % {"hours": hours, "minutes": minutes}


@register.filter
def labelled(value: int, theme: str) -> str:
    """What the theme writes on a tile of this value."""
    return themes.label(theme, value)


@register.filter
def signed(number: int) -> str:
    """A difference, with a plus or a true minus sign."""
    return ("+" if number > 0 else "−") + formatting.grouped(abs(number)) if number else "0"
