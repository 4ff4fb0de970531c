"""The Learn tab and its lessons."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.http import Missing
from coach.course.lessons import LESSONS


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    return render(request, "coach/course/learn.html", {"lessons": LESSONS.values()})


@require_safe
def lesson(request: HttpRequest, number: int) -> HttpResponse:
    if number not in LESSONS:
        raise Missing(_("There is no such lesson."))
    return render(request, "coach/course/lesson.html", {"lesson": LESSONS[number]})
