"""Moderation of the rankings. It lives here because verifying again can award a trophy."""

from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from accounts.admin import NoAdding, NoDeleting
from accounts.models import Player
from games.engine import MODES
from games.queueing import enqueue
from play import players, tasks
from rankings import standings
from rankings.models import Entry


@transaction.atomic
def _change(rows: QuerySet[Any], player_id: int, **fields: Any) -> None:
    """Write only these fields, under the player's lock, and bring their rows on the boards into line."""
    player = Player.objects.lock(player_id)
    rows.update(**fields)
    standings.sync(player)


@admin.register(Entry)
class EntryAdmin(NoAdding, NoDeleting, admin.ModelAdmin[Entry]):
    actions = ["hide", "show", "verify_again", "bar"]
    readonly_fields = [
        "player",
        "run",
        "mode",
        "puzzle",
        "score",
        "played_at",
        "status",
        "reason",
        "too_fast",
    ]
    fields = [*readonly_fields, "hidden"]
    list_display = ["score", "game", "status", "flags", "player", "played_at"]
    list_filter = ["status", "too_fast", "hidden", "mode"]
    list_select_related = ["player__user"]
    ordering = ["-played_at"]
    search_fields = ["player__user__username"]
    show_full_result_count = False

    @admin.display(ordering="mode")
    def game(self, entry: Entry) -> str:
        return f"Daily #{entry.puzzle}" if entry.puzzle else MODES[entry.mode].name

    def flags(self, entry: Entry) -> str:
        return ", ".join(["Faster than a person"] * entry.too_fast + ["Hidden"] * entry.hidden)

    def get_view_on_site_url(self, obj: Entry | None = None) -> str | None:
        listed = obj and Entry.objects.listed().filter(pk=obj.pk).exists()
        return reverse("ranked-replay", args=[obj.pk]) if obj and listed else None

    def save_model(self, request: HttpRequest, obj: Entry, form: Any, change: bool) -> None:
        _change(Entry.objects.filter(pk=obj.pk), obj.player_id, hidden=obj.hidden)

    def _apply(self, request: HttpRequest, entries: QuerySet[Entry], words: str, **fields: Any) -> list[Entry]:
        for entry in (chosen := list(entries)):
            _change(Entry.objects.filter(pk=entry.pk), entry.player_id, **fields)
            self.log_change(request, entry, words)
        self.message_user(request, words)
        return chosen

    @admin.action(description="Hide: the player's next best takes its place", permissions=["change"])
    def hide(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        self._apply(request, entries, "Hidden.", hidden=True)

    @admin.action(description="Show again", permissions=["change"])
    def show(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        self._apply(request, entries, "Shown again.", hidden=False)

    @admin.action(description="Verify again", permissions=["change"])
    def verify_again(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        fields = {"status": Entry.Status.PENDING, "reason": "", "queued_at": timezone.now()}
        for entry in self._apply(request, entries, "Queued for verification.", **fields):
            enqueue(tasks.verify, entry.pk)

    @admin.action(description="Bar these players from all boards", permissions=["change"])
    def bar(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        for entry in entries:
            _change(Player.objects.filter(pk=entry.player_id), entry.player_id, barred=True)
            self.log_change(request, entry, "Barred its player from the rankings.")
        self.message_user(request, "Barred. To lift a bar, open the player under Accounts.")


@admin.register(Player)
class PlayerAdmin(NoAdding, admin.ModelAdmin[Player]):
    actions = None
    readonly_fields = ["user", "created_at", "last_played_at", "time_zone", "rankings_opt_in"]
    fields = [*readonly_fields, "barred"]
    list_display = ["__str__", "last_played_at", "rankings_opt_in", "barred"]
    list_filter = ["barred", "rankings_opt_in", ("user", admin.EmptyFieldListFilter)]
    list_select_related = ["user"]
    search_fields = ["user__username"]

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        _change(Player.objects.filter(pk=obj.pk), obj.pk, barred=obj.barred)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return bool(getattr(request.user, "is_superuser", False))

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        return (
            [f"{player}, with their account, runs, trophies and rankings" for player in objs],
            {},
            set(),
            [],
        )

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        players.delete(obj.pk)
