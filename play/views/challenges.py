"""The forms that begin a run of a challenge."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.formatting import grouped
from accounts.visitors import player_of, stored_player_of
from clubs import challenges
from clubs.forms import NicknameForm
from clubs.outcomes import maker_name
from clubs.views.challenges import page
from clubs.visibility import Viewer
from play import challenging, flow
from play.views.form_actions import form_action


@require_http_methods(["GET", "HEAD", "POST"])
def attempt(request: HttpRequest, key: str) -> HttpResponse:
    """A refused nickname is shown at this address, so Back and a reload can ask for it with a GET."""
    if request.method == "POST":
        return _attempt(request, key=key)
    return redirect(Viewer(player_of(request)).challenge(key))


@form_action
def _attempt(request: HttpRequest, key: str) -> flow.Outcome | HttpResponse:
    challenge = Viewer(player_of(request)).challenge(key)  # First, so that a bad link creates no guest.
    form = NicknameForm(request.POST)
    if request.POST.get("nickname") and not form.is_valid():
        return page(request, key, form)
    nickname = form.cleaned_data["nickname"] if form.is_valid() else ""
    try:
        outcome = challenging.attempt(stored_player_of(request).pk, key, nickname)
    except ValidationError as error:
        form.add_error("nickname", error)
        return page(request, key, form)
    if outcome.created:
        words = _("%(name)s scored %(score)s on these tiles. You have one attempt, with no Undo.")
        messages.info(request, words % {"name": maker_name(challenge.run), "score": grouped(challenge.run.score)})
    return outcome if outcome.run.is_open else redirect(challenge)


@form_action
def rematch(request: HttpRequest, key: str) -> flow.Outcome:
    player = player_of(request)
    challenges.finished_run(player, Viewer(player).challenge(key))  # A visitor has no row to lock.
    return challenging.rematch(player.pk, key)
