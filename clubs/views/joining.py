"""The list of one's clubs and challenges, and creating or joining a club."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import access
from accounts.visitors import player_of
from clubs import boards, challenge_lists, membership, periods
from clubs.forms import NameForm
from clubs.models import Membership
from clubs.views.confirmation import name_form, refuse_name
from clubs.views.signup import AGREED, invites_to_the_site
from clubs.visibility import Viewer
from games.errors import Refused

CHALLENGES_LISTED = 30


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    viewer = Viewer(player_of(request))
    puzzle = periods.puzzle(viewer.daily_status, None)
    context = {
        "places": boards.places(viewer, puzzle),
        "attempts": challenge_lists.recent(viewer.player)[:CHALLENGES_LISTED],
        "form": name_form(request),
        "no_more": membership.why_no_more_clubs(viewer.player),
        "most_members": membership.MOST_MEMBERS,
        "most_clubs": membership.MOST_CLUBS,
    }
    return render(request, "clubs/index.html", context)


@require_POST
@login_required(redirect_field_name=None)
def make(request: HttpRequest) -> HttpResponse:
    if not (form := NameForm(request.POST)).is_valid():
        return refuse_name(request, "clubs")
    try:
        club = membership.make_once(player_of(request).pk, form.cleaned_data["name"])
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return redirect("clubs")
    return redirect("club-members", club.pk)


@invites_to_the_site
@require_http_methods(["GET", "HEAD", "POST"])
def invite(request: HttpRequest, key: str) -> HttpResponse:
    """Explain what members see, and join on a POST. A guest's consent stays in the session until they sign in."""
    player, club = player_of(request), membership.invited_to(key)
    if Membership.objects.of(player).filter(club=club).exists():
        return redirect(club)
    cause = membership.why_not_joinable(player, club)
    agreed = request.method == "POST" or (player.is_member and request.session.pop(AGREED, None) == club.invite)
    if cause or not agreed:
        return render(request, "clubs/invite.html", {"club": club, "size": club.memberships.count(), "cause": cause})
    if player.is_member:
        return _join(request, key)
    request.session[AGREED] = club.invite
    signs_in = "sign_in" in request.POST or access.signup(request) == "closed"
    return redirect(f"{reverse('account_login' if signs_in else 'account_signup')}?next={club.invite_path}")


def _join(request: HttpRequest, key: str) -> HttpResponse:
    try:
        club, is_new = membership.join(player_of(request).pk, key)
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return redirect("clubs")
    if is_new:
        messages.success(request, _("You have joined %(club)s.") % {"club": club.name})
    return redirect(club)
