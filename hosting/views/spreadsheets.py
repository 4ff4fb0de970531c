"""The CSV downloads, for staff."""

from django.contrib.auth.decorators import permission_required
from django.http import Http404, HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from hosting import csv_export

_TABLES = {"players": csv_export.players, "results": csv_export.results}


@require_safe
@permission_required(["accounts.view_user", "games.view_run"], raise_exception=True)
def spreadsheet(request: HttpRequest, table: str) -> StreamingHttpResponse:
    if table not in _TABLES:
        raise Http404
    headers = {"Content-Disposition": f'attachment; filename="{table}-{timezone.localdate()}.csv"'}
    return StreamingHttpResponse(csv_export.as_csv(_TABLES[table]()), "text/csv; charset=utf-8", headers=headers)
