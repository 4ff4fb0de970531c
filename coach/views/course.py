"""The Learn tab and its lessons. Their offline pages are made from the same contexts."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.http import Missing
from accounts.models import Player
from accounts.visitors import player_of
from coach.course.content import content_of
from coach.course.lessons import LESSONS, progress_of
from coach.course.worth import worth_of
from coach.drills.schedule import DrillDay


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    return render(request, "coach/course/learn.html", {**learn_context(player), "day": DrillDay(player)})


def learn_context(player: Player) -> dict[str, Any]:
    return {"lessons": progress_of(player.lessons_done), **_corners(player)}


@require_safe
def lesson(request: HttpRequest, number: int) -> HttpResponse:
    if number not in LESSONS:
        raise Missing(_("There is no such lesson."))
    return render(request, "coach/course/lesson.html", lesson_context(player_of(request), number))


def lesson_context(player: Player, number: int) -> dict[str, Any]:
    return {
        "lesson": LESSONS[number],
        "following": LESSONS.get(number + 1),
        "lesson_content": content_of(LESSONS[number]),
        "worth": worth_of(number),
        "empty_board": [0] * 16,
        **_corners(player),
    }


def _corners(player: Player) -> dict[str, Any]:
    return {"corners": Player.Corner.choices, "corner": player.home_corner or Player.Corner.BOTTOM_LEFT}
