"""Barring, deactivating and deleting players in the admin."""

from contextlib import nullcontext
from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from accounts.admin import NoAdding, SearchByUsername, UserAdmin
from accounts.models import Player, User
from hosting import moderation
from profiles import deleting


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
        if obj.barred:
            moderation.bar(obj.pk)
        else:
            moderation.lift_bar(obj.pk)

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
        deleting.delete(obj.pk)


admin.site.unregister(User)


@admin.register(User)
class UserOnBoardsAdmin(UserAdmin):
    """Deactivating a user takes them off the boards, and activating them puts them back."""

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        player = Player.objects.filter(user=obj).first() if change and "is_active" in form.changed_data else None
        with moderation.changing(player.pk) if player else nullcontext():
            super().save_model(request, obj, form, change)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Only for an account that nobody has used. A superuser can delete others under Players."""
        return super().has_delete_permission(request, obj) and (obj is None or _is_unused(obj))

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        in_use = [f"{user}, who has signed in or is staff" for user in objs if not _is_unused(user)]
        return [f"{user}, who has never signed in" for user in objs], {}, set(), in_use

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        deleting.delete(Player.objects.get_or_create(user=obj)[0].pk)

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        for user in queryset:
            self.delete_model(request, user)


def _is_unused(user: User) -> bool:
    has_runs = Player.objects.filter(user=user, runs__isnull=False).exists()
    return not (user.last_login or user.is_staff or user.is_superuser or has_runs)
