"""Downloading a player's data, deleting their online records, and deleting their account."""

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts import limits
from accounts.http import Missing
from accounts.sessions import cookie
from accounts.site_name import file_name
from accounts.visitors import player_of
from play.views.form_actions import confirmed
from play.views.questions import ask
from profiles import deleting, players
from profiles.export import export


@require_safe
def download(request: HttpRequest) -> StreamingHttpResponse:
    """Streamed, so a history of any size fits in memory."""
    if (player := player_of(request)).pk is None:
        raise Missing(_("Twofold holds nothing about you."))
    limits.count("downloads of your data", player.pk)
    headers = {"Content-Disposition": f'attachment; filename="{file_name("data.json")}"'}
    return StreamingHttpResponse(export(player), content_type="application/json", headers=headers)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required(redirect_field_name=None)
def delete_records(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return ask(request, "records", request.path)
    if not confirmed(request):
        return redirect("delete-records")
    if players.delete_online_records(player_of(request).pk):
        message = _("Your online records are deleted. Your history, Bests and trophies are as they were.")
    else:
        message = _(
            "Your online records are off the leaderboards, and will be erased within minutes. "
            "Your history, Bests and trophies are as they were."
        )
    messages.success(request, message)
    return redirect("settings")


@require_http_methods(["GET", "HEAD", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    if (player := player_of(request)).pk is None:  # As when the form is sent a second time.
        return redirect("title")
    if request.method != "POST":
        return ask(request, "account", request.path)
    if not confirmed(request):
        return redirect("delete-account")
    if player.user and player.user.has_usable_password():
        limits.count("password checks", player.pk)
        if not player.user.check_password(request.POST.get("password", "")):
            messages.warning(request, _("That is not your password. Nothing was deleted."))
            return redirect("delete-account")
    if deleting.delete(player.pk):
        message = _("Everything is deleted. Thank you for playing.")
    else:
        message = _("You are gone from the site, and your runs will be erased within minutes. Thank you for playing.")
    auth.logout(request)
    cookie.forget_on_device(request, player, unsaved_too=True)
    messages.success(request, message)
    return redirect("title")
