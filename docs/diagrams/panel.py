"""Draws bodies, capsules and casts in a flat view from the side or from above."""

from collections.abc import Iterable, Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy.spatial import ConvexHull

from surefoot.controller import Character
from surefoot.controller.inspection import TracedCast
from surefoot.world import Vec3, World
from surefoot.world.collision.casts import Capsule
from surefoot.world.math.vec3 import UP

Point = Sequence[float] | np.ndarray  # Across and up the picture, in metres.

INK, GREY, SOLID, PAPER = "#22272e", "#8b949e", "#dfe3e8", "#ffffff"
BLUE, ORANGE, GREEN, RED, PURPLE = "#1f6fd0", "#d96b00", "#1a8a45", "#cf2e3c", "#8a46cf"
PAGE_WIDTH, TITLE_HEIGHT, GUTTER = 1600, 56, 16  # Pixels.
OVERSIZE = 3  # Shrinking a larger picture smooths its edges.
_CIRCLE = np.array([(np.cos(a), np.sin(a)) for a in np.linspace(0, 2 * np.pi, 96)])


class Panel:
    """One view, of the rectangle from `low` to `high`. A page has `columns` of them in a row."""

    def __init__(
        self, title: str, low: Point, high: Point, *, columns: int = 2, from_above: bool = False
    ) -> None:
        self.title, self._corner = title, np.array((low[0], high[1]))
        self._axes = [0, 2] if from_above else [2, 1]
        width = (PAGE_WIDTH - GUTTER * (columns + 1)) // columns * OVERSIZE
        self._scale = width / (high[0] - low[0])
        self.image = Image.new("RGB", (width, round((high[1] - low[1]) * self._scale)), PAPER)
        self._pen = ImageDraw.Draw(self.image)

    def flat(self, points: Vec3 | Iterable[Vec3]) -> np.ndarray:
        """Where points of the world are in this view."""
        return np.array(points)[..., self._axes]

    def bodies(self, world: World) -> None:
        """Each body is drawn as its outline, so it must be convex."""
        for body in world.bodies:
            self.solid(self.flat(body.triangles.reshape(-1, 3) + body.position))

    def solid(self, points: np.ndarray, fill: str | None = SOLID, color: str = GREY) -> None:
        outline = points[ConvexHull(points).vertices]
        if fill:
            self._pen.polygon(self._pixels(outline), fill)
        self.line([*outline, outline[0]], color, 2)

    def shape(self, shape: Capsule, color: str) -> None:
        ends = [self.flat(end) + _CIRCLE * shape.radius for end in (shape.a, shape.b)]
        self.solid(np.vstack(ends), None, color)

    def character(self, hero: Character, color: str, feet: Vec3 | None = None) -> None:
        feet, radius = feet or hero.position, hero.radius
        self.shape(Capsule(feet + UP * radius, feet + UP * (hero.height - radius), radius), color)

    def cast(self, traced: TracedCast, color: str) -> np.ndarray:
        """A ray is a line, and a sphere is drawn where it stopped. Returns that place."""
        (shape, direction, distance, _), hit = traced.cast, traced.hit
        way = direction * (hit.distance if hit else distance)
        start, end = self.flat([shape.a, shape.a + way])
        if shape.radius > 0:
            self.shape(Capsule(shape.a + way, shape.b + way, shape.radius), color)
        elif hit:
            self.line([start, end], color)
        else:
            self.arrow(start, end, color)
        if hit:
            self.dot(self.flat(hit.point), color)
        return end

    def line(self, points: Iterable[Point], color: str, width: int = 3) -> None:
        self._pen.line(self._pixels(points), color, width * OVERSIZE, joint="curve")

    def arrow(self, start: Point, end: Point, color: str) -> None:
        back = np.subtract(start, end)
        back *= 16 * OVERSIZE / self._scale / np.linalg.norm(back)
        side = np.array((back[1], -back[0])) * 0.4
        self.line([start, end + back], color)
        self._pen.polygon(self._pixels([end, end + back + side, end + back - side]), color)

    def dot(self, point: Point, color: str) -> None:
        self._pen.polygon(self._pixels(point + _CIRCLE * 5 * OVERSIZE / self._scale), color)

    def label(self, text: str, place: Point, color: str = INK) -> None:
        """Write text that is centred on a place."""
        font = ImageFont.load_default(24 * OVERSIZE)
        self._pen.text(self._pixels([place])[0], text, color, font, "mm", 6 * OVERSIZE, "center")

    def _pixels(self, points: Iterable[Point]) -> list[tuple[float, float]]:
        return [tuple((each - self._corner) * (1, -1) * self._scale) for each in np.array(points)]


def page(panels: Sequence[Panel]) -> Image.Image:
    """The panels side by side, each in a frame under its title."""
    pictures = [panel.image.reduce(OVERSIZE) for panel in panels]
    height = TITLE_HEIGHT + max(each.height for each in pictures) + GUTTER
    sheet, left = Image.new("RGB", (PAGE_WIDTH, height), PAPER), GUTTER
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(28)
    for panel, picture in zip(panels, pictures, strict=True):
        sheet.paste(picture, (left, TITLE_HEIGHT))
        pen.rectangle((left, TITLE_HEIGHT, left + picture.width, height - GUTTER), outline=GREY)
        pen.text((left, TITLE_HEIGHT / 2), panel.title, INK, font, "lm")
        left += picture.width + GUTTER
    return sheet
