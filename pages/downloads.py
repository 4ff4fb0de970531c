"""Saving one's own run as a file."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.http import Forbidden
from accounts.site_name import file_name
from games import log
from games.formats import verse
from games.lookups import own_run
from games.models import Run


@require_safe
def record(request: HttpRequest, run_id: UUID) -> HttpResponse:
    run = own_run(request, run_id)
    return _attachment(run, "json", log.record_of(run).as_text(), "application/json")


@require_safe
def verse_replay(request: HttpRequest, run_id: UUID) -> HttpResponse:
    run = own_run(request, run_id)
    if cause := verse.why_not_writable(run.rules.size, run.start, run.move_count):
        raise Forbidden(cause)
    limits.count("saved replays", run.player_id)
    return _attachment(run, "vrs", verse.write(log.record_of(run)), "text/plain; charset=utf-8")


def _attachment(run: Run, extension: str, text: str, content_type: str) -> HttpResponse:
    with translation.override("en"):  # A file's name keeps to ASCII.
        name = file_name(f"{slugify(run.title.replace('×', 'x'))}-{run.score}.{extension}")
    return HttpResponse(text, content_type, headers={"Content-Disposition": f'attachment; filename="{name}"'})
