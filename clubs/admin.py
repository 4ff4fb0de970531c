"""Clubs and challenges for staff. Their links are secrets of the players, so no page here shows one."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, Model, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts.admin import NoAdding, SearchByUsername, ViewOnly
from clubs import challenges, membership
from clubs.forms import clean_name
from clubs.models import Attempt, Challenge, Club, Membership


class ClubForm(forms.ModelForm[Club]):
    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"])


class ChildAdmin(ViewOnly, SearchByUsername, admin.ModelAdmin[Any]):
    """The paged list of what belongs to a club or a challenge, for whoever may open that."""

    parent: type[Model]
    list_display_links = None
    search_fields = ["player__user__username"]

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return self.admin_site.get_model_admin(self.parent).has_view_permission(request)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return False  # It is reached from its parent's page.


@admin.register(Membership)
class MembershipAdmin(ChildAdmin):
    parent = Club
    fields = ["player", "club", "is_owner", "joined_at"]
    list_display = ["player", "club", "is_owner", "joined_at"]
    list_select_related = ["player__user", "club"]


@admin.register(Attempt)
class AttemptAdmin(ChildAdmin):
    parent = Challenge
    actions = ["remove_nickname"]
    fields = ["player", "nickname", "challenge", "run"]
    list_display = ["player", "nickname", "challenge", "run"]
    ordering = ["pk"]
    search_fields = [*ChildAdmin.search_fields, "nickname"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        return Attempt.objects.select_related("player__user", "challenge", "run").defer("gains")

    def has_withdraw_permission(self, request: HttpRequest) -> bool:
        return self.admin_site.get_model_admin(Challenge).has_delete_permission(request)

    @admin.action(description="Remove the guest's nickname, at every challenge", permissions=["withdraw"])
    def remove_nickname(self, request: HttpRequest, attempts: QuerySet[Attempt]) -> None:
        named = list(attempts.exclude(nickname=""))
        for attempt in named:
            Attempt.objects.filter(player=attempt.player_id, nickname=attempt.nickname).update(nickname="")
            self.log_change(request, attempt, "Removed the nickname.")
        self.message_user(request, f"Nicknames removed: {len(named):,}.")


class ParentAdmin(NoAdding, SearchByUsername, admin.ModelAdmin[Any]):
    """A club or a challenge. Its page links to the list of its members or attempts, which may be long."""

    rows: type[Model]
    view_on_site = False

    def link_to_rows(self, parent: Model) -> str:
        which = {f"{self.opts.model_name}__id__exact": parent.pk}
        url = reverse(f"admin:clubs_{self.rows._meta.model_name}_changelist", query=which)
        return format_html('<a href="{}">{}</a>', url, f"{self.rows._default_manager.filter(**which).count():,}")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its members or attempts are deleted with it, and need no permission of their own."""
        rows = self.rows._default_manager.filter(**{f"{self.opts.model_name}__in": [each.pk for each in objs]})
        counts = {self.opts.verbose_name_plural: len(objs), self.rows._meta.verbose_name_plural: rows.count()}
        return [str(each) for each in objs], counts, set(), []


@admin.register(Club)
class ClubAdmin(ParentAdmin):
    rows = Membership
    actions = ["renew"]
    fields = ["name", "member_list", "created_at"]
    form = ClubForm
    list_display = ["name", "members", "created_at"]
    ordering = ["-created_at"]
    readonly_fields = ["member_list", "created_at"]
    search_fields = ["name", "memberships__player__user__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return Club.objects.annotate(size=Count("memberships", distinct=True))

    @admin.display(ordering="size")
    def members(self, club: Any) -> int:
        return int(club.size)

    @admin.display(description="Members")
    def member_list(self, club: Club) -> str:
        return self.link_to_rows(club)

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
class ChallengeAdmin(ParentAdmin):
    """Deleting one withdraws it."""

    rows = Attempt
    fields = ["maker", "run", "rematch_of", "attempt_list", "created_at"]
    list_display = ["__str__", "maker", "run", "created_at"]
    list_select_related = ["run__player__user"]
    ordering = ["-pk"]
    search_fields = ["run__player__user__username"]

    @admin.display(description="Attempts, with the maker's")
    def attempt_list(self, challenge: Challenge) -> str:
        return self.link_to_rows(challenge)

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: Challenge) -> None:
        challenges.withdraw(Challenge.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Challenge]) -> None:
        challenges.withdraw(Challenge.objects.filter(pk__in=queryset.values("pk")))
