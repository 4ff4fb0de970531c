"""Modes and tiles in the reader's language and theme."""

from django import template

from accounts.formatting import grouped
from games import themes
from games.names import bot_name, mode_name

register = template.Library()
register.filter(bot_name)
register.filter(mode_name)


@register.filter
def labelled(value: int, theme: str) -> str:
    """What the theme writes on a tile of this value."""
    return themes.label(theme, value)


@register.filter
def signed(number: int) -> str:
    """A difference, with a plus or a true minus sign."""
    return ("+" if number > 0 else "−") + grouped(abs(number)) if number else "0"
