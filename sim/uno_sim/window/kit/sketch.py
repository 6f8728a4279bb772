"""Antialiased painting with Pillow, for pictures that are drawn once and then cached."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import ceil, floor

import pygame
from PIL import Image, ImageDraw, ImageFilter

from uno_sim.window.kit.shapes import ORIGIN, Outline, Point
from uno_sim.window.kit.theme import Colour
from uno_sim.window.kit.typeface import BOLD, CAP_HEIGHT, pillow_font

_OVERSAMPLE = 4
_Trace = Callable[[ImageDraw.ImageDraw, list[Point], float], None]


@dataclass(frozen=True)
class Fade:
    """A paint that runs from one colour at the top of a shape to another at its bottom."""

    top: Colour
    bottom: Colour


Paint = Colour | Fade


class Sketch:
    """A transparent sheet, measured in layout units, with (0, 0) at its centre."""

    def __init__(self, scale: float, width: float, height: float) -> None:
        self.scale = scale
        size = (2 * ceil(width * scale / 2), 2 * ceil(height * scale / 2))
        self.image = Image.new("RGBA", size)

    def copy(self) -> "Sketch":
        twin = Sketch(self.scale, 0, 0)
        twin.image = self.image.copy()
        return twin

    def fill(self, outline: Outline, paint: Paint, *, blur: float = 0) -> None:
        self._shape(outline, paint, 0, blur, lambda pen, points, _: pen.polygon(points, fill=255))

    def stroke(self, line: Outline, paint: Paint, width: float, *, blur: float = 0) -> None:
        """A line with round ends and joints."""

        def trace(pen: ImageDraw.ImageDraw, points: list[Point], zoom: float) -> None:
            reach = width * zoom / 2
            pen.line(points, fill=255, width=round(2 * reach))
            for x, y in points:
                pen.ellipse((x - reach, y - reach, x + reach, y + reach), fill=255)

        self._shape(line, paint, width / 2, blur, trace)

    def text(
        self, words: str, size: float, paint: Paint, at: Point = ORIGIN, *, swell: float = 0
    ) -> None:
        """Bold lettering centred on `at`, thickened all round by `swell`."""

        def trace(pen: ImageDraw.ImageDraw, points: list[Point], zoom: float) -> None:
            font = pillow_font(str(BOLD), round(size * zoom))
            pen.text(points[0], words, 255, font, "ms", stroke_width=round(swell * zoom))

        x, baseline, reach = at[0], at[1] + size * CAP_HEIGHT / 2, size * len(words) / 2
        extent = [(x, baseline), (x - reach, baseline - size), (x + reach, baseline + size / 3)]
        self._shape(extent, paint, swell, 0, trace)

    def surface(self) -> pygame.Surface:
        return to_surface(self.image)

    def _shape(
        self, outline: Outline, paint: Paint, margin: float, blur: float, trace: _Trace
    ) -> None:
        """Traces a mask just big enough for the shape, and paints through it."""
        middle_x, middle_y = self.image.width / 2, self.image.height / 2
        points = [(middle_x + x * self.scale, middle_y + y * self.scale) for x, y in outline]
        pad = (margin + 3 * blur) * self.scale + 1
        left, right = _span((x for x, _ in points), pad, self.image.width)
        top, bottom = _span((y for _, y in points), pad, self.image.height)
        if right <= left or bottom <= top:
            return
        over = 1 if blur * self.scale >= 2 else _OVERSAMPLE
        mask = Image.new("L", ((right - left) * over, (bottom - top) * over))
        local = [((x - left) * over, (y - top) * over) for x, y in points]
        trace(ImageDraw.Draw(mask), local, self.scale * over)
        mask = mask.reduce(over)
        if blur:
            mask = mask.filter(ImageFilter.GaussianBlur(blur * self.scale))
        self.image.alpha_composite(_painted(mask, paint), (left, top))


def to_surface(image: Image.Image) -> pygame.Surface:
    return pygame.image.frombytes(image.tobytes(), image.size, "RGBA").convert_alpha()


def _span(values: Iterable[float], pad: float, limit: int) -> tuple[int, int]:
    ordered = sorted(values)
    return max(0, floor(ordered[0] - pad)), min(limit, ceil(ordered[-1] + pad))


def _painted(mask: Image.Image, paint: Paint) -> Image.Image:
    top, bottom = (paint.top, paint.bottom) if isinstance(paint, Fade) else (paint, paint)
    layer = Image.new("RGBA", mask.size, top)
    if top != bottom:
        ramp = Image.linear_gradient("L").resize((1, mask.height))
        ends = (Image.new("RGBA", ramp.size, colour) for colour in (bottom, top))
        layer = Image.composite(next(ends), next(ends), ramp)
        layer = layer.resize(mask.size, Image.Resampling.NEAREST)
    clear = Image.new("L", mask.size)
    layer.putalpha(Image.composite(layer.getchannel("A"), clear, mask))
    return layer
