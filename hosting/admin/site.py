from datetime import date
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from accounts.admin import NoAdding, NoDeleting
from hosting.models import Site

_OVERRIDDEN = "The server was started with <code>{}={}</code>, so that cannot be changed here."


class SiteForm(forms.ModelForm[Site]):
    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())  # It goes into the subject of mail.

    def clean_announce_until(self) -> date | None:
        last_day: date | None = self.cleaned_data["announce_until"]
        is_new = {"announcement", "announce_until"} & set(self.changed_data) and self.cleaned_data.get("announcement")
        if is_new and last_day and last_day < timezone.localdate():
            raise forms.ValidationError("That day has passed, so nobody would see the announcement.")
        return last_day


@admin.register(Site)
class SiteAdmin(NoAdding, NoDeleting, admin.ModelAdmin[Site]):
    """There is one row, so the list redirects to its form."""

    form = SiteForm

    def get_fieldsets(self, request: HttpRequest, obj: Site | None = None) -> Any:
        """A field that a variable overrides is left out, and a sentence says why."""
        variables = {"members_only": settings.MEMBERS_ONLY, "signup": settings.SIGNUP}
        free = [name for name, value in variables.items() if value is None]
        notes = [
            _OVERRIDDEN.format(name.upper(), str(variables[name]).lower()) for name in variables if name not in free
        ]
        return [
            (None, {"fields": ["name", "contact", "announcement", "announce_until", "privacy_additions"]}),
            ("Who gets in", {"fields": free, "description": " ".join(notes)}),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:hosting_site_change", 1)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Site:
        return Site.current()

    def save_model(self, request: HttpRequest, obj: Site, form: Any, change: bool) -> None:
        Site.objects.update_or_create(pk=1, defaults=form.cleaned_data)

    def response_post_save_change(self, request: HttpRequest, obj: Site) -> Any:
        return redirect("admin:index")
