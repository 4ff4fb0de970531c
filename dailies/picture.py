"""The 1200×630 picture of a result."""

from io import BytesIO
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from PIL import Image, ImageDraw, ImageFont

from dailies.sharing import BARS, Summary

SIZE = (1200, 630)
_SCALE = 2  # Drawn large and then reduced, since Pillow does not smooth the edges of shapes.
_INK, _PAPER, _MUTED, _WELL, _ACCENT, _GOLD = "#1f2140", "#faf5ea", "#b9bad6", "#2e3158", "#ff7a55", "#ffcb3d"


class _Canvas:
    def __init__(self) -> None:
        self.image = Image.new("RGB", (SIZE[0] * _SCALE, SIZE[1] * _SCALE), _INK)
        self.pen = ImageDraw.Draw(self.image)

    def text(self, x: int, y: int, words: str, size: int, colour: str, room: int, anchor: str = "ls") -> None:
        """Write on one line, smaller if the words need more than `room`."""
        font = ImageFont.truetype(settings.ASSETS_DIR / "static/fonts/bricolage-bold.ttf", size * _SCALE)
        if (width := font.getlength(words)) > room * _SCALE:
            font = font.font_variant(size=font.size * room * _SCALE / width)
        self.pen.text((x * _SCALE, y * _SCALE), words, colour, font, anchor)

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        corners = [round(edge * _SCALE) for edge in (x, y, x + width, y + height)]
        self.pen.rounded_rectangle(corners, min(width / 8, 20) * _SCALE, colour)

    def tile(self, x: int, y: int, side: int, colour: str) -> None:
        """A square of paper with its top right corner folded down."""
        self.box(x, y, side, side, colour)
        left, top, fold = (x + side * 0.74) * _SCALE, y * _SCALE - 1, side * 0.26 * _SCALE + 2
        self.pen.polygon([(left, top), (left + fold, top), (left + fold, top + fold)], _INK)
        self.pen.polygon([(left, top), (left, top + fold), (left + fold, top + fold)], _PAPER)


def draw(summary: Summary) -> bytes:
    canvas = _Canvas()
    canvas.tile(72, 56, 52, _ACCENT)
    canvas.text(142, 99, "Twofold", 46, _PAPER, 300)
    _draw_figures(canvas, summary)
    _draw_shape(canvas, summary)
    canvas.text(1128, 590, urlsplit(summary.address).netloc, 30, _PAPER, 560, "rs")
    file = BytesIO()
    canvas.image.reduce(_SCALE).save(file, "PNG")
    return file.getvalue()


def _draw_figures(canvas: _Canvas, summary: Summary) -> None:
    boasts = " · ".join(filter(None, [summary.share_of_par, summary.streak_words]))
    top = 176 if boasts else 206
    canvas.text(72, top, " · ".join([summary.title, *summary.marks]), 44, _MUTED, 780)
    canvas.text(66, top + 138, f"{summary.score:,}", 156, _PAPER, 780)
    canvas.text(72, 378, boasts, 42, _GOLD, 780)
    canvas.tile(908, 118, 220, _GOLD)
    canvas.text(1018, 234, str(summary.top_tile), 84, _INK, 180, "mm")
    canvas.text(1018, 378, _("top tile"), 28, _MUTED, 220, "ms")


def _draw_shape(canvas: _Canvas, summary: Summary) -> None:
    if not summary.shape:
        return
    for index in range(BARS):
        canvas.box(72 + index * 107, 414, 93, 128, _WELL)
    for index, height in enumerate(summary.heights):
        canvas.box(72 + index * 107, 528 - 114 * height, 93, 14 + 114 * height, _ACCENT)
    caption = ngettext("Points in each %(moves)s move", "Points in each %(moves)s moves", summary.stretch)
    canvas.text(72, 590, caption % {"moves": f"{summary.stretch:,}"}, 26, _MUTED, 460)
