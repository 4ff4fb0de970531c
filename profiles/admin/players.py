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
