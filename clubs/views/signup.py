"""A club's link as an invitation to the site.

Where sign-up needs an invitation, the new member joins in the sign-up's own transaction. Otherwise one free place
would admit any number of people.
"""

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import access, admission, visitors
from accounts.http import Missing
from accounts.models import User
from clubs import keys, membership
from clubs.models import Club
from games.errors import Refused

AGREED = "club_invite"  # A session key: the invite that a guest accepted.


def _take_place(request: HttpRequest, user: User, key: str) -> bool:
    if access.signup(request) != "invite":
        return True
    try:
        club, _is_new = membership.join(visitors.player_for_new_member(request, user).pk, key)
    except (Missing, Refused):
        return False
    request.session.pop(AGREED, None)
    messages.success(request, _("You have joined %(club)s.") % {"club": club.name})
    return True


def _note(key: str) -> str:
    if access.signup() != "invite" or not (club := Club.objects.filter(invite=keys.key_in(key)).first()):
        return ""
    message = _("When you sign up, you join %(club)s. Its members see your name, results, replays and records.")
    return message % {"club": club.name}


invites_to_the_site = admission.invitation(membership.has_room, _take_place, _note)
