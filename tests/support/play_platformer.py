"""Plays examples/platformer.py with no window, by its keys alone, in place of `app.run()`."""

import json
import math
import shutil
import sys
from pathlib import Path

import ursina
from ursina import application, camera, time

import __main__
from surefoot.controller import warm_up

ROOT = Path(__file__).parents[2]
FPS = 30


def wait(condition, seconds=15, each_frame=lambda: None):
    for _ in range(seconds * FPS):
        each_frame()
        app.step()
        states.add(player.animation_state)
        if condition():
            return
    raise AssertionError(f"stuck at {player.position}: {message.text}")


def keys(*events):
    for event in events:
        app.input(event, is_raw=True)


def go(x, z, *held, until=None):
    """Point the camera there and hold W. The aim allows for sliding, as a player's does."""

    def aim():
        velocity, ground = player.character.velocity, player.character.ground
        ahead = 0.06 / ground.body.friction if ground else 0.06
        east, north = x - player.x - ahead * velocity.x, z - player.z - ahead * velocity.z
        player.camera_yaw = math.degrees(math.atan2(east, north))

    keys("w", *held)
    wait(until or (lambda: math.hypot(x - player.x, z - player.z) < 0.4), each_frame=aim)
    keys(*(f"{key} up" for key in ("w", *held)))


def rest():
    wait(lambda: player.character.velocity.length() < 0.01 and player.character.grounded)


def play_to_the_end():
    crate, guards = game["crate"], game["actors"][2:]
    go(3, 2)
    go(0, 3.5)
    go(0, 8, "space")
    go(0, 18)
    go(-6, 18.2)
    go(-6, 20)
    go(-6, 28.5, until=lambda: player.z > 24.3)
    go(-6, 28.5, "space")
    assert game["progress"].checkpoint == 1
    go(-6, 40, until=lambda: "caught" in message.text)
    wait(lambda: player.z < 29)
    for guard in guards:  # Draw each to one side, and sprint past on the other.
        go(-9, guard.z - 2.2)
        wait(lambda guard=guard: guard.x < -8)
        go(-3, guard.z - 2, "left shift")
        go(-3, guard.z + 1, "left shift")
    go(-3, 44)
    go(1, 44)
    keys("c")
    wait(lambda: player.y < -1.4)
    go(6, 44, "c")
    wait(lambda: player.y > 0.8)
    go(11.5, 44)
    assert game["progress"].checkpoint == 3

    go(15, 36)
    go(15, 30, "space", until=lambda: player.animation_state == "land")
    assert player.y < 3, "the cliff can be climbed without the crate"
    go(15, 45)
    go(21, 45)
    go(21, 43)
    go(0, 43, until=lambda: crate.world_x < 13.2)
    rest()
    go(crate.world_x + 1.5, 45)
    go(crate.world_x, 45)
    go(crate.world_x, 0, until=lambda: crate.world_z < 35.8)
    go(crate.world_x, 30, "space", until=lambda: player.y > 3.8 and player.character.grounded)
    rest()
    go(13, 32, "space")
    for edge, landing in [((13, 29.2), (13, 25.5)), ((13.6, 24.5), (15, 20.5))]:
        go(*edge)
        go(*landing, "space")
    go(14.6, 19.4)
    go(13, 15, "space")
    go(13, 11.5, until=lambda: "You win" in message.text)
    assert len(game["progress"].taken) >= 7
    assert states >= {"idle", "walk", "run", "jump", "fall", "land", "mantle", "swim", "climb"}


def save_and_load():
    def state():
        places = [each.world_position for each in game["actors"]]
        return [round(part, 1) for place in places for part in place], {*game["progress"].taken}

    keys("l")
    assert "cannot be used" in message.text
    shutil.copy(ROOT / "tests/viewer/samples/sky-islands-format-1.json", "sky-islands.json")
    keys("l")
    rest()
    assert message.text == "Loaded." and player.z > 40 and game["crate"].world_x < 18
    assert not game["coins"][0].visible

    keys("k")
    path, saved = Path("sky-islands.json"), state()
    go(player.x - 9, player.z, until=lambda: game["crate"].world_x < saved[0][3] - 1)
    good, moved = path.read_text(), state()
    record = json.loads(good)
    changes = [{"format": 2}, {"checkpoint": 9}, {"actors": {}}, {"taken": "all"}]
    for damaged in ["", good[:200], "[]", *(json.dumps(record | each) for each in changes)]:
        path.write_text(damaged)
        message.text = ""
        keys("l")
        assert "cannot be used" in message.text and state() == moved
    path.write_text(good)
    keys("l")
    wait(lambda: True)
    assert math.dist(state()[0], saved[0]) < 0.3 and state()[1] == saved[1]


warm_up()
app = ursina.Ursina(window_type="none", development_mode=False)
application.calculate_dt, time.dt, time.dt_unscaled = False, 1 / FPS, 1 / FPS
camera._clip_plane_far = 10_000  # Sky reads it, and only a window sets it.
app.run = lambda: None
game, states, source = {"__name__": "game"}, set(), ROOT / "examples/platformer.py"
exec(compile(source.read_text(encoding="utf-8"), source, "exec"), game)
__main__.update, __main__.input = game["update"], game["input"]
player, message = game["player"], game["message"]
globals()[sys.argv[1]]()
print("played to the end")
