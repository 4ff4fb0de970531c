"""The title page's way back into a room."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from rooms.models import Room, Seat

_RECENTLY = timedelta(hours=1)


def recent_room_of(player: Player) -> Room | None:
    """The room that the player hosts or plays in, if it was used a short while ago."""
    if not player.pk:
        return None
    own = Q(host=player) | Q(pk__in=Seat.objects.of(player).present().values("room"))
    return Room.objects.filter(own, changed_at__gt=timezone.now() - _RECENTLY).order_by("changed_at").last()
