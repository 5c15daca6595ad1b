"""Draws an audit as a map from above, with +Z at the top."""

import math

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ...scenes.reach.findings import (
    GAINED,
    LOST,
    NOT_REACHED,
    REACHED,
    TRAPPED,
    Audit,
    labels_of,
    sections_of,
)

COLORS = {
    REACHED: (92, 184, 120),
    TRAPPED: (226, 74, 64),
    NOT_REACHED: (240, 190, 70),
    GAINED: (50, 130, 255),
    LOST: (200, 60, 220),
}
_MEANINGS = {
    REACHED: "reached, with a way back",
    TRAPPED: "trapped: no way back found",
    NOT_REACHED: "not reached",
}
_MARKS = {
    "traps": (150, 20, 20),
    "falls": (110, 50, 170),
    "not reached": (140, 95, 0),
    "goals": (20, 90, 190),
}
_PAPER, _INK = (250, 250, 247), (40, 44, 52)
_SIDE, _MARGIN, _LEGEND, _LEAST_HEIGHT = 1000, 40, 330, 560  # Pixels.
_MARK_RADIUS, _LINE, _STRIPE = 14, 34, 5
_MOST_MARKS = 20  # Of each kind.
_DARKEST = 0.62  # The brightness of the lowest floor, against the highest.


def draw_map(audit: Audit) -> Image.Image:
    paint = audit.paint
    marks = [
        (label, finding.position, _MARKS[title])
        for title, findings in sections_of(audit).items()
        for label, finding in zip(labels_of(title, findings), findings[:_MOST_MARKS], strict=False)
    ][::-1] + [("S", audit.spawn, _INK)]
    shown = np.concatenate((paint.points, [position for _, position, _ in marks]))[:, ::2]
    low, high = shown.min(axis=0) - paint.spacing, shown.max(axis=0) + paint.spacing
    scale = _SIDE / (high - low).max()
    width, height = ((high - low) * scale + 2 * _MARGIN).astype(int).tolist()

    def pixels(points: np.ndarray) -> np.ndarray:
        return (points[..., ::2] - (low[0], high[1])) * (scale, -scale) + _MARGIN

    plan = Image.new("RGB", (width, height), _PAPER)
    _draw_floor(plan, audit, pixels(paint.points), paint.spacing * scale / 2)
    pen = ImageDraw.Draw(plan)
    for a, b, c in pixels(paint.walls).tolist():
        pen.line([*a, *b, *c, *a], _INK)
    for label, position, color in marks:
        x, y = pixels(np.array(position)).tolist()
        _draw_mark(pen, x, y, label, color)
    picture = Image.new("RGB", (width + _LEGEND, max(height, _LEAST_HEIGHT)), _PAPER)
    picture.paste(plan)
    _draw_legend(ImageDraw.Draw(picture), audit, width, scale)
    return picture


def _draw_floor(plan: Image.Image, audit: Audit, centers: np.ndarray, half: float) -> None:
    """Where floors of two kinds lie over each other, they are shown in stripes."""
    heights, kinds = audit.paint.points[:, 1], audit.paint.kinds
    if not len(heights):
        return
    light = _DARKEST + (1 - _DARKEST) * (1 - (heights.max() - heights) / max(np.ptp(heights), 4))
    boxes = np.hstack((centers - half, centers + half)).round()
    layers = {}
    for kind in _MEANINGS:
        layer = Image.new("RGBA", plan.size)
        pen, (chosen,) = ImageDraw.Draw(layer), (kinds == kind).nonzero()
        chosen = chosen[heights[chosen].argsort()]
        shades = np.outer(light[chosen], COLORS[kind]).astype(int)
        for box, shade in zip(boxes[chosen].tolist(), shades.tolist(), strict=True):
            pen.rectangle(box, tuple(shade))
        layers[kind] = layer
    for kind in (NOT_REACHED, TRAPPED, REACHED):
        plan.paste(layers[kind], mask=layers[kind])
    diagonals = np.indices(plan.size[::-1]).sum(axis=0) // _STRIPE % 3
    for phase, kind in enumerate((NOT_REACHED, TRAPPED)):
        stripes = np.asarray(layers[kind])[..., 3] * (diagonals == phase)
        plan.paste(layers[kind], mask=Image.fromarray(stripes))


def _draw_mark(
    pen: ImageDraw.ImageDraw, x: float, y: float, label: str, color: tuple[int, int, int]
) -> None:
    radius = _MARK_RADIUS
    pen.ellipse((x - radius, y - radius, x + radius, y + radius), color, _PAPER, 2)
    pen.text((x, y), label, _PAPER, ImageFont.load_default(13), "mm")


def _draw_legend(pen: ImageDraw.ImageDraw, audit: Audit, left: int, scale: float) -> None:
    font, top = ImageFont.load_default(16), _MARGIN

    def write(text: str, indent: int = 0) -> None:
        nonlocal top
        pen.text((left + indent, top), text, _INK, font, "lm")
        top += _LINE

    pen.text((left, top), audit.name[:24], _INK, ImageFont.load_default(24), "lm")
    top += _LINE
    write(f"{audit.reached_area:,.0f} square metres reached")
    if not audit.complete:
        write("The audit was stopped early.")
    for kind, meaning in _MEANINGS.items():
        pen.rectangle((left + 2, top - 12, left + 26, top + 12), COLORS[kind])
        write(meaning, 40)
    write("Darker is lower. Stripes are two floors.")
    _draw_mark(pen, left + _MARK_RADIUS, top, "S", _INK)
    write("the spawn", 40)
    for title, findings in sections_of(audit).items():
        _draw_mark(pen, left + _MARK_RADIUS, top, title[0].upper(), _MARKS[title])
        reached = sum(finding.reached for finding in findings)
        count = f"{reached} of {len(findings)} reached" if title == "goals" else len(findings)
        write(f"{title}: {count if findings else 'none'}", 40)
    metres = 10.0 ** math.floor(math.log10(0.7 * _LEGEND / scale))
    pen.line((left, top, left + metres * scale, top), _INK, 3)
    top += _LINE // 2
    write(f"{metres:g} m. +X is right, and +Z is at the top.")
