"""The help pages and the web app manifest."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.visitors import player_of
from games import themes
from games.engine import GOAL_TILE, MODES, State, move, slide
from hosting.models import Site
from pages import bot_tables
from profiles.views.language import named_in_address

_EXAMPLE = (2, 0, 2, 4, *[0] * 12)
_EXAMPLE_SEED = 2048
_BOTS = {
    "random": _("Any move that changes the board."),
    "corner": _(
        "Down if it can, then Left, then Right, and Up only when it must. It lasts nearly twice as long as Random."
    ),
    "greedy": _(
        "The slide that looks best at once: free squares, the top tile in a corner, and neighbours close in value."
    ),
    "planner": _("As Greedy, but it weighs every place where the next tile may land, and its best reply to each."),
    "planner+": _("As Planner, one tile and one reply further."),
    "coach": _("Looks further still, with a much finer sense of a good board. It is the one that reviews your runs."),
    "par": _("Not a bot, but the highest score found for 300 moves, by a search that sees every tile in advance."),
}


@require_safe
def help_page(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/help.html", help_context(player_of(request).theme))


def help_context(theme: str) -> dict[str, Any]:
    slid, moved = slide(_EXAMPLE, "L"), move(State(_EXAMPLE), _EXAMPLE_SEED, "L")
    assert moved
    rows = [(*row, *[0] * 12) for row in [(2, 2, 2, 2), (2, 2, 4, 0)]]
    return {
        "before": _EXAMPLE,
        "slid": slid,
        "after": moved.cells,
        "modes": MODES.values(),
        "merges": [(row[:4], slide(row, "L").cells[:4], slide(row, "L").points) for row in rows],
        "themes": Player.Theme.choices,
        "values": [2**rank for rank in range(1, 15)],
        **_labels(theme),
    }


def _labels(theme: str) -> dict[str, str]:
    """The tiles that the text names, as the player sees them on the board."""
    named = {"first": 2, "second": 4, "goal": GOAL_TILE, "mini_goal": MODES["mini"].goal_tile or GOAL_TILE}
    return {name: themes.label(theme, value) for name, value in named.items()}


@require_safe
def bots(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/bots.html", {"bots": _BOTS, "figures": bot_tables.figures()})


@require_safe
@named_in_address
def manifest(request: HttpRequest) -> HttpResponse:
    name = Site.current().name
    icons = [
        {
            "src": static(f"icons/icon-{side}.png"),
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": purpose,
        }
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    body = {
        "id": "/",
        "name": name,
        "short_name": name,
        "description": _("The 2048 tile game, with a Daily, trophies, rankings and a coach."),
        "lang": get_language(),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#faf5ea",
        "theme_color": "#1f2140",
        "icons": icons,
    }
    return JsonResponse(body, content_type="application/manifest+json", headers={"Cache-Control": "max-age=3600"})
