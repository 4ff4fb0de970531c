"""Clubs and challenges for staff. Their links are secrets of the players, so no page here shows one."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest

from accounts.admin import NoAdding, SearchByUsername, ViewOnly
from clubs import challenges, membership
from clubs.forms import clean_name
from clubs.models import Attempt, Challenge, Club, Membership


class ClubForm(forms.ModelForm[Club]):
    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"])


class Rows(ViewOnly, admin.TabularInline[Any, Any]):
    """Shown to whoever may open the club or challenge that they belong to."""

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return True


class Members(Rows):
    model = Membership
    fields = ["player", "is_owner", "joined_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Membership]:
        return Membership.objects.select_related("player__user")


class Attempts(Rows):
    model = Attempt
    fields = ["player", "run"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        return Attempt.objects.select_related("player__user", "run").defer("gains")


@admin.register(Club)
class ClubAdmin(SearchByUsername, NoAdding, admin.ModelAdmin[Club]):
    actions = ["renew"]
    fields = ["name", "created_at"]
    form = ClubForm
    inlines = [Members]
    list_display = ["name", "members", "created_at"]
    ordering = ["-created_at"]
    readonly_fields = ["created_at"]
    search_fields = ["name", "memberships__player__user__username"]
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return Club.objects.annotate(size=Count("memberships", distinct=True))

    @admin.display(ordering="size")
    def members(self, club: Any) -> int:
        return int(club.size)

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        if not Club.objects.filter(pk=obj.pk).update(name=obj.name):
            raise Club.DoesNotExist

    @admin.action(description="Renew the invite link: the old one dies", permissions=["change"])
    def renew(self, request: HttpRequest, clubs: QuerySet[Club]) -> None:
        for club in clubs:
            membership.renew_invite(club.pk)
            self.log_change(request, club, "Renewed the invite link.")
        self.message_user(request, "Renewed. Members find the new link on their club's page.")


@admin.register(Challenge)
class ChallengeAdmin(SearchByUsername, NoAdding, admin.ModelAdmin[Challenge]):
    """Deleting one withdraws it."""

    fields = ["maker", "run", "rematch_of", "created_at"]
    inlines = [Attempts]
    list_display = ["__str__", "maker", "run", "created_at"]
    list_select_related = ["run__player__user"]
    ordering = ["-pk"]
    search_fields = ["run__player__user__username"]
    view_on_site = False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: Challenge) -> None:
        challenges.withdraw(Challenge.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Challenge]) -> None:
        challenges.withdraw(Challenge.objects.filter(pk__in=queryset.values("pk")))
