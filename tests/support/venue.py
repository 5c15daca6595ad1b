"""A course that also has ladders and water, and checks that nothing pops or flickers."""

from itertools import groupby

import numpy as np
from course import Course
from oracle import world_triangles

from surefoot.world import World

FORWARD, BACK, RIGHT, LEFT = (0, 1), (0, -1), (1, 0), (-1, 0)
FASTEST_VIEW = 12  # Metres a second, over the character's own speed.


class Venue(Course):
    def __init__(self, conditions, floor=True):
        super().__init__(conditions, floor)
        self._last = None

    def body(self, low, high, rotation=None, **options):
        """A box that goes straight into the world."""
        center, turn = self._pose(np.add(low, high) / 2, rotation)
        return self.world.add_box(center, np.subtract(high, low), rotation=turn, **options)

    def rungs(self, height, *, lean=0.0, z=1.0):
        """One mesh of two rails and their rungs, with its foot at `z`. `lean` is run over rise."""
        parts = World()
        for x in (-0.25, 0.25):
            parts.add_box((x, height / 2, 0), (0.05, height, 0.08))
        for y in np.arange(height - 0.02, 0.1, -0.3):
            parts.add_box((0, y, 0), (0.5, 0.04, 0.04))
        vertices = np.vstack([world_triangles(each).reshape(-1, 3) for each in parts.bodies])
        vertices[:, 2] += lean * vertices[:, 1]
        place, turn = self._pose((0, 0, z), None)
        faces = np.arange(len(vertices)).reshape(-1, 3)
        return self.world.add_mesh(vertices, faces, position=place, rotation=turn, ladder=True)

    def start(self, position=(0, 0, 0), **settings):
        """The overlap check must not take water for a wall."""
        waters = [body for body in self.world.bodies if body.water]
        super().start(position, **settings)
        solids = [each for each in self.world.bodies if not each.moving and each not in waters]
        self._fixed = np.vstack([np.empty((0, 3, 3)), *map(world_triangles, solids)])
        return self

    def run(self, seconds, move=(0, 0), **options):
        run = super().run(seconds, move, **options)
        for before, after in zip([self._last, *run], run, strict=False):
            if before is not None:
                speed = max(before.velocity.length(), after.velocity.length())
                assert (after.visual - before.visual).length() < (FASTEST_VIEW + speed) * self.dt
        self._last = run[-1]
        return run

    def until(self, mode, seconds, move=(0, 0), **options):
        run = self.run(seconds, move, until=lambda sample: sample.mode == mode, **options)
        assert run[-1].mode == mode, modes_of(run)
        return run


def modes_of(run):
    """The modes that it went through, in order."""
    return [str(mode) for mode, _ in groupby(sample.mode for sample in run)]


def spread_of(run):
    return np.ptp(run.positions, axis=0).max()
