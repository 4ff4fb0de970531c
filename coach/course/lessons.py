"""What each lesson is called, and its habit in one sentence."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Lesson(NamedTuple):
    number: int
    title: StrOrPromise
    habit: StrOrPromise
    reminder: StrOrPromise  # What its game says.
    goal: int  # The tile to make in its game.

    def get_absolute_url(self) -> str:
        return reverse("lesson", args=[self.number])


LESSONS = {
    lesson.number: lesson
    for lesson in [
        Lesson(
            1,
            _("A home corner"),
            _("Keep your biggest tile in one corner."),
            _("Keep your biggest tile in the lit corner."),
            goal=64,
        ),
        Lesson(
            2,
            _("Keep room"),
            _("Keep squares free: pick the move that merges the most."),
            _("Lit tiles can merge. Each merge frees a square."),
            goal=128,
        ),
        Lesson(
            3,
            _("Line up pairs"),
            _("Put equal tiles side by side, ready for your next move."),
            _("Lit tiles can merge. If none are lit, line up a pair."),
            goal=256,
        ),
        Lesson(
            4,
            _("Keep order"),
            _("Build a chain from your corner, with tiles in order from big to small."),
            _("The lit tiles are your chain. Add to its small end."),
            goal=512,
        ),
        Lesson(
            5,
            _("Look for danger"),
            _("On a crowded board, check that the next tile can't end your game."),
            _("When the last free squares light up, look before you swipe."),
            goal=1024,
        ),
    ]
}


def progress_of(lessons_done: str) -> list[tuple[Lesson, str]]:
    """Each lesson, with "done", "next" or "later". static/js/pages/learn.js does the same offline."""
    left = [number for number in LESSONS if str(number) not in lessons_done]
    states = dict.fromkeys(left, "later") | dict.fromkeys(left[:1], "next")
    return [(lesson, states.get(number, "done")) for number, lesson in LESSONS.items()]
