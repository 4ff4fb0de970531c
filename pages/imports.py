"""The import page: bringing a game by file or paste, and the list of those brought."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts import limits, visitors
from coach.imports import storing
from games import formats
from games.engine import RecordError
from games.errors import Refused
from games.models import Run

_LONGEST_SHOWN_AGAIN = 500_000  # Characters of pasted text.


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _render(request)
    try:
        return _import(request)
    except formats.PartlyRead as error:
        return _render(request, 400, error=error, offer=error.game, offer_json=error.game.record.as_text())
    except (RecordError, Refused) as error:
        return _render(request, 400, error=error)


def _import(request: HttpRequest) -> HttpResponse:
    player = visitors.player_of(request)
    limits.count("imports", player.pk if player.is_member else limits.address_of(request))
    storing.require_importable(player, game := _read(request))
    run, is_new = storing.store(visitors.stored_player_of(request), game)
    visitors.renew(request, player)
    if not is_new:
        messages.info(request, _("You had already imported this game."))
    return redirect(run)


def _read(request: HttpRequest) -> formats.Game:
    if file := request.FILES.get("file"):
        return formats.read_file(file.read(), storing.MOST_MOVES)
    if not (text := request.POST.get("text", "")) or text.isspace():
        raise RecordError(_("Choose a file, or paste a game."))
    return formats.read_text(text, storing.MOST_MOVES)


def _render(request: HttpRequest, status: int = 200, **context: Any) -> HttpResponse:
    text = request.POST.get("text", "")
    context |= {
        "text": text if len(text) <= _LONGEST_SHOWN_AGAIN else "",
        "runs": Run.objects.of(visitors.player_of(request)).imported().order_by("-ended_at"),
        "most_bytes": formats.MAX_FILE_BYTES,
        "too_large": formats.too_large(),
    }
    return render(request, "pages/import.html", context, status=status)


@require_POST
def delete(request: HttpRequest, run_id: UUID) -> HttpResponse:
    player = visitors.player_of(request)
    if player.pk and storing.delete(player.pk, run_id):
        messages.success(request, _("The imported game is deleted."))
    return redirect("import")
