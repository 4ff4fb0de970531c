from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest

from accounts.admin import NoAdding, NoDeleting, SearchByUsername, ViewOnly
from dailies.models import Puzzle, Result, Streak


@admin.register(Puzzle)
class PuzzleAdmin(NoAdding, NoDeleting, admin.ModelAdmin[Puzzle]):
    actions = ["excuse"]
    fields = ["number", "date", "excused"]  # Not the seed: staff play too.
    list_display = ["number", "date", "result_count", "excused"]
    list_filter = ["excused"]
    ordering = ["-number"]
    readonly_fields = ["number", "date"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Puzzle]:
        return super().get_queryset(request).annotate(result_count=Count("results"))

    @admin.display(description="results", ordering="result_count")
    def result_count(self, puzzle: Any) -> int:
        return int(puzzle.result_count)

    def save_model(self, request: HttpRequest, obj: Puzzle, form: Any, change: bool) -> None:
        obj.save(update_fields=["excused"])
        # The sweep queues the recount, since a longer streak can earn a trophy and this package cannot import those.
        Puzzle.objects.filter(pk=obj.pk).request_backfill()

    @admin.action(description="Excuse: missing these breaks no streak", permissions=["change"])
    def excuse(self, request: HttpRequest, puzzles: QuerySet[Puzzle]) -> None:
        for puzzle in puzzles:
            puzzle.excused = True
            self.save_model(request, puzzle, None, change=True)
            self.log_change(request, puzzle, "Excused.")
        self.message_user(request, "Excused. Players see their streaks restored at once.")


@admin.register(Result)
class ResultAdmin(ViewOnly, SearchByUsername, admin.ModelAdmin[Result]):
    list_display = ["puzzle", "player", "score"]
    list_select_related = ["puzzle", "player__user"]
    ordering = ["-puzzle_id", "-score"]
    search_fields = ["player__user__username", "=puzzle__number"]
    show_full_result_count = False


@admin.register(Streak)
class StreakAdmin(ViewOnly, SearchByUsername, admin.ModelAdmin[Streak]):
    list_display = ["player", "current", "longest", "played", "lapses_at"]
    list_select_related = ["player__user"]
    ordering = ["-current"]
    search_fields = ["player__user__username"]
