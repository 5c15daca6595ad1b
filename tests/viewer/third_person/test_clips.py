"""A generated skinned model's clips. What plays is read from its joints."""

import itertools

import numpy as np
import pytest
from direct.actor.Actor import Actor
from panda3d.core import Filename
from skinned_model import joint_position, read_clips, write_skinned_model
from ursina import application, held_keys, scene
from ursina_game import box, game, near, standing  # noqa: F401

from surefoot.controller import Settings
from surefoot.viewer.prefab import ThirdPersonController
from surefoot.viewer.prefab.third_person.clip_names import match_clips

# ruff: noqa: F811

NAMES = ("Idle", "Armature|Walking", "RUN", "Jump", "Fall_Loop", "Mantle")
_numbers = itertools.count()  # Ursina remembers a model by its name.


@pytest.fixture
def model(tmp_path, monkeypatch):
    def write(names=NAMES):
        name = f"hero{next(_numbers)}.gltf"
        write_skinned_model(tmp_path / name, names)
        return name

    monkeypatch.setattr(application, "asset_folder", tmp_path)
    return write


@pytest.fixture
def hero(game, model):
    def make(names=NAMES, **options):
        player = standing(game, ThirdPersonController, model=model(names), **options)
        return player, lambda: read_clips(player.model, names)

    return make


@pytest.mark.parametrize("fps", [30, 144])
def test_clips_fade_into_each_other_over_the_fade_time(game, hero, fps):
    _, playing = hero(fade_time=0.5)
    assert playing() == {"Idle": near((1, 0.1))}
    game.keys("w")
    frames = game.play(1, fps, playing)
    walk = np.array([frame.get("Armature|Walking", (0, 0))[0] for frame in frames])
    assert [sum(weight for weight, _ in frame.values()) for frame in frames] == near([1] * fps)
    fading = walk[(walk > 1e-3) & (walk < 1 - 1e-3)]
    assert np.diff(fading) == near(2 / fps) and len(fading) == near(fps / 2, 1)
    assert frames[-1].keys() == {"Armature|Walking"}


def test_a_fade_that_is_cut_short_goes_on_smoothly(game, hero):
    _, playing = hero(fade_time=0.5)
    game.keys("w")
    frames = game.play(0.25, watch=playing)
    game.keys("space")
    frames += game.play(0.6, watch=playing)
    weights = [[frame.get(name, (0, 0))[0] for name in NAMES] for frame in frames]
    assert abs(np.diff(weights, axis=0)).max() < 2 / 60 + 1e-3 and max(map(len, frames)) >= 3


def test_a_walk_keeps_pace_loops_and_stands_in_for_a_run(game, hero):
    _, playing = hero(("idle", "walk"))
    for tilt, shift, pace in [(0.55, 0, 0.5), (1, 1, 1.6)]:
        held_keys["gamepad left stick y"], held_keys["left shift"] = tilt, shift
        game.play(0.8)
        times = [frame["walk"][1] for frame in game.play(1.3, watch=playing)]
        assert np.median(np.diff(times)) == near(pace / 60, 1e-4)
    assert min(np.diff(times)) < 0


def test_a_pause_stops_the_clip(game, hero):
    _, playing = hero()
    before, application.paused = playing(), True
    assert game.play(0.1, watch=playing)[-1] == before


@pytest.mark.parametrize("seconds", [0.4, 1.5])
def test_the_mantles_clip_ends_at_the_teleport(game, hero, seconds):
    box(position=(0, 1.25, 2.5), scale=(9, 2.5, 4))
    player, playing = hero(settings=Settings(mantle_time=seconds))
    game.keys("w", "space")
    frames = game.play(seconds + 1, 240, lambda: (player.character.position.y, playing()))
    teleport = next(index for index, (y, _) in enumerate(frames) if y > 2.5)
    times = np.array([clips["Mantle"][1] for _, clips in frames if "Mantle" in clips])
    first, last = next(i for i, (_, clips) in enumerate(frames) if "Mantle" in clips), 29 / 30
    assert times[0] == near(0) and (teleport - first) / 240 == near(seconds, 1 / 60)
    assert np.diff(times[4 : teleport - first]) == near(last / seconds / 240, 1e-4)
    assert times[teleport - first + 4] == near(last)  # What is drawn trails by one tick.


@pytest.mark.parametrize(("model_yaw", "nose"), [(None, (1, 1.5, 0)), (90, (0, 1.5, 1))])
def test_the_model_faces_its_way(game, hero, model_yaw, nose):
    player, _ = hero(model_yaw=model_yaw)
    game.keys("d")
    game.play(1)
    assert tuple(
        scene.getRelativePoint(*joint_position(player.model, "nose")) - player.position
    ) == near(nose)
    assert not player.find("**/figure")


def test_a_model_with_no_clips_is_turned_round_only_if_it_is_gltf(game, model):
    statue = standing(game, ThirdPersonController, model=model(()).removesuffix(".gltf"))
    assert scene.getRelativePoint(*joint_position(statue.model, "nose")).z == near(1)
    cube = standing(game, ThirdPersonController, model="cube", x=5)
    assert cube.model.getH(scene) == near(0)


def test_an_actor_serves_as_a_model(game, model, tmp_path):
    actor = Actor(Filename.fromOsSpecific(str(tmp_path / model())))
    standing(game, ThirdPersonController, model=actor)
    assert read_clips(actor, NAMES) == {"Idle": near((1, 0.1))}


def test_two_players_of_one_file_play_their_own_clips(game, model):
    name = model()
    still = standing(game, ThirdPersonController, model=name, keys={"forward": None})
    walker = ThirdPersonController(model=name, x=5)
    game.keys("w")
    game.play(0.5)
    assert read_clips(still.model, NAMES).keys() == {"Idle"}
    assert read_clips(walker.model, NAMES).keys() == {"Armature|Walking"}


def test_the_model_and_the_names_can_be_changed_in_play(game, hero, model):
    player, playing = hero(clips={"idle": "RUN", "jump": None})
    assert playing().keys() == {"RUN"} and "jump" not in player.clips
    with pytest.raises(ValueError, match='"Nap", but the model\'s clips are "Armature'):
        player.clips = {"idle": "Nap"}
    with pytest.raises(ValueError, match='did you mean "idle"'):
        player.clips = {"idel": "Idle"}
    assert player.clips["idle"] == "RUN"
    player.model = model(("Stand",))
    game.frame()
    assert read_clips(player.model, ("Stand",)).keys() == {"Stand"}
    player.model = None
    game.frame()
    assert player.find("**/figure") and player.clips == {}


def test_a_model_whose_clips_match_nothing_gets_a_warning(hero):
    with pytest.warns(UserWarning, match='"idle": the model\'s clips are "Take 001"'):
        hero(("Take 001",))


def test_names_are_matched_as_exporters_write_them():
    names = ["Jump_Idle", "rig|rig|IDLE.001", "CrouchWalk", "Falling Idle", "run-cycle", "Swimming"]
    roles = ["idle", "crouch_walk", "fall", "run", "swim"]
    assert match_clips(names, None) == dict(zip(roles, names[1:], strict=True))
