from django.contrib import admin
from django.db.models import QuerySet
from django.utils.html import format_html

from hosting import reporting
from hosting.admin.inbox import Inbox, buttons, score_link
from hosting.models import Report

_BUTTONS = {"renamed": "Require a new name", "hidden": "Hide the score", "barred": "Bar", "dismissed": "Dismiss"}


@admin.register(Report)
class ReportAdmin(Inbox):
    list_display = ["who", "about", "note", "reporter", "created_at", "decision"]
    list_select_related = ["player__user", "reporter__user", "entry__run"]
    ordering = ["-created_at"]
    search_fields = ["player__user__username", "reporter__user__username", "name"]

    def waiting(self) -> QuerySet[Report]:
        return Report.objects.open()

    def decide(self, row: Report, decision: str) -> str:
        closed = reporting.settle(row, decision)
        return f"{Report.Outcome(decision).label}. Reports closed: {closed}." if closed else ""

    @admin.display(description="player", ordering="name")
    def who(self, report: Report) -> str:
        if report.name == str(report.player):
            return report.name
        return format_html("<bdi>{}</bdi> (now <bdi>{}</bdi>)", report.name, report.player)

    def about(self, report: Report) -> str:
        return score_link(report.entry) if report.entry else "The name"

    def decision(self, report: Report) -> str:
        offered = [(outcome.value, _BUTTONS[outcome]) for outcome in reporting.outcomes_for(report)]
        return report.get_outcome_display() or buttons(report, offered)
