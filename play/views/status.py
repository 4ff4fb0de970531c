"""For staff: is the worker alive, and what is waiting for it?"""

from datetime import timedelta

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from play.tasks import HEARTBEAT, backlogs

SILENT_AFTER = timedelta(minutes=2)


@permission_required("games.view_run", raise_exception=True)
def status(request: HttpRequest) -> HttpResponse:
    heartbeat = cache.get(HEARTBEAT)
    context = {
        "title": "Background work",
        "heartbeat": heartbeat,
        "silent": heartbeat is None or timezone.now() - heartbeat > SILENT_AFTER,
        "backlogs": [(backlog.name, backlog.rows.count()) for backlog in backlogs()],
    }
    return render(request, "admin/status.html", admin.site.each_context(request) | context)
