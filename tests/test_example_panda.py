"""The example on plain Panda3D is played in a process of its own, with no window."""

import subprocess
import sys
from pathlib import Path

PLAY = """
import math
from panda3d.core import Camera, ClockObject, PerspectiveLens, load_prc_file_data
from direct.showbase.ShowBase import ShowBase

load_prc_file_data("", "window-type none\\naudio-library-name null")
make = ShowBase.__init__


def make_with_a_camera(self):
    make(self)
    self.camLens = PerspectiveLens()
    self.camera = self.render.attach_new_node(Camera("camera", self.camLens))


ShowBase.__init__ = make_with_a_camera
import panda_z_up as game

clock, hero = ClockObject.get_global_clock(), game.hero
clock.mode, clock.dt = ClockObject.M_non_real_time, game.DT


def play(seconds, keys=""):
    game.is_held = keys.__contains__
    for _ in range(round(seconds * 60)):
        game.base.task_mgr.step()


play(2.5, "w")
assert math.dist(hero.position, (0, 9.19, 1.26)) < 1e-4, hero.position
play(1, "w ")
play(0.5)
assert hero.ground.body is game.ledge and math.isclose(hero.position.z, 3.51), hero.position
assert math.dist(game.player.get_pos(), hero.position) < 1e-3

hero.teleport((-4.5, 5, 0.2))
play(0.1)
offset = game.player.get_h(game.table.user_data)
play(2)
assert abs(game.player.get_h(game.table.user_data) - offset) < 0.01

hero.teleport((0, 0, 0))
game.player.set_h(0)
play(0.6, "d")
play(1, "w")
assert hero.position.x > 4 and abs(hero.position.y) < 0.3, hero.position
"""


def test_it_climbs_turns_with_the_table_and_steers_to_the_right():
    folder = Path(__file__).parents[1] / "examples"
    done = subprocess.run([sys.executable, "-c", PLAY], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
