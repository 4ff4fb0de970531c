"""The tips, each with a small board and the lesson that teaches it. Home is at the bottom left."""

from collections.abc import Collection
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from coach.course.lessons import LESSONS, Lesson


class Tip(NamedTuple):
    title: StrOrPromise
    words: StrOrPromise
    lesson: Lesson
    drawing: str  # The rows from the top. A tile marked + is lit, and one marked ! is warned of.

    @property
    def cells(self) -> list[int]:
        return [int(word.rstrip("+!").replace(".", "0")) for word in self.drawing.split()]

    @property
    def good(self) -> Collection[int]:
        return self._marked("+")

    @property
    def bad(self) -> Collection[int]:
        return self._marked("!")

    def _marked(self, mark: str) -> list[int]:
        return [square for square, word in enumerate(self.drawing.split()) if word.endswith(mark)]


TIPS = [
    Tip(
        _("Keep a home corner"),
        _("Put your biggest tile in a corner and leave it there."),
        LESSONS[1],
        ". . . .   . . . 2   4 2 . .   64+ 16 8 .",
    ),
    Tip(
        _("Avoid the fourth direction"),
        _("A swipe away from your home row lets a small tile in behind the big ones."),
        LESSONS[1],
        ". . . .   4 . . .   64 8 4 .   2! 32 16 2",
    ),
    Tip(
        _("Keep squares free"),
        _("Room lets you recover. When it runs short, merge first and tidy later."),
        LESSONS[2],
        ".+ .+ .+ .+   2 .+ .+ .+   8 4 2 .+   64 32 8 4",
    ),
    Tip(
        _("Stay alive in a Sprint"),
        _("Playing all 300 moves is worth more than any clever merge."),
        LESSONS[2],
        "2 4 .+ .+   4 2 8 2   16 8 4+ 4+   256 64 32 8",
    ),
    Tip(
        _("Line up pairs"),
        _("Merge two pairs in one move, and you gain room."),
        LESSONS[3],
        ". . . .   2 . . .   4+ 4+ 2 .   64 16+ 16+ 8",
    ),
    Tip(
        _("Build a falling chain"),
        _("Line up your big tiles from the biggest down, so that one merge sets off the next."),
        LESSONS[4],
        ". . . .   . 2 . .   2 4 8 16+   256+ 128+ 64+ 32+",
    ),
    Tip(
        _("Weigh the board that a move leaves"),
        _("The points will come anyway. A small tile trapped among big ones is hard to get out."),
        LESSONS[4],
        ". . . .   2 4 . .   8 32 4 .   128 2! 64 8",
    ),
    Tip(
        _("Think where the next tile may land"),
        _("Find the free square that would hurt most. Could you still move safely?"),
        LESSONS[5],
        ". . . .   2 4 8 .!   8 16 32 4   128 64 16 8",
    ),
    Tip(
        _("Pause after a new tile"),
        _("It can change what your next swipe does. Look before you swipe again."),
        LESSONS[5],
        ". . . .   . . . .   8 2! 8 4   128 64 32 16",
    ),
]
