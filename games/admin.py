from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin import SearchByUsername, ViewOnly
from games.models import Run


@admin.register(Run)
class RunAdmin(ViewOnly, SearchByUsername, admin.ModelAdmin[Run]):
    # Staff play the Daily too.
    exclude = ["origin", "seed", "cells", "undo_base", "undo_moves", "log_tail", "batch_tail"]
    list_display = ["created_at", "player", "mode", "status", "score", "move_count", "assisted", "kind"]
    list_filter = ["mode", "status", "assisted", "kind"]
    list_select_related = ["player__user"]
    ordering = ["-created_at"]
    search_fields = ["player__user__username"]
    show_full_result_count = False
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Run]:
        """An imported game is for its owner alone."""
        return Run.objects.played_here().order_by(*self.ordering)
