"""Body options: given, read, assigned and kept."""

import copy
import math
import pickle

import pytest

from surefoot.controller import Character
from surefoot.world import World

HERE, SIZE, ABOVE, DOWN = (0, 0, 0), (2, 2, 2), (0.1, 5, 0.2), (0, -1, 0)
CORNERS = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
DEFAULTS = {
    "trigger": False, "water": False, "gravity": None, "ladder": False, "one_way": False,
    "friction": 1, "mass": None, "surface_velocity": (0, 0, 0),
}  # fmt: skip
# What is given, and how the options then differ from the defaults.
CASES = [
    ({}, {}),
    ({"trigger": 1}, {"trigger": True}),
    ({"water": True}, {"trigger": True, "water": True}),
    ({"gravity": [0, 0, 5]}, {"trigger": True, "gravity": (0, 0, 1)}),
    ({"gravity": "center"}, {"trigger": True, "gravity": "center"}),
    ({"ladder": True, "one_way": True}, {"ladder": True, "one_way": True}),
    ({"friction": 0, "mass": 12}, {"friction": 0, "mass": 12}),
    ({"surface_velocity": [1, 2, 3]}, {"surface_velocity": (1, 2, 3)}),
]
CLOSED_SHAPES = {
    "box": (HERE, SIZE),
    "sphere": (HERE, 1),
    "cylinder": (HERE, 1, 2),
    "capsule": (HERE, (0, 1, 0), 1),
    "ramp": (HERE, SIZE),
    "hull": (CORNERS,),
    "mesh": (CORNERS, [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]),
}


def options_of(body):
    return {key: getattr(body, key) for key in DEFAULTS}


def assign(body, options):
    for key, value in options.items():
        setattr(body, key, value)


def assert_is(world, body, changed):
    assert options_of(body) == DEFAULTS | changed
    assert (world.raycast(ABOVE, DOWN, 9) is None) == changed.get("trigger", False)
    assert world.raycast(ABOVE, DOWN, 9, triggers=True).body is body


@pytest.mark.parametrize(("given", "changed"), CASES)
def test_every_shape_takes_every_option(given, changed):
    for shape, arguments in CLOSED_SHAPES.items():
        world = World()
        assert_is(world, getattr(world, f"add_{shape}")(*arguments, **given), changed)
    world = World()
    assert_is(world, world.add_stairs(HERE, steps=3, rise=1, run=1, width=1, **given), changed)


@pytest.mark.parametrize("moving", [False, True])
@pytest.mark.parametrize(("given", "changed"), CASES)
def test_assigned_options_are_kept_by_snapshots_copies_and_pickles(given, changed, moving):
    world, other = World(), World()
    body, twin = (each.add_box(HERE, SIZE, moving=moving) for each in (world, other))
    before = world.snapshot()
    assign(body, given)
    after = world.snapshot()
    for each in (world, copy.deepcopy(world), pickle.loads(pickle.dumps(world))):
        assert_is(each, each.bodies[0], changed)
    for target, its_body in ((world, body), (other, twin)):
        for snapshot, expected in ((before, {}), (after, changed)) * 2:
            target.restore(snapshot)
            assert_is(target, its_body, expected)


def test_a_removed_body_still_says_what_it_was():
    world = World()
    pool = world.add_box(HERE, SIZE, water=True)
    world.remove(pool)
    assert options_of(world.add_box(HERE, SIZE)) == DEFAULTS
    assert pool.water
    with pytest.raises(ValueError, match="removed"):
        pool.water = False


def test_drained_water_stays_a_trigger_until_that_is_switched_off_too():
    world = World()
    pool = world.add_box(HERE, SIZE, water=True, trigger=False)
    with pytest.raises(ValueError, match="while the body has water"):
        pool.trigger = False
    pool.water = False
    assert_is(world, pool, {"trigger": True})
    pool.trigger = False
    assert_is(world, pool, {})


def test_a_body_with_a_mass_can_be_moved():
    assert World().add_box(HERE, SIZE, mass=5).moving


def test_the_body_of_a_character_has_the_defaults_for_good():
    body = Character(World(), solid=True).body
    assert options_of(body) == DEFAULTS
    with pytest.raises(ValueError, match="character's body"):
        body.trigger = True


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"trigger": "yes"}, "trigger must be True or False"),
        ({"gravity": (0, 0, 0)}, "gravity must be"),
        ({"gravity": 9.81}, "gravity must be"),
        ({"gravity": "centre"}, 'did you mean "center"'),
        ({"friction": -1}, "friction must be"),
        ({"friction": math.nan}, "friction must be"),
        ({"mass": 0}, "mass must be"),
        ({"water": True, "ladder": True}, "ladder and water cannot both be set"),
        ({"one_way": True, "trigger": True}, "one_way and trigger cannot both be set"),
    ],
)
def test_a_bad_option_is_named_and_changes_nothing(given, message):
    world = World()
    with pytest.raises(ValueError, match=message):
        world.add_box(HERE, SIZE, name="crate", **given)
    assert world.bodies == ()
    *good, (key, value) = given.items()
    body = world.add_box(HERE, SIZE, name="crate", **dict(good))
    before = options_of(body)
    with pytest.raises(ValueError, match=message):
        setattr(body, key, value)
    assert options_of(body) == before


def test_a_misspelt_option_gets_a_hint():
    with pytest.raises(TypeError, match='did you mean "one_way"'):
        World().add_box(HERE, SIZE, oneway=True)


def test_every_query_skips_triggers_unless_asked():
    world = World()
    floor = world.add_box((0, -3, 0), (9, 2, 9))
    zone = world.add_box((0, -0.5, 0), (2, 3, 2), trigger=True, layer=2)
    for cast in (
        lambda **more: world.raycast(ABOVE, DOWN, 9, **more),
        lambda **more: world.sphere_cast(ABOVE, 0.3, DOWN, 9, **more),
        lambda **more: world.capsule_cast(ABOVE, (0, 6, 0), 0.3, DOWN, 9, **more),
    ):
        assert cast().body is cast(triggers=True, mask=1).body is floor
        assert cast(triggers=True).body is zone
    for overlap in (
        lambda **more: world.overlap_sphere((1.2, -1.8, 0), 0.3, **more),
        lambda **more: world.overlap_capsule((1.2, -1.8, 0), (1.2, 0, 0), 0.3, **more),
    ):
        assert {contact.body for contact in overlap()} == {floor}
        assert {contact.body for contact in overlap(triggers=True)} == {floor, zone}
