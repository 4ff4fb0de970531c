"""A player's say over their data: download it, take it off the boards, or delete it all."""

from collections.abc import Iterator

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts import limits, sessions
from accounts.http import Missing
from accounts.models import Player
from accounts.site_name import file_name
from accounts.visitors import player_of
from games.models import Export, Setback
from play import deleting, exporting, players
from play.export import export
from play.views.doors import confirmed
from play.views.questions import ask


def _known(request: HttpRequest) -> Player:
    if (player := player_of(request)).pk is None:
        raise Missing(_("This site holds nothing about you."))
    return player


def _as_file(content: Iterator[str] | Iterator[bytes]) -> StreamingHttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{file_name("data.json")}"'}
    return StreamingHttpResponse(content, content_type="application/json", headers=headers)


@require_safe
def download(request: HttpRequest) -> StreamingHttpResponse:
    """Written as it is sent, however long the past is."""
    player = _known(request)
    limits.count("downloads of your data", player.pk)
    return _as_file(export(player))


@require_http_methods(["GET", "HEAD", "POST"])
def preparation(request: HttpRequest) -> HttpResponse:
    player = _known(request)
    if request.method == "POST":
        limits.count("downloads of your data", player.pk)
        exporting.request(player.pk)
        return redirect("prepare-data")
    asked = Export.objects.of(player).kept().first()
    failed = asked and asked.queued_at and Setback.objects.has_failed(exporting.prepare, asked.pk)
    return render(request, "play/download.html", {"export": asked, "failed": failed})


@require_safe
def prepared(request: HttpRequest) -> HttpResponse | StreamingHttpResponse:
    player = _known(request)
    if (ready := Export.objects.of(player).kept().filter(queued_at=None).first()) is None:
        return redirect("prepare-data")
    limits.count("downloads of your data", player.pk)
    return _as_file(exporting.read(ready))


@require_http_methods(["GET", "HEAD", "POST"])
@login_required(redirect_field_name=None)
def delete_records(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return ask(request, "records", request.path)
    if not confirmed(request):
        return redirect("delete-records")
    if players.delete_online_records(player_of(request).pk):
        words = _("Your online records are deleted. Your history, Bests and trophies are as they were.")
    else:
        words = _(
            "Your online records are off the boards, and will be erased within minutes. "
            "Your history, Bests and trophies are as they were."
        )
    messages.success(request, words)
    return redirect("settings")


@require_http_methods(["GET", "HEAD", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return ask(request, "account", request.path) if player_of(request).pk else redirect("title")
    player = _known(request)
    if not confirmed(request):
        return redirect("delete-account")
    if player.user and player.user.has_usable_password():
        limits.count("password checks", player.pk)
        if not player.user.check_password(request.POST.get("password", "")):
            messages.warning(request, _("That is not your password. Nothing was deleted."))
            return redirect("delete-account")
    if deleting.delete(player.pk):
        words = _("Everything is deleted. Thank you for playing.")
    else:
        words = _("You are gone from the site, and your runs will be erased within minutes. Thank you for playing.")
    auth.logout(request)
    sessions.forget_on_device(request, player, unsaved_too=True)
    messages.success(request, words)
    return redirect("title")
