"""Paste a list, check what it will make, make it, and print the sheet."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.links import absolute_url
from hosting import sheets
from hosting.admin.sheet_form import ListForm
from hosting.models import Sheet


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
        if form.is_valid() and Sheet.objects.filter(pk=form.cleaned_data["sheet"]).exists():
            messages.info(request, "That form had already made this sheet. For more accounts, add a new one.")
            return redirect("admin:hosting_sheet_change", form.cleaned_data["sheet"])
        if form.is_valid() and "make" in request.POST:
            if not (reason := form.why_not_make(shown=request.POST["make"].split())):
                return self._make(request, Sheet(form.cleaned_data["sheet"], form.cleaned_data["label"]), form)
            messages.warning(request, reason)
        return self._page(request, "paste", title="Make accounts from a list", form=form)

    def _make(self, request: HttpRequest, sheet: Sheet, form: ListForm) -> HttpResponse:
        sheets.make(sheet, form.usernames)
        self.log_addition(request, sheet, f"Accounts made: {len(form.usernames)}.")
        if form.refused_count:
            messages.warning(request, f"Ticked rows that got no account: {form.refused_count}.")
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
