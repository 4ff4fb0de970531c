from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from trophies import art
from trophies.models import Trophy

register = template.Library()


@register.simple_tag
def medal(trophy: Trophy) -> SafeString:
    return _drawn(art.medal_of(trophy))


@lru_cache(maxsize=256)
def _drawn(medal: art.Medal) -> SafeString:
    return render_to_string("trophies/_medal.html", {"medal": medal})
