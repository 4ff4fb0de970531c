"""A run's picture and its public link."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.http import Missing, is_htmx
from dailies.models import ShareLink
from dailies.sharing import summarise
from games.models import Run
from games.owning import own_run


def share_context(request: HttpRequest, run: Run) -> dict[str, Any]:
    link = ShareLink.objects.filter(run=run).first()
    return {"summary": summarise(run), "link": link and request.build_absolute_uri(link.get_absolute_url())}


def _own(request: HttpRequest, run_id: UUID) -> Run:
    return own_run(request, run_id, Run.objects.scored())


def _linked(key: str) -> Run:
    if (run := Run.objects.filter(sharelink__key=key).first()) is None:
        raise Missing("This link has been withdrawn, or never existed.")
    return run


def _picture(request: HttpRequest, run: Run) -> HttpResponse:
    from dailies.picture import draw  # Pillow is loaded only by processes that are asked for a picture.

    limits.count("pictures", limits.address_of(request))
    disposition = f'inline; filename="twofold-{slugify(run.title)}.png"'
    return HttpResponse(draw(summarise(run)), "image/png", headers={"Content-Disposition": disposition})


@require_safe
def picture(request: HttpRequest, run_id: UUID) -> HttpResponse:
    return _picture(request, _own(request, run_id))


@require_POST
def link(request: HttpRequest, run_id: UUID) -> HttpResponse:
    run = _own(request, run_id)
    if "withdraw" in request.POST:
        ShareLink.objects.filter(run=run).delete()
    else:
        ShareLink.objects.get_or_create(run=run)
    if not is_htmx(request):
        return redirect(run)
    return render(request, "dailies/_share.html", {"run": run, **share_context(request, run)})


@require_safe
def shared(request: HttpRequest, key: str) -> HttpResponse:
    context = {"summary": summarise(_linked(key)), "url": request.build_absolute_uri(request.path)}
    return render(request, "dailies/shared.html", context)


@require_safe
def shared_picture(request: HttpRequest, key: str) -> HttpResponse:
    return _picture(request, _linked(key))
