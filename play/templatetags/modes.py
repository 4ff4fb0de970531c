"""Modes and tiles in the reader's language and theme."""

from django import template

from games import themes
from games.names import mode_name

register = template.Library()
register.filter(mode_name)


@register.filter
def labelled(value: int, theme: str) -> str:
    """What the theme writes on a tile of this value."""
    return themes.label(theme, value)


@register.filter
def signed(number: int) -> str:
    """A difference, with a plus or a true minus sign."""
    return f"{number:+,}".replace("-", "−") if number else "0"
