import pytest
from scene_player import DT
from watched_player import Watched

from surefoot.viewer.lab import stages
from surefoot.viewer.lab.sketch import FINISH, Sketch


def test_the_push_on_the_built_in_crate_is_an_arrow_that_ends_on_its_face():
    player, sketch = Watched("traversal", (9, 0, -6.1)), Sketch()
    for _ in range(round(0.3 / DT)):
        player.tick(move=(0, 1))
    stages.pushes(sketch, player.now, player.hero.pushes)
    tip = sketch.rows()[0, FINISH] + player.feet
    assert tip == pytest.approx((9, 0.6, -5.6), abs=1e-4)
