"""`Entity(body_options=...)` reaches the Entity's body, and lasts."""

import pytest
from ursina import destroy
from ursina_game import box, floor, game, near  # noqa: F401

from surefoot.viewer.prefab import CharacterEntity, EntityWorld
from surefoot.world.options import DEFAULT_OPTIONS

pytestmark = pytest.mark.usefixtures("game")
# ruff: noqa: F811

EXAMPLES = {
    "name": "gate",
    "trigger": True,
    "water": True,
    "gravity": (1, 0, 0),
    "ladder": True,
    "one_way": True,
    "friction": 0.1,
    "mass": 10,
    "surface_velocity": (0, 0, 2),
    "layer": 3,
}


@pytest.mark.parametrize("key", [*DEFAULT_OPTIONS, "layer"])
@pytest.mark.parametrize("how", ["keyword", "later", "on the body"])
def test_an_option_lasts_through_disabling_and_rescaling(game, key, how):
    if how == "on the body" and key in ("name", "layer"):
        return  # These cannot be assigned.
    shared, value = EntityWorld(), EXAMPLES[key]
    entity = box(body_options={key: value}) if how == "keyword" else box()
    first = shared.body_of(entity)
    if how == "later":
        entity.body_options = {key: value}
    elif how == "on the body":
        setattr(first, key, value)
    for name, new in (("scale", 3), ("enabled", False), ("enabled", True), ("collider", "sphere")):
        game.frame()
        assert not entity.enabled or getattr(shared.body_of(entity), key) == value
        setattr(entity, name, new)
    body = shared.body_of(entity)
    assert body is not first and getattr(body, key) == value and shared.world.bodies == (body,)


def test_a_belt_that_changes_its_speed_keeps_its_body_and_its_rider(game):
    belt = floor()
    belt.body_options = {"surface_velocity": (1, 0, 0)}
    npc, body = CharacterEntity(), EntityWorld().body_of(belt)
    game.play(0.1)
    belt.body_options["surface_velocity"], start = (0, 0, 2), npc.character.position
    game.play(0.5)
    assert npc.character.position - start == near((0, 0, 1)) and npc.character.ground.body is body


def test_an_option_that_is_taken_away_goes_back_to_its_default(game):
    pool = box(body_options={"water": True})
    assert EntityWorld().body_of(pool).trigger
    pool.body_options = {}
    assert not EntityWorld().body_of(pool).trigger


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"triger": True}, "trigger"),
        ({"friction": -1}, "friction"),
        ({"layer": 32}, "layer"),
        ({"name": "taken"}, "taken"),
        ("trigger", "a dict"),
    ],
)
def test_a_mistake_names_the_entity_once_and_spoils_no_other(game, options, words):
    shared = EntityWorld()
    shared.body_of(box(body_options={"name": "taken"}))
    others = [box(x=x) for x in range(5)]
    bad = box(name="coin", y=7, body_options=options)
    with pytest.raises(ValueError, match=rf'"coin" at \(0, 7, 0\).*{words}'):
        game.frame()
    game.frame()
    assert all(map(shared.body_of, others))
    bad.body_options = {"name": "mended"}
    assert shared.body_of(bad).name == "mended"
    destroy(bad)
    assert shared.body_of(bad) is None
