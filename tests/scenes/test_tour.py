import math
from pathlib import Path

import pytest

from surefoot.controller import Settings
from surefoot.scenes import BUILT_IN_SCENES, RunningScene, SceneError, load_scene
from surefoot.scenes.checking.tour import DT, walk_route
from surefoot.scenes.format.loader import scene_from_text

EXAMPLE = Path(__file__).parents[2] / "examples" / "yard.toml"
SAMPLE = Path(__file__).parent / "samples" / "format_1_level.toml"
YARD = """format = 1
box = [
    { position = [0, -0.5, 0], size = [10, 1, 10] },
    { position = [0, 2, 3], size = [10, 4, 1] },
    { name = "fan", position = [0, 9, 0], size = [1, 1, 1], motion.spin.speed = 9 },
]
"""


def scaled(factor, *names):
    return Settings(**{name: getattr(Settings(), name) * factor for name in names})


# A route that only just arrives would be broken by the next small change to the physics.
PACE = ("walk_speed", "sprint_speed", "jump_height", "acceleration", "braking", "air_acceleration")
FEELS = {"default": Settings(), "weaker": scaled(0.9, *PACE), "stronger": scaled(1.1, *PACE)}


@pytest.mark.parametrize("feel", FEELS)
@pytest.mark.parametrize("name", [*BUILT_IN_SCENES, EXAMPLE], ids=lambda name: Path(name).stem)
def test_every_route_arrives_with_a_margin(name, feel):
    scene = load_scene(name)
    running = RunningScene(scene, FEELS[feel].replace(**scene.settings))
    result = walk_route(running)
    assert result.arrived, result.message
    assert running.hero.grounded
    assert running.hero.position == pytest.approx(running.scene.route[-1].to, abs=0.4)


def test_the_frozen_sample_waits_for_its_gate_and_uses_every_button():
    running, ticks = RunningScene(load_scene(SAMPLE)), []

    def tick(intent, yaw):
        ticks.append((running.time, intent))
        return running.tick(intent, DT)

    assert walk_route(running, tick).arrived
    assert ticks[0][1].crouch
    # The gate pauses for 4 s and then takes 1 s to open.
    time, intent = next(each for each in ticks if each[1].jump)
    assert (time, intent.sprint) == (pytest.approx(5, abs=0.15), True)


@pytest.mark.parametrize(
    ("leg", "words"),
    [
        ("to = [0, 0, 4.5]", "got stuck at (0, 0.01, 2.19)"),
        ("to = [0, 3, 0]", "got stuck"),
        ("to = [20, 0, 0]", "it fell"),
        ("to = [1, 0, 0], wait = { solid = 'fan', at = [0, 0, 0] }", "waited 120 s for 'fan'"),
    ],
)
def test_a_failed_tour_says_where_and_why(leg, words):
    scene = scene_from_text(f"{YARD}route.legs = [{{ to = [0, 0, 0] }}, {{ {leg} }}]")
    result = walk_route(RunningScene(scene))
    assert not result.arrived
    assert "on leg 2 of 2" in result.message
    assert words in result.message


@pytest.mark.parametrize(
    ("route", "words"),
    [
        ("", "no route"),
        ("route.legs = []", "legs: it needs 1 or more"),
        ("route.legs = [{ to = [0, 0, 0], jmup = true }]", 'did you mean "jump"'),
        (
            "route.legs = [{ to = [0, 0, 0], wait = { solid = 'fun', at = [0, 0, 0] } }]",
            'did you mean "fan"',
        ),
    ],
)
def test_a_bad_route(route, words):
    with pytest.raises(SceneError, match=words):
        walk_route(RunningScene(scene_from_text(YARD + route)))


def test_a_route_laps_a_planet():
    legs = ", ".join(
        f"{{ to = [{4 * math.sin(angle)}, {4 * math.cos(angle)}, 0] }}"
        for angle in map(math.radians, range(60, 361, 60))
    )
    scene = scene_from_text(
        f"""format = 1
        spawn.position = [0, 4, 0]
        sphere = [{{ radius = 4 }}, {{ radius = 9, gravity = "center" }}]
        route.legs = [{legs}]"""
    )
    running = RunningScene(scene)
    result = walk_route(running)
    assert result.arrived, result.message
    assert running.time == pytest.approx(math.tau * 4 / running.hero.settings.walk_speed, rel=0.2)
