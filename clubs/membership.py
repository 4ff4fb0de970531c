"""Making, joining, leaving and running a club. Each change locks the acting player, then the club."""

from uuid import UUID

from django.db import transaction
from django.db.models import Count, Q
from django.utils.translation import gettext as _

from accounts import limits
from accounts.http import Forbidden, Missing
from accounts.models import Player
from clubs import keys
from clubs.models import Club, Membership, Removal
from clubs.visibility import Viewer
from games.errors import Refused

MOST_MEMBERS = 200
MOST_CLUBS = 20


@transaction.atomic
def make(player_id: int, name: str) -> Club:
    limits.count("new clubs", player_id)
    player = _lock_member(player_id)
    if cause := why_no_more_clubs(player):
        raise Refused(cause)
    club = Club.objects.create(name=name)
    club.memberships.create(player=player, is_owner=True)
    return club


@transaction.atomic
def make_once(player_id: int, name: str) -> Club:
    """For a form, which may be sent twice: a club of this name that has only the player in it is not made again."""
    _lock_member(player_id)
    namesakes = Club.objects.filter(name=name, pk__in=Membership.objects.filter(player=player_id).values("club"))
    return namesakes.alias(size=Count("memberships")).filter(size=1).first() or make(player_id, name)


def invited_to(invite: str, lock: bool = False) -> Club:
    clubs = Club.objects.select_for_update(no_key=True) if lock else Club.objects.all()
    if club := clubs.filter(invite=keys.key_in(invite)).first():
        return club
    raise Missing(_("This invite link has been renewed, or never existed. Ask someone in the club for the new one."))


def has_room(key: str) -> bool:
    """Whether this is a live invite to a club that is not full."""
    return 0 < Membership.objects.filter(club__invite=keys.key_in(key)).count() < MOST_MEMBERS


def join(player_id: int, invite: str) -> tuple[Club, bool]:
    """The club, and whether the player is new to it."""
    limits.count("tries at joining a club", player_id)
    with transaction.atomic():
        player, club = _lock_member(player_id), invited_to(invite, lock=True)
        if club.memberships.filter(player=player).exists():
            return club, False
        if cause := why_not_joinable(player, club):
            raise Refused(cause)
        club.memberships.create(player=player)
    return club, True


def why_no_more_clubs(player: Player) -> str:
    if Membership.objects.of(player).count() >= MOST_CLUBS:
        return _("You can be in at most %(most)d clubs. Leave one first.") % {"most": MOST_CLUBS}
    return ""


def why_not_joinable(player: Player, club: Club) -> str:
    if player.pk and club.removals.filter(player=player).exists():
        return _("You were removed from this club, so this link no longer lets you in.")
    if club.memberships.count() >= MOST_MEMBERS:
        return _("This club is full: it can have at most %(most)d members.") % {"most": MOST_MEMBERS}
    return why_no_more_clubs(player)


@transaction.atomic
def leave(player_id: int, club_id: UUID) -> None:
    _depart(_lock(player_id, club_id))


@transaction.atomic
def leave_all(player_id: int) -> None:
    """The caller holds the player's lock."""
    own = Membership.objects.filter(player=player_id)
    locked = list(Club.objects.filter(pk__in=own.values("club")).order_by("pk").select_for_update(no_key=True))
    for membership in own.filter(club__in=locked):
        _depart(membership)


def _depart(membership: Membership) -> None:
    """Ownership passes to the longest-standing member. The club is deleted when its last member leaves."""
    membership.delete()
    heir = Membership.objects.filter(club=membership.club_id).first()
    if heir is None:
        Club.objects.filter(pk=membership.club_id).delete()
    elif membership.is_owner:
        Membership.objects.filter(pk=heir.pk).update(is_owner=True)


@transaction.atomic
def rename(owner_id: int, club_id: UUID, name: str) -> None:
    _lock_owned(owner_id, club_id)
    Club.objects.filter(pk=club_id).update(name=name)


@transaction.atomic
def renew(owner_id: int, club_id: UUID) -> None:
    _lock_owned(owner_id, club_id)
    renew_invite(club_id)


@transaction.atomic
def renew_invite(club_id: UUID) -> None:
    Club.objects.filter(pk=club_id).update(invite=keys.new_key())
    Removal.objects.filter(club=club_id).delete()


@transaction.atomic
def remove(owner_id: int, club_id: UUID, membership_id: int) -> None:
    # The new row refers to the other player. Lock both, so that it cannot race that player's deletion.
    both = Q(pk=owner_id) | Q(pk__in=Membership.objects.filter(pk=membership_id, club=club_id).values("player"))
    list(Player.objects.filter(both).order_by("pk").select_for_update(no_key=True))
    other = other_member(_lock_owned(owner_id, club_id), membership_id)
    Removal.objects.create(club_id=club_id, player=other.player)
    other.delete()


@transaction.atomic
def hand_over(owner_id: int, club_id: UUID, membership_id: int) -> None:
    other = other_member(own := _lock_owned(owner_id, club_id), membership_id)
    Membership.objects.filter(pk=own.pk).update(is_owner=False)
    Membership.objects.filter(pk=other.pk).update(is_owner=True)


@transaction.atomic
def delete(owner_id: int, club_id: UUID) -> None:
    _lock_owned(owner_id, club_id).club.delete()


def require_owner(own: Membership) -> Membership:
    if not own.is_owner:
        raise Forbidden(_("Only the club's owner can do that."))
    return own


def other_member(own: Membership, membership_id: int) -> Membership:
    if other := own.club.memberships.exclude(pk=own.pk).select_related("player__user").filter(pk=membership_id).first():
        return other
    raise Refused(_("That player is no longer in this club."))


def _lock_member(player_id: int) -> Player:
    if not (player := Player.objects.lock(player_id)).is_member:
        raise Forbidden(_("Guests cannot make or join a club. Sign up first."))
    return player


def _lock(player_id: int, club_id: UUID) -> Membership:
    player = Player.objects.lock(player_id)
    Club.objects.filter(pk=club_id).select_for_update(no_key=True).first()
    return Viewer(player).membership(club_id)


def _lock_owned(player_id: int, club_id: UUID) -> Membership:
    return require_owner(_lock(player_id, club_id))
