import numpy as np
import pytest
from scene_player import EAST, NORTH
from watched_player import Watched

from surefoot.viewer.lab import palette, stages
from surefoot.viewer.lab.sketch import COLOR, FINISH, START, WIDTH, Sketch
from surefoot.viewer.lab.triggers import TriggerOutlines


def box(center, size, option=""):
    return f"[[box]]\nposition = {list(center)}\nsize = {list(size)}\n{option}\n"


@pytest.fixture
def yard(tmp_path):
    def make(*solids, **settings):
        path, floor = tmp_path / "yard.toml", box((0, -1, 0), (60, 2, 60))
        path.write_text("format = 1\n[spawn]\nposition = [0, 0, 0]\n" + floor + "".join(solids))
        return Watched(path, (0, 0, 0), **settings)

    return make


def drawn(player, color):
    """The ends of the lines of one colour, in the world."""
    sketch = Sketch()
    stages.traversal(sketch, player.now)
    TriggerOutlines(player.hero.world).sketch(sketch, player.hero)
    rows = sketch.rows()
    rows = rows[(rows[:, COLOR] == color).all(axis=1)]
    return np.stack([rows[:, START], rows[:, FINISH]], axis=1) + player.hero.position


def remarks(player):
    return list(dict.fromkeys(filter(None, (each.remark[1] for each in player.observer.moments))))


def test_a_ladder_that_leads_nowhere_is_explained(yard):
    player = yard(box((0, 9, 2), (9, 18, 2)), box((0, 1.5, 1), (0.6, 3, 0.04), "ladder = true"))
    player.hold(2, move=NORTH)
    assert remarks(player) == ["on a ladder", "at the end"]
    assert player.line == "ladder ends here, with nothing to step onto"
    assert drawn(player, palette.HOLD)[0, 0, 2] == pytest.approx(0.98)


def test_a_hang_and_the_end_of_its_ledge(yard):
    player = yard(box((0, 1.25, 2), (2, 2.5, 2)), ledge_hang=True)
    player.hold(1, move=NORTH, jump=True)
    assert player.now.grab.verdict == "grab"
    assert drawn(player, palette.HOLD)[0, 0] == pytest.approx((0, 2.5, 1))
    player.hold(1, move=EAST)
    assert player.line == "shimmy finds no flat edge for the leading hand"
    assert drawn(player, palette.MEASURING)[..., 0].max() > 1  # The hand felt past the end.


def test_water_is_outlined_and_its_surface_is_marked(yard):
    player = yard(box((0, 1.5, 0), (8, 3, 8), "water = true"))
    player.hold(3)
    assert player.now.remark[1] == "afloat"
    lines = drawn(player, palette.WATER)
    edges = lines[(np.abs(lines[..., ::2]) > 3.99).all(axis=(1, 2))]
    assert len(edges) == 12 and lines[0, 0, 1] == pytest.approx(3)


def test_jumps_off_walls_and_in_the_air_are_named_and_their_refusals_too(yard):
    player = yard(box((0, 9, 1.4), (9, 18, 2)), wall_jump=True, air_acceleration=200)
    for _ in range(3):
        player.hold(0.3, move=NORTH, jump=True)
        player.tick(move=NORTH)
    assert "wall jump" in remarks(player) and len(drawn(player, palette.WALL))
    assert "wall jump from higher up needs a wall that faces the last one" in player.lines

    player = yard(air_jumps=1)
    for _ in range(3):
        player.hold(0.3, jump=True)
        player.tick()
    assert remarks(player) == ["air jump 1 of 1"]
    assert player.line == "jump needs ground, and all of air_jumps 1 are used"


def test_a_trigger_is_seen_from_outside_and_is_bold_from_inside(yard):
    player = yard(box((0, 1, 3), (2, 2, 2), "trigger = true"))
    widths = []
    for _ in range(2):
        sketch = Sketch()
        TriggerOutlines(player.hero.world).sketch(sketch, player.hero)
        widths.append(set(sketch.rows()[:, WIDTH]))
        player.hold(0.6, move=NORTH)
    assert len(drawn(player, palette.TRIGGER)) == 12
    assert max(widths[0]) < min(widths[1])


def test_arrows_show_which_way_a_zone_pulls(yard):
    player = yard(box((0, 2, 9), (4, 4, 4), "gravity = [0, 0, 1]\nrotation = [0, 90, 0]"))
    ways = np.diff(drawn(player, palette.ZONE), axis=1)[:, 0]
    shafts = ways[np.isclose(np.linalg.norm(ways, axis=1), 0.8)]
    assert shafts == pytest.approx(np.tile((0.8, 0, 0), (8, 1)))
