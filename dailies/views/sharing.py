"""A run's share card, its picture and its public link."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import retarget

from accounts import limits
from accounts.http import HtmxRequest, Missing
from accounts.links import absolute_url, makers_language
from accounts.models import Player
from accounts.site_name import file_name
from accounts.visitors import player_of
from dailies.models import ShareLink
from dailies.sharing import summarise
from dailies.status import DailyStatus
from games import showing
from games.lookups import own_run
from games.models import Run


def share_context(request: HttpRequest, run: Run, daily_status: DailyStatus | None = None) -> dict[str, Any]:
    stored = ShareLink.objects.filter(run=run).first()
    link = absolute_url(request, stored.get_absolute_url()) if stored else None
    address = link if link and showing.is_shown(run) else _site_url(request)
    return {"summary": summarise(run, address, daily_status), "link": link}


def _site_url(request: HttpRequest) -> str:
    return absolute_url(request, reverse("title"))


def _own_scored_run(request: HttpRequest, run_id: UUID) -> Run:
    return own_run(request, run_id, Run.objects.scored())


def _link_or_404(request: HttpRequest, key: str) -> ShareLink:
    if (link := ShareLink.objects.select_related("run").filter(key=key).first()) is None:
        raise Missing(_("This link has been withdrawn, or never existed."))
    if cause := showing.why_not_shown(link.run):
        is_own = link.run.player_id == player_of(request).pk
        raise Missing(cause if is_own else _("This score is not being shown."))
    return link


def _picture(request: HttpRequest, run: Run, language: str) -> HttpResponse:
    limits.count("pictures", limits.address_of(request))
    from dailies.picture import draw_legibly  # Pillow is loaded only by processes that are asked for a picture.

    with translation.override("en"):  # A file's name keeps to ASCII.
        disposition = content_disposition_header(False, file_name(f"{slugify(run.title)}.png")) or ""
    with translation.override(language):
        image = draw_legibly(lambda: summarise(run, _site_url(request)))
    return HttpResponse(image, "image/png", headers={"Content-Disposition": disposition})


@require_safe
def picture(request: HttpRequest, run_id: UUID) -> HttpResponse:
    return _picture(request, _own_scored_run(request, run_id), makers_language())


@require_safe
def card(request: HttpRequest, run_id: UUID) -> HttpResponse:
    """The card once it is complete. Until then, only the polling element, so that selected text stays selected.

    With `?now`, the card as it is.
    """
    run = _own_scored_run(request, run_id)
    context = {"run": run, **share_context(request, run)}
    if "now" in request.GET:
        return render(request, "dailies/_share.html", context)
    if context["summary"].pending:
        return render(request, "dailies/_share.html#poll", context)
    return retarget(render(request, "dailies/_share.html", context), "#share")


@require_POST
def link(request: HtmxRequest, run_id: UUID) -> HttpResponse:
    run, refusal = _own_scored_run(request, run_id), ""
    with transaction.atomic():
        Player.objects.lock(run.player_id)  # A deletion then comes wholly before this, or wholly after.
        if "withdraw" in request.POST:
            ShareLink.objects.filter(run=run).delete()
        elif not (refusal := showing.why_not_shown(run)):
            ShareLink.objects.get_or_create(run=run)
    if request.htmx:
        return render(request, "dailies/_share.html", {"run": run, "refusal": refusal, **share_context(request, run)})
    if refusal:
        messages.warning(request, refusal)
    return redirect(f"{run.get_absolute_url()}#share")


@require_safe
def shared(request: HttpRequest, key: str) -> HttpResponse:
    link = _link_or_404(request, key)
    run, summary = link.run, summarise(link.run)
    with translation.override(link.language):
        preview = {"title": run.title, "figures": summary.figures}
    context = {"summary": summary, "preview": preview, "url": absolute_url(request, request.path), "mode": run.mode}
    return render(request, "dailies/shared.html", context | _play_options(player_of(request), run))


def _play_options(reader: Player, run: Run) -> dict[str, Any]:
    """How the reader can play the same game. A run of their own is opened, never replaced."""
    own = Run.objects.of(reader).in_place_of(Run(mode=run.mode, puzzle=run.puzzle)).first()
    if not run.puzzle:
        return {"own": own}
    daily_status = DailyStatus(reader)
    return {
        "own": own,
        "puzzle": run.puzzle,
        "opened": daily_status.has_opened(run.puzzle),
        "records": daily_status.can_record(run.puzzle),
    }


@require_safe
def shared_picture(request: HttpRequest, key: str) -> HttpResponse:
    link = _link_or_404(request, key)
    return _picture(request, link.run, link.language)
