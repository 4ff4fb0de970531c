"""The 1200×630 picture of a result."""

from collections.abc import Callable
from io import BytesIO
from urllib.parse import urlsplit

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from PIL import Image, ImageDraw

from accounts.formatting import grouped
from dailies import fonts
from dailies.shapes import BARS
from dailies.sharing import Summary

SIZE = (1200, 630)
_SCALE = 2  # Drawn large and then reduced, since Pillow does not smooth the edges of shapes.
_INK, _PAPER, _MUTED, _WELL, _ACCENT, _GOLD = "#1f2140", "#faf5ea", "#b9bad6", "#2e3158", "#ff7a55", "#ffcb3d"


class _Canvas:
    def __init__(self) -> None:
        self.image = Image.new("RGB", (SIZE[0] * _SCALE, SIZE[1] * _SCALE), _INK)
        self.pen = ImageDraw.Draw(self.image)

    def text(self, x: int, y: int, words: str, size: int, colour: str, room: int, align: float = 0) -> None:
        """Write on one line, smaller if the words need more than `room`. `align` is how much of it lies left of `x`."""
        width = sum(font.getlength(part) for part, font in fonts.spans(words, size * _SCALE)) / _SCALE
        left = (x - align * min(width, room)) * _SCALE
        for part, font in fonts.spans(words, size * _SCALE * room / max(width, room)):
            self.pen.text((left, y * _SCALE), part, colour, font, "ls")
            left += font.getlength(part)

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        corners = [round(edge * _SCALE) for edge in (x, y, x + width, y + height)]
        self.pen.rounded_rectangle(corners, min(width / 8, 20) * _SCALE, colour)

    def tile(self, x: int, y: int, side: int, colour: str) -> None:
        """A square of paper with its top right corner folded down."""
        self.box(x, y, side, side, colour)
        left, top, fold = (x + side * 0.74) * _SCALE, y * _SCALE - 1, side * 0.26 * _SCALE + 2
        self.pen.polygon([(left, top), (left + fold, top), (left + fold, top + fold)], _INK)
        self.pen.polygon([(left, top), (left, top + fold), (left + fold, top + fold)], _PAPER)


def draw_legibly(summarise: Callable[[], Summary]) -> bytes:
    """In the reader's language if the fonts have its letters, and otherwise in English."""
    summary = summarise()
    if fonts.can_write(" ".join([_heading(summary), _highlights(summary), _caption(summary), _("top tile")])):
        return draw(summary)
    with translation.override("en"):
        return draw(summarise())


def draw(summary: Summary) -> bytes:
    canvas = _Canvas()
    canvas.tile(72, 56, 52, _ACCENT)
    site = summary.site if fonts.can_write(summary.site) else "2048"
    canvas.text(142, 99, site, 46, _PAPER, 480 if summary.player else 986)
    if fonts.can_write(summary.player):
        canvas.text(1128, 92, summary.player, 36, _PAPER, 480, 1)
    _draw_figures(canvas, summary)
    _draw_shape(canvas, summary)
    canvas.text(1128, 590, urlsplit(summary.address).netloc, 30, _PAPER, 560, 1)
    file = BytesIO()
    canvas.image.reduce(_SCALE).save(file, "PNG")
    return file.getvalue()


def _draw_figures(canvas: _Canvas, summary: Summary) -> None:
    highlights = _highlights(summary)
    top = 176 if highlights else 206
    canvas.text(72, top, _heading(summary), 44, _MUTED, 780)
    canvas.text(66, top + 138, grouped(summary.score), 156, _PAPER, 780)
    canvas.text(72, 378, highlights, 42, _GOLD, 780)
    canvas.tile(908, 118, 220, _GOLD)
    canvas.text(1018, 260, str(summary.top_tile), 84, _INK, 180, 0.5)
    canvas.text(1018, 378, _("top tile"), 28, _MUTED, 220, 0.5)


def _draw_shape(canvas: _Canvas, summary: Summary) -> None:
    if not summary.shape:
        return
    for index in range(BARS):
        canvas.box(72 + index * 107, 414, 93, 128, _WELL)
    for index, height in enumerate(summary.heights):
        canvas.box(72 + index * 107, 528 - 114 * height, 93, 14 + 114 * height, _ACCENT)
    canvas.text(72, 590, _caption(summary), 26, _MUTED, 460)


def _heading(summary: Summary) -> str:
    return " · ".join([summary.title, *summary.marks])


def _highlights(summary: Summary) -> str:
    return " · ".join(filter(None, [summary.share_of_par, summary.streak_words]))


def _caption(summary: Summary) -> str:
    words = ngettext("Points in each %(moves)s move", "Points in each %(moves)s moves", summary.stretch)
    return words % {"moves": grouped(summary.stretch)}
