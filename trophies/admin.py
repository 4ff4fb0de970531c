"""The catalogue and its awards, for staff who don't program."""

from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html

from accounts.admin import NoDeleting, SearchByUsername
from accounts.integers import BoundedIntegers
from accounts.models import Player
from trophies import awarding, qualifying, warnings
from trophies.forms import GrantForm, TrophyForm, text_fields
from trophies.models import Award, Measure, Trophy
from trophies.tasks import ask_for_backfill


@admin.register(Trophy)
class TrophyAdmin(BoundedIntegers, admin.ModelAdmin[Trophy]):
    actions = ["retire", "restore", "withdraw"]
    fieldsets = [
        ("What players see", {"fields": ["name", "description", "icon", "order"]}),
        ("How it is earned", {"fields": ["measure", "threshold", "regular", "active"]}),
    ]
    list_display = ["name", "measure", "threshold", "holders", "regular", "active", "order"]
    list_editable = ["order"]
    list_filter = ["active", "regular", "measure"]
    ordering = ["order", "pk"]
    search_fields = ["name", "description"]

    def get_fieldsets(self, request: HttpRequest, obj: Trophy | None = None) -> Any:
        if obj and not self.has_change_permission(request, obj):  # Only a model's own fields can be shown read-only.
            return self.fieldsets
        hint = "Left empty, a text reads as shown in grey: the site's own translation, until you edit the English."
        return [*self.fieldsets, ("In other languages", {"fields": list(text_fields()), "description": hint})]

    def get_form(self, request: HttpRequest, obj: Trophy | None = None, change: bool = False, **kwargs: Any) -> Any:
        form = type("TrophyForm", (TrophyForm,), dict(text_fields(obj)))
        return super().get_form(request, obj, change, **kwargs, form=form)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Trophy]:
        return super().get_queryset(request).annotate(held=Count("awards", filter=Q(awards__revoked=False)))

    @admin.display(ordering="held")
    def holders(self, trophy: Any) -> str:
        url = reverse("admin:trophies_award_changelist", query={"trophy__id__exact": trophy.pk, "revoked__exact": 0})
        return format_html('<a href="{}">{}</a>', url, trophy.held)

    def has_delete_permission(self, request: HttpRequest, obj: Trophy | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.awards.exists())

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return {name: action for name, action in super().get_actions(request).items() if name != "delete_selected"}

    def save_model(self, request: HttpRequest, obj: Trophy, form: Any, change: bool) -> None:
        texts = {name: form.cleaned_data[name] for name in text_fields() if name in form.changed_data}
        obj.texts |= texts
        changed = {"texts" if name in texts else name for name in form.changed_data}
        obj.save(update_fields=changed if change else None)  # Keeps the progress of a running backfill.
        if {"measure", "threshold", "regular", "active"} & set(form.changed_data):
            ask_for_backfill(obj)

    def render_delete_form(self, request: HttpRequest, context: dict[str, Any]) -> Any:
        context["warnings"] = warnings.of_completed_collections([context["object"]])
        return super().render_delete_form(request, context)

    def delete_model(self, request: HttpRequest, obj: Trophy) -> None:
        obj.delete()
        # One regular trophy fewer may complete someone's collection.
        if obj.regular and (other := Trophy.objects.first()):
            ask_for_backfill(other)

    @admin.action(description="Retire: nobody can earn these any more", permissions=["change"])
    def retire(self, request: HttpRequest, trophies: QuerySet[Trophy]) -> HttpResponse | None:
        if "confirmed" not in request.POST and (sentences := warnings.of_completed_collections(list(trophies))):
            return self._confirm(request, trophies, "retire", "Retire these trophies?", warnings=sentences)
        self._set_active(request, trophies, False, "Retired.")
        return None

    @admin.action(description="Bring back from retirement", permissions=["change"])
    def restore(self, request: HttpRequest, trophies: QuerySet[Trophy]) -> HttpResponse | None:
        unconfirmed = [] if "confirmed" in request.POST else trophies.filter(active=False)
        if sentences := [sentence for trophy in unconfirmed for sentence in warnings.of_new_holders(trophy, "at once")]:
            return self._confirm(request, trophies, "restore", "Bring these trophies back?", warnings=sentences)
        self._set_active(request, trophies, True, "Brought back.")
        return None

    @admin.action(description="Withdraw from those who don't qualify", permissions=["change"])
    def withdraw(self, request: HttpRequest, trophies: QuerySet[Trophy]) -> HttpResponse | None:
        # A collection goes last, since it depends on the others.
        chosen = sorted(trophies, key=lambda trophy: trophy.measure == Measure.COLLECTION)
        if "confirmed" not in request.POST:
            losses = [(trophy, len(qualifying.unqualified_holders(trophy))) for trophy in chosen]
            return self._confirm(request, trophies, "withdraw", "Withdraw from those who don't qualify?", losses=losses)
        for trophy in chosen:
            message = f"Withdrawn from {qualifying.Headcount(qualifying.withdraw(trophy))}."
            self.log_change(request, trophy, message)
            self.message_user(request, f"{trophy}: {message}")
        return None

    def _confirm(
        self, request: HttpRequest, trophies: QuerySet[Trophy], action: str, title: str, **context: Any
    ) -> HttpResponse:
        context |= {"title": title, "opts": self.opts, "trophies": trophies, "action": action}
        return render(request, "admin/trophies/trophy/confirm.html", self.admin_site.each_context(request) | context)

    def _set_active(self, request: HttpRequest, trophies: QuerySet[Trophy], active: bool, message: str) -> None:
        for trophy in trophies:
            Trophy.objects.filter(pk=trophy.pk).update(active=active)
            ask_for_backfill(trophy)
            self.log_change(request, trophy, message)
        self.message_user(request, message)


@admin.register(Award)
class AwardAdmin(SearchByUsername, NoDeleting, admin.ModelAdmin[Award]):
    actions = ["revoke"]
    list_display = ["trophy", "player", "earned_at", "revoked"]
    list_filter = ["revoked", "trophy"]
    list_select_related = ["trophy", "player__user"]
    ordering = ["-pk"]
    search_fields = ["player__user__username", "trophy__name"]
    search_help_text = "Search by username or trophy. To grant a trophy, use “Add award”."

    def get_form(self, request: HttpRequest, obj: Award | None = None, change: bool = False, **kwargs: Any) -> Any:
        return super().get_form(request, obj, change, **kwargs, **({} if obj else {"form": GrantForm}))

    def get_fields(self, request: HttpRequest, obj: Award | None = None) -> list[Any]:
        return ["trophy", "player", "earned_at", "revoked"] if obj else ["username", "trophy"]

    def get_readonly_fields(self, request: HttpRequest, obj: Award | None = None) -> list[str]:
        return ["trophy", "player", "earned_at"] if obj else []

    def save_model(self, request: HttpRequest, obj: Award, form: Any, change: bool) -> None:
        Player.objects.lock(obj.player_id)
        if change:
            Award.objects.get(pk=obj.pk)  # Raises if it has just been withdrawn, and the admin reports that.
        obj.save(update_fields=["revoked"] if change else None)
        awarding.settle([obj.player_id])  # A grant can complete the collection.

    @admin.action(description="Revoke: play cannot earn it again", permissions=["change"])
    def revoke(self, request: HttpRequest, awards: QuerySet[Award]) -> None:
        revoked = 0
        for award in awards.filter(revoked=False).select_related("trophy", "player__user"):
            with suppress(Player.DoesNotExist), transaction.atomic():
                Player.objects.lock(award.player_id)  # Or the log could name a player who has just been deleted.
                revoked += Award.objects.filter(pk=award.pk).update(revoked=True)
                self.log_change(request, award, "Revoked.")
        self.message_user(request, f"Revoked: {revoked:,}.")
