"""What a lesson is worth: the figures of the pupil who knows it, beside those of the pupil before."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.formatting import grouped
from coach.habits.figures import pupil_figures


class Bar(NamedTuple):
    name: str
    figure: str
    length: int  # Out of 100.


class Gain(NamedTuple):
    measure: str
    bars: list[Bar]


class Worth(NamedTuple):
    games: int
    gains: list[Gain]


def worth_of(lesson: int) -> Worth:
    """The share of 2048s is left out until it reaches 1%."""
    before, after = pupil_figures()[lesson - 1 : lesson + 1]
    gains = [_gain(_("Typical score"), before.median_score, after.median_score, grouped)]
    if after.percent_2048:
        gains.append(_gain(_("Games that reach 2048"), before.percent_2048, after.percent_2048, _percent))
    return Worth(after.games, gains)


def _gain(measure: str, before: int, after: int, written: Callable[[int], str]) -> Gain:
    figures = {_("Without it"): before, _("With it"): after}
    longest = max(before, after)
    return Gain(measure, [Bar(name, written(figure), 100 * figure // longest) for name, figure in figures.items()])


def _percent(number: int) -> str:
    return _("%(percent)s%%") % {"percent": number}
