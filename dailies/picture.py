"""The 1200×630 picture of a result."""

from io import BytesIO

from django.conf import settings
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
    canvas.tile(72, 64, 52, _ACCENT)
    canvas.text(142, 107, "Twofold", 46, _PAPER, 300)
    canvas.text(72, 200, " · ".join([summary.title, *summary.marks]), 44, _MUTED, 780)
    canvas.text(66, 346, f"{summary.score:,}", 164, _PAPER, 780)
    canvas.tile(908, 90, 220, _GOLD)
    canvas.text(1018, 206, str(summary.top_tile), 84, _INK, 180, "mm")
    canvas.text(1018, 350, "top tile", 28, _MUTED, 220, "ms")
    for index in range(BARS):
        canvas.box(72 + index * 107, 396, 93, 140, _WELL)
    for index, height in enumerate(summary.heights):
        canvas.box(72 + index * 107, 522 - 126 * height, 93, 14 + 126 * height, _ACCENT)
    canvas.text(72, 582, f"Points in each {summary.stretch:,} moves", 26, _MUTED, 1000)
    file = BytesIO()
    canvas.image.reduce(_SCALE).save(file, "PNG")
    return file.getvalue()
