"""The catalogue and its awards, for staff who don't program."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts.admin import NoDeleting
from accounts.models import Player, User
from trophies import awarding
from trophies.models import Award, Trophy
from trophies.tasks import ask_for_backfill


@admin.register(Trophy)
class TrophyAdmin(admin.ModelAdmin[Trophy]):
    actions = ["retire", "restore"]
    fieldsets = [
        ("What players see", {"fields": ["name", "description", "icon", "order"]}),
        ("How it is earned", {"fields": ["measure", "threshold", "regular", "active"]}),
    ]
    list_display = ["name", "measure", "threshold", "holders", "regular", "active", "order"]
    list_editable = ["order"]
    list_filter = ["active", "regular", "measure"]
    ordering = ["order", "pk"]
    search_fields = ["name", "description"]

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
        obj.save()
        if {"measure", "threshold", "regular", "active"} & set(form.changed_data):
            ask_for_backfill(obj)

    def delete_model(self, request: HttpRequest, obj: Trophy) -> None:
        obj.delete()
        # One regular trophy fewer may complete someone's collection.
        if obj.regular and (other := Trophy.objects.first()):
            ask_for_backfill(other)

    @admin.action(description="Retire: nobody can earn these any more", permissions=["change"])
    def retire(self, request: HttpRequest, trophies: QuerySet[Trophy]) -> None:
        self._set_active(request, trophies, False, "Retired.")

    @admin.action(description="Bring back from retirement", permissions=["change"])
    def restore(self, request: HttpRequest, trophies: QuerySet[Trophy]) -> None:
        self._set_active(request, trophies, True, "Brought back.")

    def _set_active(self, request: HttpRequest, trophies: QuerySet[Trophy], active: bool, words: str) -> None:
        for trophy in trophies:
            Trophy.objects.filter(pk=trophy.pk).update(active=active)
            ask_for_backfill(trophy)
            self.log_change(request, trophy, words)
        self.message_user(request, words)


class GrantForm(forms.ModelForm[Award]):
    """Picks the player by name, since those who manage trophies may not browse users."""

    username = forms.CharField(help_text="The player's username. Letter case doesn't matter.")

    class Meta:
        model = Award
        fields = ["trophy"]

    def clean_username(self) -> User:
        if (user := User.objects.named(self.cleaned_data["username"]).first()) is None:
            raise forms.ValidationError("Nobody has that username.")
        return user

    def clean(self) -> None:
        if self.errors:
            return
        self.instance.player, _ = Player.objects.get_or_create(user=self.cleaned_data["username"])
        if award := self.instance.player.awards.filter(trophy=self.cleaned_data["trophy"]).first():
            had = "had it revoked. Open that award and untick “Revoked”" if award.revoked else "holds it already"
            raise forms.ValidationError(f"That player {had}.")


@admin.register(Award)
class AwardAdmin(NoDeleting, admin.ModelAdmin[Award]):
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
        obj.save()
        awarding.settle([obj.player_id])  # A grant can complete the collection.

    @admin.action(description="Revoke: play cannot earn it again", permissions=["change"])
    @transaction.atomic
    def revoke(self, request: HttpRequest, awards: QuerySet[Award]) -> None:
        for award in awards.filter(revoked=False):
            Award.objects.filter(pk=award.pk).update(revoked=True)
            self.log_change(request, award, "Revoked.")
        self.message_user(request, "Revoked.")
