"""A club's members, its invite link and the owner's tools."""

from collections.abc import Callable
from functools import wraps
from io import BytesIO
from uuid import UUID

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.http import whole_number
from accounts.links import absolute_url
from accounts.visitors import player_of
from clubs import membership
from clubs.forms import NameForm
from clubs.models import Membership
from clubs.views.confirmation import ask, confirmation_view, name_form, refuse_name, unconfirmed
from clubs.visibility import Viewer
from games.errors import Refused

Tool = Callable[[HttpRequest, Membership], HttpResponse]


def _own_membership(request: HttpRequest, club_id: UUID) -> Membership:
    return Viewer(player_of(request)).membership(club_id)


def _members_url(own: Membership) -> str:
    return reverse("club-members", args=[own.club_id])


@require_safe
@login_required
def members(request: HttpRequest, club_id: UUID) -> HttpResponse:
    own = _own_membership(request, club_id)
    context = {
        "club": own.club,
        "own": own,
        "members": own.club.memberships.select_related("player__user"),
        "most": membership.MOST_MEMBERS,
        "link": absolute_url(request, own.club.invite_path),
        "form": name_form(request, own.club.name),
    }
    return render(request, "clubs/members.html", context)


@require_safe
def qr_code(request: HttpRequest, club_id: UUID) -> HttpResponse:
    link = absolute_url(request, _own_membership(request, club_id).club.invite_path)
    limits.count("pictures", limits.address_of(request))
    segno.make_qr(link, error="m").save(file := BytesIO(), kind="svg", scale=8, dark="#1f2140", light="#fff")
    return HttpResponse(file.getvalue(), "image/svg+xml")


def _owner_view(tool: Tool) -> Callable[[HttpRequest, UUID], HttpResponse]:
    """Make a view of one of the owner's tools. A question that no longer applies leads back to the members."""

    @confirmation_view
    @wraps(tool)
    def view(request: HttpRequest, club_id: UUID) -> HttpResponse:
        own, acts = _own_membership(request, club_id), request.method == "POST"
        if not (acts or own.is_owner):
            return redirect(_members_url(own))
        try:
            return tool(request, membership.require_owner(own))
        except Refused as refusal:
            if acts:
                messages.warning(request, str(refusal))
            return redirect(_members_url(own))

    return view


def _done(request: HttpRequest, message: str, then: str) -> HttpResponse:
    messages.success(request, message)
    return redirect(then)


def _chosen(request: HttpRequest, own: Membership) -> Membership:
    fields = request.POST if request.method == "POST" else request.GET
    return membership.other_member(own, whole_number(fields.get("member", ""), "member"))


@_owner_view
def rename(request: HttpRequest, own: Membership) -> HttpResponse:
    if request.method != "POST":
        return redirect(_members_url(own))
    if not (form := NameForm(request.POST)).is_valid():
        return refuse_name(request, "club-members", own.club_id)
    membership.rename(own.player_id, own.club_id, name := form.cleaned_data["name"])
    return _done(request, _("The club is now called %(club)s.") % {"club": name}, _members_url(own))


@_owner_view
def renew(request: HttpRequest, own: Membership) -> HttpResponse:
    if unconfirmed(request):
        return ask(request, "renew", _members_url(own))
    membership.renew(own.player_id, own.club_id)
    return _done(request, _("This is the new invite link. The old one no longer works."), _members_url(own))


@_owner_view
def remove(request: HttpRequest, own: Membership) -> HttpResponse:
    other = _chosen(request, own)
    if unconfirmed(request):
        return ask(request, "remove", _members_url(own), member=other)
    membership.remove(own.player_id, own.club_id, other.pk)
    return _done(request, _("%(name)s has been removed.") % {"name": other}, _members_url(own))


@_owner_view
def hand_over(request: HttpRequest, own: Membership) -> HttpResponse:
    other = _chosen(request, own)
    if unconfirmed(request):
        return ask(request, "hand-over", _members_url(own), member=other)
    membership.hand_over(own.player_id, own.club_id, other.pk)
    return _done(request, _("%(name)s now owns the club.") % {"name": other}, _members_url(own))


@_owner_view
def delete(request: HttpRequest, own: Membership) -> HttpResponse:
    if unconfirmed(request):
        return ask(request, "delete", _members_url(own), club=own.club)
    membership.delete(own.player_id, own.club_id)
    return _done(request, _("%(club)s has been deleted.") % {"club": own.club}, "clubs")


@confirmation_view
def leave(request: HttpRequest, club_id: UUID) -> HttpResponse:
    own = _own_membership(request, club_id)
    if unconfirmed(request):
        heir = own.club.memberships.exclude(pk=own.pk).first()
        return ask(request, "leave", _members_url(own), club=own.club, own=own, heir=heir)
    membership.leave(own.player_id, club_id)
    return _done(request, _("You have left %(club)s.") % {"club": own.club}, "clubs")
