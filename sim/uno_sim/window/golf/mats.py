"""A seat's mat, with its name and its figures."""

from typing import NamedTuple

from pygame import Rect

from uno_sim.play.session import Seat
from uno_sim.window.golf import layout
from uno_sim.window.kit import theme
from uno_sim.window.kit.canvas import Canvas
from uno_sim.window.kit.frame import Area
from uno_sim.window.shared.avatar import draw_avatar


class Figure(NamedTuple):
    number: int
    label: str
    best: bool


class Mat(NamedTuple):
    seat: Seat
    note: str
    showing: Figure
    total: Figure
    active: bool
    empty: bool


def draw_mat(canvas: Canvas, area: Area, mat: Mat) -> None:
    rect = Rect(area)
    canvas.panel(rect, theme.RAISED if mat.active else theme.PANEL)
    if mat.empty:
        at = rect.move(0, layout.HEADER // 3).center
        canvas.text("All cleared!", at, 28, theme.GOOD, bold=True, align="centre")
    if mat.active:
        canvas.box(rect, None, 18, border=theme.ACCENT, border_width=3)
    _draw_name(canvas, rect, mat)
    _draw_figure(canvas, (rect.right - 92, rect.top + 19), mat.showing)
    _draw_figure(canvas, (rect.right - 36, rect.top + 19), mat.total)


def _draw_name(canvas: Canvas, rect: Rect, mat: Mat) -> None:
    draw_avatar(canvas, (rect.left + 26, rect.top + 26), 15, bot=mat.seat.is_bot)
    left, ink = rect.left + 48, theme.ACCENT if mat.active else theme.TEXT
    y = rect.top + (19 if mat.note else 26)
    canvas.text(mat.seat.name, (left, y), 18, ink, bold=True, width=rect.width - 172)
    canvas.text(mat.note, (left, rect.top + 36), 12, theme.MUTED)


def _draw_figure(canvas: Canvas, at: tuple[int, int], figure: Figure) -> None:
    ink = theme.GOOD if figure.best else theme.TEXT
    canvas.text(str(figure.number), at, 18, ink, bold=True, align="centre", width=52)
    canvas.text(figure.label, (at[0], at[1] + 17), 12, theme.MUTED, align="centre")
