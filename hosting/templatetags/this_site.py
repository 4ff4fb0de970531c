"""The site's name and access state, for templates that may be rendered without a request."""

from django import template

from accounts import access
from hosting.models import Site

register = template.Library()


@register.simple_tag(takes_context=True)
def current_site(context: template.Context) -> Site:
    """A page that must not touch the database brings its own `this_site`."""
    site: Site = context.get("this_site") or access.site_of(context.get("request"))
    return site


@register.simple_tag(takes_context=True)
def is_shut_out(context: template.Context) -> bool:
    """Whether the reader may see only the sign-in pages. Offline pages are only for those who have access."""
    if context.get("shell"):
        return False
    user = context.get("user")
    if user and user.is_authenticated:
        return bool(user.must_change_password)
    return access.members_only(context.get("request"), context.get("this_site"))
