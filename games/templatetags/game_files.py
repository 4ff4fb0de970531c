from django import template

from games.formats import verse
from games.models import Run

register = template.Library()


@register.filter
def fits_2048verse(run: Run) -> bool:
    return not verse.why_not_writable(run.rules.size, run.start, run.move_count)
