"""The forms that begin a run of a challenge."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.figures import grouped
from accounts.visitors import player_of, stored_player_of
from clubs import challenges
from clubs.outcomes import maker_name
from clubs.visibility import Viewer
from play import challenging, flow
from play.views.doors import door


@door
def attempt(request: HttpRequest, key: str) -> flow.Outcome | HttpResponse:
    challenge = Viewer(player_of(request)).challenge(key)  # A dead link makes no guest.
    outcome = challenging.attempt(stored_player_of(request).pk, key)
    if outcome.created:
        words = _("%(name)s scored %(score)s on these tiles. You have one attempt, with no Undo.")
        messages.info(request, words % {"name": maker_name(challenge.maker), "score": grouped(challenge.run.score)})
    return outcome if outcome.run.is_open else redirect(challenge)


@door
def rematch(request: HttpRequest, key: str) -> flow.Outcome:
    player = player_of(request)
    challenges.require_maker(player, Viewer(player).challenge(key))
    return challenging.rematch(player.pk, key)
