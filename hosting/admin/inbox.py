"""The base of the admin lists in which each row waits for a staff decision and has buttons for it."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from accounts.admin import NoAdding, NoDeleting, SearchByUsername
from accounts.models import Player
from games.models import Run


class WaitingFilter(admin.SimpleListFilter):
    """The list opens on what is still to be decided."""

    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self.waiting = model_admin.waiting
        return [("decided", "Decided")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        waiting = self.waiting().values("pk")
        return queryset.exclude(pk__in=waiting) if self.value() else queryset.filter(pk__in=waiting)

    def choices(self, changelist: Any) -> Any:
        first, decided = super().choices(changelist)
        return [{**first, "display": "Waiting"}, decided]


class Inbox(SearchByUsername, NoAdding, NoDeleting, admin.ModelAdmin[Any]):
    actions = list_display_links = None
    list_filter = [WaitingFilter]
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def waiting(self) -> QuerySet[Any]:
        raise NotImplementedError

    def decide(self, row: Any, decision: str) -> str:
        """Apply the decision and return a message; empty if it no longer applies."""
        raise NotImplementedError

    def question(self, row: Any, decision: str) -> str:
        """What to ask before a grave decision; empty for any other."""
        return ""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if "decision" not in request.POST:
            return super().changelist_view(request, {"title": str(self.opts.verbose_name_plural).capitalize()})
        if not self.has_change_permission(request):
            raise PermissionDenied
        decision, _, key = request.POST["decision"].partition(" ")
        row = self.get_object(request, key)
        if row and "confirmed" not in request.POST and (question := self.question(row, decision)):
            context = {"title": "Are you sure?", "question": question, "decision": request.POST["decision"]}
            return render(
                request, "admin/hosting/confirm_decision.html", self.admin_site.each_context(request) | context
            )
        try:
            done = row and self.decide(row, decision)
        except Player.DoesNotExist:
            done = ""
        if done:
            self.log_change(request, row, done)
            messages.success(request, done)
        else:
            messages.warning(request, "Nothing was done: that had already been decided, changed or deleted.")
        return redirect(request.get_full_path())

    def change_view(self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None) -> Any:
        return redirect(f"admin:hosting_{self.opts.model_name}_changelist")


def buttons(row: Any, decisions: Iterable[tuple[str, str]]) -> str:
    button = '<button class="button decision" name="decision" value="{} {}">{}</button>'
    return format_html_join(" ", button, ((decision, row.pk, label) for decision, label in decisions))


def score_link(run: Run) -> str:
    link = format_html('<a href="{}">{} in {}</a>', replay_url(run.pk), f"{run.score:,}", run.title)
    return format_html("{} (since deleted from their online records)", link) if run.withdrawn else link


def replay_url(run_id: UUID) -> str:
    return reverse("ranked-replay", args=[run_id])
