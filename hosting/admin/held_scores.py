from django.contrib import admin
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.html import format_html

from games.models import Run
from hosting.admin.inbox import Inbox, buttons, score_link
from hosting.fairplay import holding
from hosting.models import Check

_DONE = {"release": "Released. No check will hold it again.", "hide": "Hidden. To undo that, find it under Entries."}


@admin.register(Check)
class HeldScoreAdmin(Inbox):
    list_display = ["player", "score", "why", "played", "decision"]
    list_select_related = ["entry__run", "entry__player__user"]
    ordering = ["-entry__played_at"]
    search_fields = ["entry__player__user__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Check]:
        source = Run.objects.filter(pk=OuterRef("copied_run")).values("player__user__username")
        checks: QuerySet[Check] = super().get_queryset(request)
        return checks.exclude(finding="").annotate(copied_from=Subquery(source))

    def waiting(self) -> QuerySet[Check]:
        return Check.objects.held()

    def decide(self, row: Check, decision: str) -> str:
        return _DONE[decision] if decision in _DONE and holding.decide(row, decision == "release") else ""

    def player(self, check: Check) -> str:
        return str(check.entry.player)

    def score(self, check: Check) -> str:
        return score_link(check.entry)

    def why(self, check: Check) -> str:
        finding = check.get_finding_display() % {"moves": check.moves}
        source = getattr(check, "copied_from", None)
        return format_html("{}: that of <bdi>{}</bdi>", finding, source) if source else finding

    @admin.display(ordering="entry__played_at")
    def played(self, check: Check) -> str:
        return str(naturaltime(check.entry.played_at))

    def decision(self, check: Check) -> str:
        if check.entry.hidden or not check.entry.held:
            return "Hidden" if check.entry.hidden else "Released"
        return buttons(check, [("release", "Release"), ("hide", "Hide the score")])
