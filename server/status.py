"""For staff: are the workers alive, what is waiting for them, and what has failed?"""

from datetime import timedelta
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.decorators import permission_required
from django.core.cache import cache
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.http import Malformed
from games.models import TaskRetry
from server import retries
from server.retries import Backlog
from server.tasks import backlogs, heartbeat_key

SILENT_AFTER = timedelta(minutes=2)
FAILURES_SHOWN = 10


@permission_required("games.view_run", raise_exception=True)
def status(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _retry(request)
    failed = dict(TaskRetry.objects.failed().values_list("task").annotate(Count("pk")))
    context = {
        "title": "Background work",
        "worker": _worker_status("default"),
        "coach": _worker_status("coach"),
        "backlogs": [_figures(backlog, failed.get(backlog.task.name, 0)) for backlog in backlogs()],
    }
    return render(request, "admin/status.html", admin.site.each_context(request) | context)


def _worker_status(queue: str) -> dict[str, Any]:
    heartbeat = cache.get(heartbeat_key(queue))
    return {"heartbeat": heartbeat, "silent": heartbeat is None or timezone.now() - heartbeat > SILENT_AFTER}


def _figures(backlog: Backlog, failed: int) -> dict[str, Any]:
    failures = backlog.task_retries.failed().order_by("-failed_at")
    return {
        "name": backlog.name,
        "task": backlog.task.name,
        "pending": max(backlog.rows.count() - failed, 0),
        "failed": failed,
        "failures": failures[:FAILURES_SHOWN] if failed else [],
    }


@permission_required("games.change_setback", raise_exception=True)
def _retry(request: HttpRequest) -> HttpResponse:
    chosen = [backlog for backlog in backlogs() if backlog.task.name == request.POST.get("retry")]
    if not chosen:
        raise Malformed("There is no such kind of work.")
    if count := retries.retry_failed(chosen[0]):
        messages.success(request, f"{chosen[0].name}: the next sweep queues {count:,} again.")
    else:
        messages.info(request, f"{chosen[0].name}: nothing is failed any more.")
    return redirect("status")
