"""Paste a list, check what it will make, make it, and print the sheet."""

import uuid
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.links import absolute_url
from hosting import name_lists, sheets
from hosting.models import Sheet
from hosting.name_lists import Line


class ListForm(forms.Form):
    # Chosen when the form is drawn, so that sending it twice makes one sheet.
    sheet = forms.UUIDField(widget=forms.HiddenInput, initial=uuid.uuid4)
    label = forms.CharField(label="For whom", max_length=60, help_text="Such as Class 7B.")
    names = forms.CharField(
        strip=False,
        widget=forms.Textarea({"rows": 12, "spellcheck": "false"}),
        help_text=f"One person a line, up to {name_lists.MOST_NAMES}. You can paste columns from a spreadsheet.",
    )

    def clean_names(self) -> list[Line]:
        if not (people := name_lists.people_in(self.cleaned_data["names"])):
            raise forms.ValidationError("There are no names in that.")
        return name_lists.judge(people)


@admin.register(Sheet)
class SheetAdmin(admin.ModelAdmin[Sheet]):
    actions = None
    list_display = ["label", "accounts", "still_on_first_password", "created_at"]
    ordering = ["-created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sheet]:
        waiting = Count("slips", filter=Q(slips__user__must_change_password=True))
        return super().get_queryset(request).annotate(size=Count("slips"), waiting=waiting)

    def accounts(self, sheet: Any) -> int:
        return int(sheet.size)

    def still_on_first_password(self, sheet: Any) -> int:
        return int(sheet.waiting)

    def has_change_permission(self, request: HttpRequest, obj: Sheet | None = None) -> bool:
        return False

    def has_view_permission(self, request: HttpRequest, obj: Sheet | None = None) -> bool:
        return super().has_view_permission(request, obj) or self.has_add_permission(request)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return [f"The sheet “{sheet}”. Its accounts and their passwords stay." for sheet in objs], {}, set(), []

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = ListForm(request.POST if request.method == "POST" else None)
        lines: list[Line] = form.cleaned_data["names"] if form.is_valid() else []
        if lines and Sheet.objects.filter(pk=form.cleaned_data["sheet"]).exists():
            messages.info(request, "That form had already made this sheet. For more accounts, add a new one.")
            return redirect("admin:hosting_sheet_change", form.cleaned_data["sheet"])
        usernames = [line.username for line in lines if not line.refusal]
        if usernames and request.POST.get("make") == " ".join(usernames):  # Exactly what staff were shown.
            return self._make(request, Sheet(form.cleaned_data["sheet"], form.cleaned_data["label"]), usernames)
        refused = [line for line in lines if line.refusal]
        context = {"form": form, "lines": lines, "usernames": usernames, "refused": refused}
        return self._page(request, "paste", title="Make accounts from a list", **context)

    def _make(self, request: HttpRequest, sheet: Sheet, usernames: list[str]) -> HttpResponse:
        sheets.make(sheet, usernames)
        self.log_addition(request, sheet, f"Accounts made: {len(usernames)}.")
        return redirect("admin:hosting_sheet_change", sheet.pk)

    def change_view(self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (sheet := self.get_object(request, object_id)) is None:
            raise Http404
        slips = sheets.passwords(sheet)
        context = {
            "sheet": sheet,
            "slips": [slip for slip in slips if slip[1]],
            "done": [name for name, password in slips if not password],
            "address": absolute_url(request, reverse("account_login")),
        }
        return self._page(request, "print", title=sheet.label, **context)

    def _page(self, request: HttpRequest, name: str, **context: Any) -> HttpResponse:
        context |= self.admin_site.each_context(request) | {"opts": self.opts}
        return render(request, f"admin/hosting/sheet/{name}.html", context)
