"""The site's own words, for templates that may be drawn with no request."""

from django import template
from django.conf import settings

from hosting.models import Site

register = template.Library()


@register.simple_tag(takes_context=True)
def current_site(context: template.Context) -> Site:
    """A page that must not touch the database brings its own `this_site`."""
    return context.get("this_site") or Site.current()


@register.simple_tag(takes_context=True)
def is_shut_out(context: template.Context) -> bool:
    """Whether the reader may see only the way in. An offline shell is for those who are in."""
    if context.get("shell"):
        return False
    user = context.get("user")
    if user and user.is_authenticated:
        return bool(user.must_change_password)
    return bool(settings.MEMBERS_ONLY)
