"""A card on the screen, which glides to wherever it is put and turns over on the way."""

from collections.abc import Mapping
from math import cos, dist, pi, sin

from uno_firmware.rules.common import Piece
from uno_sim.window.golf.layout import Spot
from uno_sim.window.kit import art, shapes
from uno_sim.window.kit.canvas import Canvas
from uno_sim.window.kit.motion import clamp

_GLIDE_SECONDS = 0.42
_TURN_SECONDS = 0.3
_LONG_WAY = 300
_LIFT = 0.08


class Card:
    """Face down, it does not know what it is, so the screen has nothing to leak."""

    def __init__(self, spot: Spot, wait_seconds: float = 0) -> None:
        self.piece: Piece | None = None
        self.spot = self._start = spot
        self.wait_seconds = wait_seconds
        self._other_side: Piece | None = None
        self._glide = self._turn = 1.0

    @property
    def moving(self) -> bool:
        return self._glide < 1 or self._turn < 1

    def waits_at(self, spot: Spot) -> bool:
        return self.wait_seconds > 0 and self._start == spot and self._glide == 0

    def put(self, spot: Spot) -> None:
        if spot != self.spot:
            at, width, angle = self._pose()
            self._start, self.spot, self._glide = Spot(at, round(width), angle), spot, 0.0

    def carry(self, spot: Spot) -> None:
        """Goes there at once, as under a finger."""
        self._start = self.spot = spot
        self._glide = 1.0

    def show(self, piece: Piece | None) -> None:
        if piece != self.piece:
            self._other_side, self.piece, self._turn = self.piece, piece, 0.0

    def update(self, seconds: float) -> None:
        if self.wait_seconds > 0:
            self.wait_seconds -= seconds
        elif self.moving:
            self._glide = clamp(self._glide + seconds / _GLIDE_SECONDS)
            self._turn = clamp(self._turn + seconds / _TURN_SECONDS)

    def draw(self, canvas: Canvas, values: Mapping[str, int], *, lifted: bool = False) -> None:
        piece = self.piece if self._turn > 0.5 else self._other_side
        colour, face = piece or (None, None)
        points = values[face] if face and face != str(values[face]) else None
        if not self.moving:
            canvas.group(_draw_lying, self.spot, colour, face, points, lifted)
            return
        (x, y), width, angle = self._pose()
        # Painted for the larger end of its way, because enlarging a picture blurs it.
        painted = self._start if self._glide < 1 and self._start.width > width else self.spot
        picture = art.card(canvas, colour, face, painted.size, points=points)
        # It rises towards the eye as it travels, and as it turns.
        height = sin(pi * self._glide) * clamp(dist(self._start.at, self.spot.at) / _LONG_WAY)
        rise = 1 + 0.22 * height + 0.12 * sin(pi * self._turn) + _LIFT * lifted
        canvas.blit(
            picture,
            (x, y),
            angle=angle + 9 * height,
            zoom=rise * width / painted.width,
            squash=(abs(cos(pi * self._turn)), 1),
        )

    def _pose(self) -> tuple[shapes.Point, float, float]:
        start, end = self._start, self.spot
        share = self._glide**2 * (3 - 2 * self._glide)
        width, angle = shapes.between((start.width, start.angle), (end.width, end.angle), share)
        return shapes.between(start.at, end.at, share), width, angle


def _draw_lying(
    canvas: Canvas,
    spot: Spot,
    colour: str | None,
    face: str | None,
    points: int | None,
    lifted: bool,
) -> None:
    picture = art.card(canvas, colour, face, spot.size, points=points)
    canvas.blit(picture, spot.at, angle=spot.angle, zoom=1 + _LIFT * lifted)
