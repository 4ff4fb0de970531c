from datetime import date
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from accounts.admin import NoAdding, NoDeleting
from hosting.models import Site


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

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:hosting_site_change", 1)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Site:
        return Site.current()

    def save_model(self, request: HttpRequest, obj: Site, form: Any, change: bool) -> None:
        Site.objects.update_or_create(pk=1, defaults=form.cleaned_data)

    def response_post_save_change(self, request: HttpRequest, obj: Site) -> Any:
        return redirect("admin:index")
