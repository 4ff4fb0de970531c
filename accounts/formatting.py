"""Numbers and dates as the reader's language writes them."""

from datetime import date
from functools import cache

from django.utils import dateformat
from django.utils.formats import number_format
from django.utils.translation import get_language, pgettext, pgettext_lazy

_DATES = {
    # Translators: The letters are those of Django's `date` filter. This one gives 5 Nov 2026.
    "date": pgettext_lazy("date format", "j M Y"),
    "date and time": pgettext_lazy("date format", "j M Y, H:i"),
    "day": pgettext_lazy("date format", "j F"),
    "day and year": pgettext_lazy("date format", "j F Y"),
    "month": pgettext_lazy("date format", "F Y"),
    "weekday": pgettext_lazy("date format", "l j F"),
    "weekday and time": pgettext_lazy("date format", "l j F, H:i"),
    "weekday and year": pgettext_lazy("date format", "l j F Y"),
}


def grouped(number: int) -> str:
    return f"{number}" if abs(number) < 1000 else number_format(number, force_grouping=True)


def written(moment: date, style: str = "date") -> str:
    return dateformat.format(moment, _pattern(get_language(), style))


@cache
def _pattern(language: str, style: str) -> str:
    """`language` is the active one, which keeps each language's patterns apart in the cache."""
    return str(_DATES[style])


def place(rank: int) -> str:
    """A place in a ranking, which in many languages differs from humanize's ordinal."""
    if rank == 1:
        return pgettext("place", "1st")
    endings = {
        # Translators: 21st, 31st and so on. Most languages write this and the next three alike.
        1: pgettext("place", "%(rank)sst"),
        2: pgettext("place", "%(rank)snd"),
        3: pgettext("place", "%(rank)srd"),
    }
    ending = None if rank % 100 in {11, 12, 13} else endings.get(rank % 10)
    return (ending or pgettext("place", "%(rank)sth")) % {"rank": grouped(rank)}
