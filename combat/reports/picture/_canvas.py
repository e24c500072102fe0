"""Shapes and text on Pillow, drawn at twice the size and reduced, for smooth edges."""

import unicodedata
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import NamedTuple, Self

from PIL import Image, ImageDraw, ImageFont
from svg.path import Move, parse_path

_SCALE = 2
_CURVE_STEPS = 8
_GLYPH_GRID = 24
_FACES = {
    "serif": ("font_source_serif_pro", "SourceSerifPro-Semibold.ttf"),
    "sans": ("font_source_sans_pro", "SourceSansPro-Regular.ttf"),
    "bold": ("font_source_sans_pro", "SourceSansPro-Semibold.ttf"),
}


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, by: float) -> Self:
        return type(self)(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)


class Pen(NamedTuple):
    face: str
    size: int
    colour: str

    def measure(self, text: str) -> float:
        return _font(self.face, self.size).getlength(text) / _SCALE

    def clip(self, text: str, width: float) -> str:
        """The text on one line, cut with an ellipsis where it would be too wide."""
        text = " ".join(unicodedata.normalize("NFC", text[:400]).split())
        if self.measure(text) <= width:
            return text
        text = text[: int(len(text) * width / self.measure(text)) + 2]
        while text and self.measure(f"{text}…") > width:
            text = text[:-1].rstrip()
        return f"{text}…"

    def wrap(self, text: str, width: float, most: int) -> list[str]:
        """At most so many lines, broken between words."""
        lines: list[str] = []
        for word in text.split():
            if lines and (len(lines) == most or self.measure(f"{lines[-1]} {word}") <= width):
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return [self.clip(line, width) for line in lines]


class Canvas:
    def __init__(self, width: int, height: int, paper: str) -> None:
        self._image = Image.new("RGB", (width * _SCALE, height * _SCALE), paper)
        self._draw = ImageDraw.Draw(self._image, "RGBA")

    def box(self, box: Box, fill: str, edge: str | None = None, radius: float = 8) -> None:
        corners = [round(_SCALE * at) for at in (box.x, box.y, box.right, box.bottom)]
        self._draw.rounded_rectangle(corners, round(radius * _SCALE), fill, edge, 3)

    def text(self, x: float, y: float, text: str, pen: Pen, anchor: str = "lm") -> None:
        font = _font(pen.face, pen.size)
        self._draw.text((x * _SCALE, y * _SCALE), text, pen.colour, font, anchor)

    def glyph(self, box: Box, path: str, colour: str, weight: float = 1.6) -> None:
        """A line drawing, from an SVG path on the grid that the pages' counters use."""
        unit = box.width / _GLYPH_GRID * _SCALE
        width = max(2, round(weight * unit))
        for stroke in _strokes(path):
            points = [
                (box.x * _SCALE + p.real * unit, box.y * _SCALE + p.imag * unit) for p in stroke
            ]
            self._draw.line(points, colour, width)
            for point in points:
                self._draw.circle(point, (width - 1) / 2, colour)

    def png(self) -> bytes:
        file = BytesIO()
        self._image.reduce(_SCALE).save(file, "PNG")
        return file.getvalue()


@cache
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    package, name = _FACES[face]
    file = str(files(package) / "files" / name)
    # The other layout engine is on some machines only, and raises on control characters.
    return ImageFont.truetype(file, size * _SCALE, layout_engine=ImageFont.Layout.BASIC)


@cache
def _strokes(path: str) -> list[list[complex]]:
    strokes: list[list[complex]] = []
    for segment in parse_path(path):
        if isinstance(segment, Move):
            strokes.append([segment.end])
        else:
            strokes[-1] += (segment.point(n / _CURVE_STEPS) for n in range(1, _CURVE_STEPS + 1))
    return strokes
