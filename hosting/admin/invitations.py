from datetime import date
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from accounts import access
from accounts.integers import BoundedIntegers
from accounts.links import absolute_url
from hosting.models import Invitation


class InvitationForm(forms.ModelForm[Invitation]):
    def clean_last_day(self) -> date:
        last_day: date = self.cleaned_data["last_day"]
        if not self.instance.pk and last_day < timezone.localdate():
            raise forms.ValidationError("That day has passed, so the link would never work.")
        return last_day


@admin.register(Invitation)
class InvitationAdmin(BoundedIntegers, admin.ModelAdmin[Invitation]):
    form = InvitationForm
    list_display = ["label", "places_taken", "last_day", "works"]
    ordering = ["-pk"]
    view_on_site = False

    def places_taken(self, invitation: Invitation) -> str:
        return f"{invitation.used} of {invitation.places}"

    @admin.display(boolean=True)
    def works(self, invitation: Invitation) -> bool:
        has_room = invitation.used < invitation.places and invitation.last_day >= timezone.localdate()
        return has_room and access.signup() != "closed"

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if invitation := context["original"]:
            context["link"] = absolute_url(request, invitation.get_absolute_url())
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Invitation, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data if change else None)  # Sign-ups may be counting meanwhile.

    def response_post_save_add(self, request: HttpRequest, obj: Invitation) -> HttpResponse:  # type: ignore[override]
        return redirect("admin:hosting_invitation_change", obj.pk)
