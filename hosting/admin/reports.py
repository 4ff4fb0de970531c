from django.contrib import admin
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.db.models import QuerySet
from django.utils.html import format_html

from hosting import reporting
from hosting.admin.inbox import Inbox, buttons, score_link
from hosting.models import Report

_BUTTONS = {"renamed": "Require a new name", "hidden": "Hide the score", "barred": "Bar", "dismissed": "Dismiss"}


@admin.register(Report)
class ReportAdmin(Inbox):
    list_display = ["report", "sent", "decision"]
    list_select_related = ["player__user", "reporter__user", "run"]
    ordering = ["-created_at"]
    search_fields = ["player__user__username", "reporter__user__username", "name"]

    def waiting(self) -> QuerySet[Report]:
        return Report.objects.open()

    def question(self, row: Report, decision: str) -> str:
        is_bar = decision == Report.Outcome.BARRED
        return f"Bar {row.player}? None of their scores will be shown to other players." if is_bar else ""

    def decide(self, row: Report, decision: str) -> str:
        closed = reporting.settle(row, decision)
        return f"{Report.Outcome(decision).label}. Reports closed: {closed}." if closed else ""

    @admin.display(ordering="name")
    def report(self, report: Report) -> str:
        now = "" if report.name == str(report.player) else format_html(" (now <bdi>{}</bdi>)", report.player)
        about = score_link(report.run) if report.run else "the name"
        return format_html("<strong><bdi>{}</bdi></strong>{}: {}<br>{}", report.name, now, about, report.note)

    @admin.display(ordering="created_at")
    def sent(self, report: Report) -> str:
        return format_html("{}<br>by <bdi>{}</bdi>", naturaltime(report.created_at), report.reporter)

    def decision(self, report: Report) -> str:
        offered = [(outcome.value, _BUTTONS[outcome]) for outcome in reporting.outcomes_for(report)]
        return report.get_outcome_display() or buttons(report, offered)
