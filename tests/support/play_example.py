"""Runs an example game with no window, and plays it in place of `app.run()`.

python play_example.py GAME PLAYER, where PLAYER names a function of this file.
"""

import sys
from pathlib import Path

import ursina
from ursina import application, camera, scene, time

import __main__


def play_until(condition, seconds=20):
    for _ in range(seconds * 60):
        app.step()
        if condition():
            return
    raise AssertionError(f"stuck at {game['player'].position}")


def keys(*events):
    for event in events:
        app.input(event, is_raw=True)


def climb():
    player, lift = game["player"], game["lift"]
    play_until(lambda: lift.phase > 7)
    keys("w")
    play_until(lambda: player.z > 7)
    keys("w up")
    play_until(lambda: player.y > 3)
    keys("w")
    play_until(lambda: player.z > 12)
    keys("space")
    play_until(lambda: game["sign"].text == "You made it!")
    assert player.character.ground.body.user_data is game["ledge"]


def dig_and_build():
    player = game["player"]
    click, start, count = game["input"], player.y, len(scene.collidables)
    player.camera_pivot.rotation_x = 90
    click("right mouse down")
    assert len(scene.collidables) == count, "a block was placed inside the player"
    click("left mouse down")
    play_until(lambda: player.grounded and abs(player.y - (start - 1)) < 1e-3)
    keys("space")
    play_until(lambda: player.y > start + 0.1)
    click("right mouse down")
    play_until(lambda: player.grounded and abs(player.y - start) < 1e-3)
    assert player.character.ground.body.user_data.color == game["BRICK"]


def walk(key, condition):
    keys(key)
    play_until(condition)
    keys(f"{key} up")


def jump_the_gap():
    """The tutorial's first game: miss the gap and start again, and then jump it."""
    player = game["player"]
    walk("w", lambda: player.y < -2)
    play_until(lambda: player.grounded and abs(player.z) < 0.1)
    walk("w", lambda: player.z > 11.7)
    keys("space")
    walk("w", lambda: player.z > 18.7)
    keys("space up")
    assert player.grounded and abs(player.y - 1) < 0.02


def collect_the_coins():
    """The tutorial's finished game."""
    player, ferry, score, mantles = game["player"], game["ferry"], game["score"], []
    player.on_mantle_finish = mantles.append
    jump_the_gap()
    assert score.text == "Coins left: 3"
    walk("d", lambda: player.x > 2.2)
    play_until(lambda: ferry.x > 6)
    play_until(lambda: ferry.x < 4.8)
    walk("d", lambda: player.x > 4.3)
    play_until(lambda: ferry.x > 13.2)
    walk("d", lambda: player.x > 18.7)
    walk("w", lambda: player.z > 23.5)
    keys("space")
    walk("w", lambda: player.z > 27)
    assert mantles and score.text == "Coins left: 1"
    play_until(lambda: score.text == "You win!")


app = ursina.Ursina(window_type="none", development_mode=False)
application.calculate_dt, time.dt, time.dt_unscaled = False, 1 / 60, 1 / 60
camera._clip_plane_far = 10_000  # Sky reads it, and only a window sets it.
app.run = lambda: None
game = {"__name__": "game"}
exec(compile(Path(sys.argv[1]).read_text(encoding="utf-8"), sys.argv[1], "exec"), game)
__main__.update = game["update"]
globals()[sys.argv[2]]()
assert not any("imgui" in module for module in sys.modules)
print("played to the end")
