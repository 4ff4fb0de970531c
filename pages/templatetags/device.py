"""What a page tells its scripts."""

from functools import cache
from json import JSONEncoder
from typing import Any

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html_join, json_script
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from accounts.forms.preferences import settings_of
from accounts.models import Player
from games import themes
from games.tickets import standing_of
from pages.early_input import EARLY_INPUT
from pages.script_texts import catalogue


class _Unescaped(JSONEncoder):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.ensure_ascii = False


register = template.Library()
register.filter(settings_of)
register.filter(standing_of)


@register.simple_tag
def worker_url() -> str:
    """None while developing, since its cache would hide every edit."""
    return "" if settings.DEBUG else f"{reverse('service-worker')}?lang={get_language()}"


@register.simple_tag
def early_input() -> SafeString:
    """Inline and ahead of the stylesheets, so that it runs before the board is on screen."""
    return mark_safe(f"<script>{EARLY_INPUT}</script>")


@register.simple_tag
def preload(folder: str, modules: str) -> SafeString:
    """Left to find these import by import, a phone would wait several more round trips."""
    addresses = ([static(f"js/{folder}/{name}.js")] for name in modules.split())
    return format_html_join("", '<link rel="modulepreload" href="{}">', addresses)


@register.simple_tag
@cache
def words(language: str) -> SafeString:
    return json_script(catalogue(language), "words", _Unescaped)


@register.simple_tag
def ladders() -> dict[str, str]:
    return {theme: themes.ladder(theme) for theme in Player.Theme.values}
