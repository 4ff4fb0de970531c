from typing import Any

from django import template

from trophies import art
from trophies.models import Trophy

register = template.Library()


@register.inclusion_tag("trophies/_medal.html")
def medal(trophy: Trophy) -> dict[str, Any]:
    return {"medal": art.medal_of(trophy)}
