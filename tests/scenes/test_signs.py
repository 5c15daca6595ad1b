"""Signs that follow the settings: the format, and that the built-in ones tell the truth."""

import pytest
from scene_player import NORTH, Player

from surefoot.controller import Settings
from surefoot.scenes import SceneError
from surefoot.scenes.format.loader import scene_from_text
from surefoot.scenes.tuning.presets import BUILT_IN_PRESETS, load_preset

SCENE = """format = 1
spawn = { position = [0, 0, 0] }
box = [{ position = [0, -0.5, 0], size = [9, 1, 9] }]
[[sign]]
position = [0, 2, 0]
text = "{gravity} otherwise"
"""
TUNINGS = {
    **{name: vars(load_preset(name)) for name in BUILT_IN_PRESETS},
    "small": {"radius": 0.2, "height": 1.0, "crouch_height": 0.6, "step_height": 0.15},
    "large": {"radius": 0.4, "crouch_height": 1.4, "step_height": 0.65, "max_slope": 65},
    "weak": {"max_slope": 25, "jump_height": 0.3, "ledge_reach": 1.5, "step_min_depth": 0.4},
}


def sign_with(*conditions):
    cases = (f"{{ when = {when!r}, text = '{index}' }}" for index, when in enumerate(conditions))
    return scene_from_text(f"{SCENE}cases = [{', '.join(cases)}]").signs[0]


def test_the_first_case_that_holds_replaces_the_text():
    sign = sign_with(
        "ledge_grab and jump_height + ledge_reach >= 3.1", "step_check == equal_rays", "gravity<5"
    )
    for text, changes in (
        ("0", {"gravity": 1}),
        ("1", {"ledge_grab": False, "step_check": "equal_rays"}),
        ("2", {"jump_height": 1.19, "gravity": 4.9}),
        ("{gravity} otherwise", {"ledge_grab": False, "gravity": 5}),
    ):
        assert sign.text_for(Settings(**changes)) == text


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("gravty > 3", 'did you mean "gravity"'),
        ("gravity", "used here as a switch"),
        ("ledge_grab > 1", "used here as a number"),
        ("step_check == fast", "equal_rays"),
        ("gravity > 3 or auto_jump", "a condition such as"),
        ("", "a condition such as"),
    ],
)
def test_a_bad_condition_is_named(condition, message):
    with pytest.raises(SceneError, match=f"line 7, sign 1, cases 1, when: .*{message}"):
        sign_with(condition)


def before_each_sign(scene, tuning, solids):
    """For each title, what its sign says, and a player on the floor just south of its solid."""
    for title, name in solids.items():
        player = Player(scene, **TUNINGS[tuning])
        solid, body = next(part for part in player.running.parts if part.solid.name == name)
        south = solid.rest.apply(body.triangles)[..., 2].min()
        player.place((solid.rest.position.x, 0, south - 0.6))
        sign = next(sign for sign in player.running.scene.signs if sign.title == title)
        yield sign.text_for(player.hero.settings), player, name


@pytest.mark.parametrize("tuning", TUNINGS)
class TestTheSignsAreTrue:
    @pytest.mark.parametrize(
        ("scene", "solids"),
        [
            ("ramps", {f"{angle}°": f"ramp {angle}" for angle in (20, 40, 49, 51, 60, 70)}),
            ("stairs", {f"{rise:.2f} m": f"riser {rise}" for rise in (0.1, 0.2, 0.39, 0.41, 0.6)}),
        ],
    )
    def test_of_slopes_and_steps(self, tuning, scene, solids):
        for text, player, name in before_each_sign(scene, tuning, solids):
            climbs = player.until(lambda p=player: p.feet.y > 0.9, within=5, move=NORTH)
            assert climbs == (text == "Walk up."), name

    def test_of_ledges(self, tuning):
        solids = {f"{height:.1f} m": f"height {height}" for height in (1, 1.6, 2.3, 3, 3.2)}
        for text, player, name in before_each_sign("ledges", tuning, solids):
            player.hold(0.5, move=NORTH)
            player.until(lambda p=player: p.feet.z > 4.2, within=1.5, move=NORTH, jump=True)
            player.until(lambda p=player: p.hero.grounded)
            assert (player.standing_on == "floor") == ("too high" in text), name
            assert ("mantle_started" in player.events) == ("pushing" in text), name

    def test_of_gaps(self, tuning):
        for title, x in (("0.55 m", 4.675), ("0.70 m", 6.3)):
            player = Player("walls", at=(x, 0, 3), **TUNINGS[tuning])
            sign = next(sign for sign in player.running.scene.signs if sign.title == title)
            fits = player.until(lambda p=player: p.feet.z > 7, within=4, move=NORTH)
            assert fits == (sign.text_for(player.hero.settings) == "You fit.")

    def test_of_crests(self, tuning):
        solids = {f"{angle}° crest": f"crest {angle}" for angle in (20, 40)}
        for text, player, name in before_each_sign("ramps", tuning, solids):
            player.until(lambda p=player: p.feet.z > 5, within=4, move=NORTH, sprint=True)
            assert player.always_grounded or "whether" in text, name
