from django.contrib import admin
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.html import format_html

from games import showing
from games.models import Run
from hosting.admin.inbox import Inbox, buttons, replay_url, score_link
from hosting.fairplay import holds
from hosting.models import Check

_BUTTONS = {"release": "Release", "hide": "Hide the score", "show": "Show again"}


@admin.register(Check)
class HeldScoreAdmin(Inbox):
    list_display = ["player", "score", "why", "played", "decision"]
    list_select_related = ["run__player__user"]
    ordering = ["-run__ended_at"]
    search_fields = ["run__player__user__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Check]:
        source = Run.objects.filter(pk=OuterRef("copied_run")).values("player__user__username")
        checks = Check.objects.with_finding().filter(run__player__queued_at=None)
        return checks.annotate(copied_from=Subquery(source), has_source=Exists(source))

    def waiting(self) -> QuerySet[Check]:
        return Check.objects.held()

    def decide(self, row: Check, decision: str) -> str:
        if not holds.decide(row, decision):
            return ""
        if decision == "hide":
            return "Hidden. To undo that, find it under Decided."
        if showing.is_shown(row.run):
            return "Released. No check will hold it again."
        return "Released, but still not shown: it was deleted or rejected, or its player is barred or deactivated."

    def player(self, check: Check) -> str:
        return str(check.run.player)

    def score(self, check: Check) -> str:
        return score_link(check.run)

    def why(self, check: Check) -> str:
        finding = check.get_finding_display() % {"moves": check.moves}
        if not (check.copied_run and getattr(check, "has_source", False)):
            return finding
        source = format_html("that of <bdi>{}</bdi>", getattr(check, "copied_from", None) or "a guest")
        if check.run.held and not check.run.hidden:
            source = format_html('<a href="{}">{}</a>', replay_url(check.copied_run), source)
        return format_html("{}: {}", finding, source)

    @admin.display(ordering="run__ended_at")
    def played(self, check: Check) -> str:
        return str(naturaltime(check.run.ended_at or check.run.created_at))

    def decision(self, check: Check) -> str:
        offered = buttons(check, [(decision, _BUTTONS[decision]) for decision in holds.decisions_for(check.run)])
        return format_html("Hidden {}", offered) if check.run.hidden else offered or "Released"
