"""The admin's list of ranking entries. It is not in `rankings`, which cannot import moderation or verification."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from accounts.admin import NoAdding, NoDeleting, SearchByUsername
from accounts.models import Player
from background.queueing import enqueue
from games.engine import MODES
from games.models import TaskRetry
from hosting import moderation
from play import tasks
from rankings import rejections
from rankings.models import Entry


class EntryForm(forms.ModelForm[Entry]):
    hidden = forms.BooleanField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["hidden"] = self.instance.run.hidden


def _verify_again(entry: Entry) -> None:
    with moderation.changing(entry.player_id) as player:
        player.entries.get(pk=entry.pk)  # The player may have deleted their online records meanwhile.
        player.entries.filter(pk=entry.pk).update(status=Entry.Status.PENDING, reason="", queued_at=timezone.now())
        TaskRetry.objects.forget(tasks.verify, entry.pk)
        enqueue(tasks.verify, entry.pk)


@admin.register(Entry)
class EntryAdmin(SearchByUsername, NoAdding, NoDeleting, admin.ModelAdmin[Entry]):
    form = EntryForm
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
    list_filter = ["status", "too_fast", "run__hidden", "run__held", "player__barred", "mode"]
    list_select_related = ["player__user", "run"]
    ordering = ["-played_at"]
    search_fields = ["player__user__username"]
    show_full_result_count = False

    @admin.display(ordering="mode")
    def game(self, entry: Entry) -> str:
        return f"Daily #{entry.puzzle}" if entry.puzzle else MODES[entry.mode].name

    def flags(self, entry: Entry) -> str:
        flags = {
            "Faster than a person": entry.too_fast,
            "Hidden": entry.run.hidden,
            "Held for staff": entry.run.held,
            "Player barred": entry.player.barred,
            "Player deactivated": entry.player.user and not entry.player.user.is_active,
            "Player left the rankings": not entry.player.rankings_opt_in,
        }
        return ", ".join(flag for flag, holds in flags.items() if holds)

    @admin.display(boolean=True)
    def hidden(self, entry: Entry) -> bool:
        """In place of the form's field, for staff who may only look."""
        return entry.run.hidden

    @admin.display(description="reason for rejection")
    def rejection(self, entry: Entry) -> str:
        return rejections.explain(entry.reason)

    def replay(self, entry: Entry) -> str:
        return format_html('<a href="{}">Watch</a>', self.get_view_on_site_url(entry))

    def get_view_on_site_url(self, obj: Entry | None = None) -> str | None:
        return reverse("ranked-replay", args=[obj.pk]) if obj else None

    def save_model(self, request: HttpRequest, obj: Entry, form: Any, change: bool) -> None:
        if form.cleaned_data["hidden"]:
            moderation.hide(obj.run)
        elif obj.run.hidden:
            moderation.release(obj.run)

    def _each(
        self, request: HttpRequest, entries: QuerySet[Entry], words: str, change: Callable[[Entry], object]
    ) -> list[Entry]:
        """Change and log each entry, and return those that were still there to change."""
        chosen, changed = list(entries.select_related("run")), []
        for entry in chosen:
            with suppress(Player.DoesNotExist, Entry.DoesNotExist):
                change(entry)
                self.log_change(request, entry, words)
                changed.append(entry)
        if changed:
            self.message_user(request, words)
        if len(changed) < max(len(chosen), len(request.POST.getlist(ACTION_CHECKBOX_NAME))):
            self.message_user(request, "Scores that are no longer in this list were left out.", messages.WARNING)
        return changed

    @admin.action(description="Hide: the player's next best takes its place", permissions=["change"])
    def hide(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        self._each(request, entries, "Hidden.", lambda entry: moderation.hide(entry.run))

    @admin.action(description="Show again, if hidden or held", permissions=["change"])
    def show(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        changed = self._each(request, entries, "No longer hidden or held.", lambda entry: moderation.release(entry.run))
        if unlisted := len(changed) - Entry.objects.listed().filter(pk__in=[entry.pk for entry in changed]).count():
            words = f"Still off the boards for another reason: {unlisted}. See the columns Status and Flags."
            self.message_user(request, words, messages.WARNING)

    @admin.action(description="Verify again", permissions=["change"])
    def verify_again(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        self._each(request, entries, "Queued for verification.", _verify_again)

    @admin.action(description="Bar these players from all boards", permissions=["change"])
    def bar(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        words = "Barred from the rankings. To lift a bar, open the player under Accounts."
        self._each(request, entries, words, lambda entry: moderation.bar(entry.player_id))
