"""Staff's list of open rooms."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from accounts.admin import ViewOnly
from rooms import deleting
from rooms.models import KEPT_FOR, Room, Seat


@admin.register(Room)
class RoomAdmin(ViewOnly, admin.ModelAdmin[Room]):
    actions = ["close"]
    fields = ["code", "screen", "host", "nicknames", "round_number", "closed", "created_at", "changed_at"]
    list_display = ["code", "host", "players", "round_number", "created_at", "changed_at", "screen"]
    list_select_related = ["host__user"]
    ordering = ["-changed_at"]
    search_fields = ["code", "seats__nickname", "host__user__username"]
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        present = Count("seats", filter=Q(seats__status=Seat.Status.PRESENT), distinct=True)
        return Room.objects.filter(changed_at__gte=timezone.now() - KEPT_FOR).annotate(present=present)

    @admin.display(ordering="present")
    def players(self, room: Any) -> int:
        return int(room.present)

    def nicknames(self, room: Room) -> str:
        return ", ".join(room.seats.listed().longest_standing_first().values_list("nickname", flat=True))

    def screen(self, room: Room) -> str:
        return format_html('<a href="{}">Watch</a>', reverse("room-screen", args=[room.code]))

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("rooms.delete_room")

    @admin.action(description="Close: delete the room and its nicknames", permissions=["close"])
    def close(self, request: HttpRequest, rooms: QuerySet[Room]) -> None:
        chosen = list(rooms)
        self.log_deletions(request, rooms)
        for room in chosen:
            deleting.close_by_staff(room.pk)
        self.message_user(request, f"Rooms closed: {len(chosen):,}. Their players keep their runs.")
