"""The top of the admin's first page. Each part needs the permission of the list that it leads to."""

from typing import Any

from django import template

from accounts import access
from accounts.models import User
from games.models import TaskRetry
from hosting import usage
from hosting.models import Check, Report

register = template.Library()
_SERIES = {"players": "Players", "runs": "Runs", "dailies": "Dailies finished"}


@register.inclusion_tag("admin/hosting/overview.html", takes_context=True)
def overview(context: template.Context) -> dict[str, Any]:
    perms = context["perms"]
    days = usage.recent_days() if "games.view_run" in perms else []
    return {
        "perms": perms,
        "days": days,
        "charts": [_chart(title, [getattr(day, name) for day in days]) for name, title in _SERIES.items() if days],
        "dates": [day.date for day in days],
        "members": User.objects.count,
        "reports": Report.objects.open().count,
        "held": Check.objects.held().count,
        "failed": TaskRetry.objects.failed().count,
        "signup": access.signup(context.get("request")),
        "members_only": access.members_only(context.get("request")),
    }


def _chart(title: str, values: list[int]) -> dict[str, Any]:
    return {"title": title, "values": values, "today": values[-1], "most": max(values)}
