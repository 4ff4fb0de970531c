"""Moderation of the rankings. It lives here because verifying again can award a trophy."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from accounts.admin import NoAdding, NoDeleting, SearchByUsername
from accounts.models import Player
from games.engine import MODES
from games.models import Setback
from games.queueing import enqueue
from play import players, tasks
from rankings import rejections, standings
from rankings.models import Entry


@transaction.atomic
def _change(rows: QuerySet[Any], player_id: int, **fields: Any) -> int:
    """Write only these fields, under the player's lock, and bring their rows on the boards into line."""
    player = Player.objects.lock(player_id)
    changed = rows.update(**fields)
    standings.sync(player)
    return changed


@admin.register(Entry)
class EntryAdmin(SearchByUsername, NoAdding, NoDeleting, admin.ModelAdmin[Entry]):
    actions = ["hide", "show", "verify_again", "bar"]
    readonly_fields = [
        "player",
        "run",
        "mode",
        "puzzle",
        "score",
        "played_at",
        "status",
        "rejection",
        "too_fast",
        "flags",
    ]
    fields = [*readonly_fields, "hidden"]
    list_display = ["score", "game", "status", "flags", "player", "played_at", "replay"]
    list_filter = ["status", "too_fast", "hidden", "held", "player__barred", "mode"]
    list_select_related = ["player__user"]
    ordering = ["-played_at"]
    search_fields = ["player__user__username"]
    show_full_result_count = False

    @admin.display(ordering="mode")
    def game(self, entry: Entry) -> str:
        return f"Daily #{entry.puzzle}" if entry.puzzle else MODES[entry.mode].name

    def flags(self, entry: Entry) -> str:
        flags = {
            "Faster than a person": entry.too_fast,
            "Hidden": entry.hidden,
            "Held for staff": entry.held,
            "Player barred": entry.player.barred,
            "Player left the rankings": not entry.player.rankings_opt_in,
        }
        return ", ".join(flag for flag, holds in flags.items() if holds)

    @admin.display(description="reason for rejection")
    def rejection(self, entry: Entry) -> str:
        return rejections.explain(entry.reason)

    def replay(self, entry: Entry) -> str:
        return format_html('<a href="{}">Watch</a>', self.get_view_on_site_url(entry))

    def get_view_on_site_url(self, obj: Entry | None = None) -> str | None:
        return reverse("ranked-replay", args=[obj.pk]) if obj else None

    def save_model(self, request: HttpRequest, obj: Entry, form: Any, change: bool) -> None:
        if not _change(Entry.objects.filter(pk=obj.pk), obj.player_id, hidden=obj.hidden):
            raise Entry.DoesNotExist

    def _apply(self, request: HttpRequest, entries: QuerySet[Entry], words: str, **fields: Any) -> list[Entry]:
        return self._each(request, entries, words, lambda entry: Entry.objects.filter(pk=entry.pk), fields)

    def _each(
        self,
        request: HttpRequest,
        entries: QuerySet[Entry],
        words: str,
        rows_of: Callable[[Entry], QuerySet[Any]],
        fields: dict[str, Any],
    ) -> list[Entry]:
        """Change and log each entry's rows, and return the entries that were still there to change."""
        chosen, changed = list(entries), []
        for entry in chosen:
            with suppress(Player.DoesNotExist):
                if _change(rows_of(entry), entry.player_id, **fields):
                    self.log_change(request, entry, words)
                    changed.append(entry)
        if changed:
            self.message_user(request, words)
        if len(changed) < max(len(chosen), len(request.POST.getlist(ACTION_CHECKBOX_NAME))):
            self.message_user(request, "Scores that are no longer in this list were left out.", messages.WARNING)
        return changed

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
            Setback.objects.forget(tasks.verify, entry.pk)
            enqueue(tasks.verify, entry.pk)

    @admin.action(description="Bar these players from all boards", permissions=["change"])
    def bar(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        words = "Barred from the rankings. To lift a bar, open the player under Accounts."
        self._each(request, entries, words, lambda entry: Player.objects.filter(pk=entry.player_id), {"barred": True})


@admin.register(Player)
class PlayerAdmin(SearchByUsername, NoAdding, admin.ModelAdmin[Player]):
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
