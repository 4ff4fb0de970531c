"""What each lesson is called, and its habit in one sentence."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Lesson(NamedTuple):
    number: int
    title: StrOrPromise
    habit: StrOrPromise

    def get_absolute_url(self) -> str:
        return reverse("lesson", args=[self.number])


LESSONS = {
    lesson.number: lesson
    for lesson in [
        Lesson(1, _("A home corner"), _("Keep your biggest tile in one corner.")),
        Lesson(2, _("Keep room"), _("Pick the move that leaves the most squares free.")),
        Lesson(3, _("Line up pairs"), _("Put equal tiles side by side, ready for your next move.")),
        Lesson(4, _("Keep order"), _("Keep your big tiles in a row, from the biggest down.")),
        Lesson(5, _("Look for danger"), _("When the board is nearly full, check that you can still move next.")),
    ]
}
