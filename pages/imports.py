"""The import page: bringing a game by file or paste, and the list of those brought."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods, require_POST

from accounts import limits, visitors
from coach.imports import storing
from games import formats
from games.engine import RecordError
from games.errors import Refused
from games.models import Run

_LONGEST_DECODED = 1 << 20  # Bytes. A longer paste is read as a file is, and not shown again.


@csrf_exempt  # The check reads the form, so it comes once the encoding is set.
def page(request: HttpRequest) -> HttpResponse:
    if request.content_type == "multipart/form-data":
        request.encoding = "latin-1"  # As UTF-8, one emoji would make a long paste take four times the memory.
    return _page(request)


@csrf_protect
@require_http_methods(["GET", "HEAD", "POST"])
def _page(request: HttpRequest) -> HttpResponse:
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
        return formats.read_upload(file, storing.MOST_MOVES)
    if len(pasted := _pasted(request)) > _LONGEST_DECODED:
        return formats.read_file(pasted, storing.MOST_MOVES)
    if not (text := pasted.decode(errors="replace")) or text.isspace():
        raise RecordError(_("Choose a file, or paste a game."))
    return formats.read_text(text, storing.MOST_MOVES)


def _pasted(request: HttpRequest) -> bytes:
    """As the browser sent it, in UTF-8."""
    return request.POST.get("text", "").encode(request.encoding or "utf-8")


def _render(request: HttpRequest, status: int = 200, **context: Any) -> HttpResponse:
    is_short = len(request.POST.get("text", "")) <= _LONGEST_DECODED
    context |= {
        "text": _pasted(request).decode(errors="replace") if is_short else "",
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
