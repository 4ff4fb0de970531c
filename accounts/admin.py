from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth import admin as auth
from django.http import HttpRequest

from accounts.forms import StaffAddUserForm, StaffChangeUserForm
from accounts.models import User


class NoAdding:
    """For rows that only play makes."""

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class NoDeleting:
    """For rows that totals or rankings rest on."""

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class ViewOnly(NoAdding, NoDeleting):
    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


@admin.register(User)
class UserAdmin(NoDeleting, auth.UserAdmin[User]):
    add_form = StaffAddUserForm
    form = StaffChangeUserForm
    fieldsets = [
        (None, {"fields": ["username", "password", "email"]}),
        ("Permissions", {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]}),
        ("Dates", {"fields": ["last_login", "date_joined"]}),
    ]
    list_display = ["username", "email", "is_staff", "date_joined"]
    readonly_fields = ["last_login", "date_joined"]
    search_fields = ["username", "email"]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:  # Or the old address could still sign in and reset the password.
            EmailAddress.objects.filter(user=obj).delete()
