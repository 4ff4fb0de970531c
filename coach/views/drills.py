"""The day's drills, one at a time."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import replace_url

from accounts import visitors
from accounts.http import Forbidden, HtmxRequest, Malformed, Missing
from accounts.visitors import player_of, stored_player_of
from coach.drills import schedule
from coach.drills.answers import SHOW, Answer, schedule_text
from coach.drills.schedule import DrillDay
from coach.fairness import why_no_advice_on_import
from coach.habits.corners import CORNERS, HOME
from coach.models import Drill
from games.engine import DIRECTIONS


@require_safe
def today(request: HttpRequest) -> HttpResponse:
    day = DrillDay(player := player_of(request))
    if day.left:
        return _page(request, Answer(_own_drill(request, day.next_key), "", player.home_corner or HOME), day)
    return render(request, "coach/done.html", {"day": day})


@require_http_methods(["GET", "HEAD", "POST"])
def drill(request: HtmxRequest, key: str) -> HttpResponse:
    """A POST gives an answer. The address then holds it, so that Back or a reload shows it again."""
    posted = request.method == "POST"
    answer = _answer(request, key, request.POST if posted else request.GET)
    if posted and answer.counts:
        player = stored_player_of(request)
        schedule.answer(player.pk, key, answer.is_right)
        visitors.renew(request, player)
        answer.drill = _own_drill(request, key)
    if posted and not request.htmx:
        return redirect(answer.address)
    page = _page(request, answer, DrillDay(player_of(request)))
    return replace_url(page, answer.address) if posted else page


def _answer(request: HttpRequest, key: str, fields: QueryDict) -> Answer:
    """A move is judged on the board that its page showed, even if the player has picked another corner since."""
    drill, move = _own_drill(request, key), _move(fields.get("move", ""))
    corner = fields.get("corner", "") if move else player_of(request).home_corner
    return Answer(drill, move, corner if corner in CORNERS else HOME)


def _own_drill(request: HttpRequest, key: str) -> Drill:
    if (found := schedule.find(player_of(request), key)) is None:
        raise Missing(_("You have no such drill. It may belong to another player."))
    if found.run and (cause := why_no_advice_on_import(player_of(request), found.run)):
        raise Forbidden(cause)
    return found


def _move(text: str) -> str:
    moves = {move.lower(): move for move in ("", SHOW, *DIRECTIONS)}
    if (move := moves.get(text.strip().lower())) is None:
        raise Malformed(_("The move must be U, D, L or R."))
    return move


def _page(request: HttpRequest, answer: Answer, day: DrillDay) -> HttpResponse:
    context = {"drill": answer.drill, "answer": answer, "day": day, "schedule": schedule_text(answer.drill, day.today)}
    return render(request, "coach/drill.html", context)
