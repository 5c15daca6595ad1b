"""Draws an audit as a map from above, with +Z at the top."""

import math
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont
from scipy.spatial.distance import cdist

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
PAPER, NO_FLOOR, MOVING = (250, 250, 247), (176, 180, 188), (150, 225, 255)
_INK = (40, 44, 52)
_SIDE, _MARGIN, _LEGEND, _LEAST_HEIGHT = 1000, 40, 330, 620  # Pixels.
_MARK_RADIUS, _LINE, _STRIPE, _OUTLINE = 14, 34, 5, 2
_MOST_MARKS = 20  # Of each kind.
_DARKEST = 0.62  # The brightness of the lowest floor, against the highest.
_UPRIGHT = 0.17  # The most y in a wall's normal. With more, a ball's edges would blot it out.


def draw_map(audit: Audit) -> Image.Image:
    paint = audit.paint
    # A goal that was not reached may be anywhere, and must not shrink the level to a dot.
    visited = [each.position for each in (*audit.traps, *audit.falls, *audit.goals) if each.reached]
    corners = paint.moving.reshape(-1, 3)
    shown = np.concatenate((paint.points, corners, [audit.spawn, *visited]))[:, ::2]
    low, high = shown.min(axis=0) - paint.spacing, shown.max(axis=0) + paint.spacing
    scale = _SIDE / (high - low).max()
    width, height = ((high - low) * scale + 2 * _MARGIN).astype(int).tolist()

    def pixels(points: np.ndarray) -> np.ndarray:
        return (points[..., ::2] - (low[0], high[1])) * (scale, -scale) + _MARGIN

    plan = Image.new("RGB", (width, height), PAPER)
    plan.paste(NO_FLOOR, mask=_silhouette(plan, pixels(paint.still)))
    _draw_floor(plan, audit, pixels(paint.points), paint.spacing * scale / 2)
    pen = ImageDraw.Draw(plan)
    for a, b, c in pixels(_walls(paint.still)).tolist():
        pen.line([*a, *b, *c, *a], _INK)
    moving = _silhouette(plan, pixels(paint.moving))
    grown = moving.filter(ImageFilter.MaxFilter(2 * _OUTLINE + 1))
    plan.paste(MOVING, mask=ImageChops.subtract(grown, moving))
    _draw_findings(plan, audit, pixels)
    picture = Image.new("RGB", (width + _LEGEND, max(height, _LEAST_HEIGHT)), PAPER)
    picture.paste(plan)
    _draw_legend(ImageDraw.Draw(picture), audit, width, scale)
    return picture


def _silhouette(plan: Image.Image, triangles: np.ndarray) -> Image.Image:
    mask = Image.new("L", plan.size)
    pen = ImageDraw.Draw(mask)
    for corners in triangles.reshape(-1, 6).tolist():
        pen.polygon(corners, 255)
    return mask


def _walls(triangles: np.ndarray) -> np.ndarray:
    a, b, c = triangles.transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    return triangles[np.abs(normals[:, 1]) < _UPRIGHT * np.linalg.norm(normals, axis=1)]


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


def _draw_findings(
    plan: Image.Image, audit: Audit, pixels: Callable[[np.ndarray], np.ndarray]
) -> None:
    """A mark that would cover another, or be off the map, stands aside with a line to its place."""
    marks = [("S", audit.spawn, _INK)] + [
        (label, finding.position, _MARKS[title])
        for title, findings in sections_of(audit).items()
        for label, finding in zip(labels_of(title, findings), findings[:_MOST_MARKS], strict=False)
    ]
    pen, size, spots = ImageDraw.Draw(plan), np.array(plan.size), np.empty((0, 2))
    turns = np.arange(400)  # Along a spiral, which starts at the place itself.
    offsets = np.column_stack((np.cos(turns), np.sin(turns))) * np.sqrt(turns)[:, None] * 8
    for _, position, color in marks:
        place = pixels(np.array(position)).clip(-size, 2 * size)
        inside = place.clip(_MARK_RADIUS, size - _MARK_RADIUS)
        tries = (inside + offsets).clip(_MARK_RADIUS, size - _MARK_RADIUS)
        is_free = (cdist(tries, spots) >= 2 * _MARK_RADIUS).all(axis=1)
        spots = np.vstack((spots, tries[is_free.argmax()]))
        pen.line([*place, *spots[-1]], color, _OUTLINE)
    for (label, _, color), (x, y) in zip(marks, spots.tolist(), strict=True):
        _draw_mark(pen, x, y, label, color)


def _draw_mark(
    pen: ImageDraw.ImageDraw, x: float, y: float, label: str, color: tuple[int, int, int]
) -> None:
    radius = _MARK_RADIUS
    pen.ellipse((x - radius, y - radius, x + radius, y + radius), color, PAPER, 2)
    pen.text((x, y), label, PAPER, ImageFont.load_default(13), "mm")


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
    swatches = [(COLORS[kind], None, meaning) for kind, meaning in _MEANINGS.items()]
    swatches += [(NO_FLOOR, None, "solid, with nowhere to stay")]
    if len(audit.paint.moving):
        swatches += [(COLORS[REACHED], MOVING, "a moving solid, where it starts")]
    for fill, outline, meaning in swatches:
        pen.rectangle((left + 2, top - 12, left + 26, top + 12), fill, outline, 2 * _OUTLINE)
        write(meaning, 40)
    write("Darker is lower. Stripes are two floors.")
    _draw_mark(pen, left + _MARK_RADIUS, top, "S", _INK)
    write("the spawn", 40)
    for title, findings in sections_of(audit).items():
        _draw_mark(pen, left + _MARK_RADIUS, top, title[0].upper(), _MARKS[title])
        reached = sum(finding.reached for finding in findings)
        count = f"{reached} of {len(findings)} reached" if title == "goals" else len(findings)
        write(f"{title}: {count if findings else 'none'}", 40)
    longest = 0.7 * _LEGEND / scale
    power = 10.0 ** math.floor(math.log10(longest))
    metres = power * max(step for step in (1, 2, 5) if step == 1 or step * power <= longest)
    pen.line((left, top, left + metres * scale, top), _INK, 3)
    top += _LINE // 2
    write(f"{metres:g} m. +X is right, and +Z is at the top.")
