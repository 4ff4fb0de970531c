from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth import admin as auth
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.forms.sign_in import StaffAddUserForm, StaffChangeUserForm, StaffPasswordForm
from accounts.models import User, fold


class NoAdding:
    """For rows that only gameplay creates."""

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class NoDeleting:
    """For rows that totals or rankings depend on."""

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class ViewOnly(NoAdding, NoDeleting):
    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class SearchByUsername(admin.ModelAdmin[Any]):
    """Search each `username` among `search_fields` in any letter case. SQLite's LIKE does that only for ASCII."""

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        fields = list(super().get_search_fields(request))
        return fields + [field.replace("username", "folded_name") for field in fields if field.endswith("username")]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        as_typed, may_repeat = super().get_search_results(request, queryset, search_term)
        if fold(search_term) == search_term:
            return as_typed, may_repeat
        as_folded = super().get_search_results(request, queryset, fold(search_term))[0]
        return as_typed | as_folded, may_repeat


@admin.register(User)
class UserAdmin(SearchByUsername, auth.UserAdmin[User]):
    add_form = StaffAddUserForm
    form = StaffChangeUserForm
    change_password_form = StaffPasswordForm
    fieldsets = [
        (None, {"fields": ["username", "password", "email"]}),
        (
            _("Permissions"),
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
        (_("Dates"), {"fields": ["last_login", "date_joined"]}),
    ]
    list_display = ["username", "email", "is_staff", "date_joined"]
    readonly_fields = ["last_login", "date_joined"]
    search_fields = ["username", "email"]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if change:  # Saving a user who has just been deleted would insert them again.
            User.objects.select_for_update().get(pk=obj.pk)
        if "username" in form.changed_data:
            obj.refused_name = ""
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:  # Or the old address could still sign in and reset the password.
            EmailAddress.objects.filter(user=obj).delete()
