"""The stored form: old bytes are read for ever, and bad ones are refused and change nothing."""

import math
import random
import struct
import zlib
from pathlib import Path

import msgspec
import numpy as np
import pytest
from funfair import DT, funfair, play, report_of

from surefoot.controller import Character, Crowd, Intent, Settings
from surefoot.controller.snapshots.columns import CONTACTS, RANGES, ROWS

SAMPLES = Path(__file__).parent / "samples"
HEADER = 11
ODD_NUMBERS = [
    math.nan,
    math.inf,
    -math.inf,
    1e300,
    -1e19,
    1e-300,
    0,
    -1,
    -2,
    -3,
    0.5,
    1,
    2,
    40,
    1e9,
]
ODD_VALUES = [*ODD_NUMBERS, None, True, "", "deck", b"", [], {}, [0.0] * 3, [0.0] * 4, 2**63]


def rider():
    """A crowd presses on it, so that every part of the format is in use."""
    hero = Character(funfair(), position=(0, 0.3, 0), solid=True)
    hero.crowd = Crowd(hero.world, [(1, 0.3, 0), (0, 0.3, 1), (-1, 0.3, 0)])
    hero.ignore(hero.crowd[0].body)
    hero.crowd[1].ignore(hero.world.body("ledge"))
    for tick in range(20):
        play(hero, [tick])
        hero.crowd.step(-hero.crowd.positions, DT)
    return hero


def things(hero):
    return {"world": hero.world, "character": hero, "crowd": hero.crowd}


KINDS = pytest.mark.parametrize("kind", ["world", "character", "crowd"])


def content_of(data):
    return msgspec.msgpack.decode(data[HEADER:-4])


def resealed(data, content=None, payload=None):
    """Other content under a right checksum."""
    data = data[:HEADER] + (payload or msgspec.msgpack.encode(content))
    return data + struct.pack("<I", zlib.crc32(data))


@KINDS
def test_every_cut_and_every_changed_byte_is_refused(kind):
    hero = rider()
    thing = things(hero)[kind]
    data = thing.snapshot().to_bytes()
    play(hero, range(20, 30))
    before = thing.snapshot().to_bytes()
    for index in range(len(data)):
        changed = bytearray(data)
        changed[index] ^= 1 << index % 8
        for bad in (data[:index], changed, data + bytes(index + 1)):
            with pytest.raises(ValueError, match="snapshot"):
                thing.restore(bad)
    assert thing.snapshot().to_bytes() == before
    thing.restore(memoryview(data))
    assert thing.snapshot().to_bytes() == data


@KINDS
def test_foreign_and_newer_bytes_are_told_apart(kind):
    all_things = things(rider())
    thing = all_things.pop(kind)
    data = thing.snapshot().to_bytes()
    with pytest.raises(ValueError, match="format 2, which needs a newer Surefoot"):
        thing.restore(data[:8] + b"\2" + data[9:])
    for name, other in all_things.items():
        with pytest.raises(ValueError, match=f"these bytes are of a {name}"):
            thing.restore(other.snapshot().to_bytes())
    for bad in (None, 5, data.hex(), b"\x80\x04K\x01.", other.snapshot()):
        with pytest.raises(ValueError, match=r"^snapshot must be"):
            thing.restore(bad)
    for payload in (b"\x91" * 100_000, b"\xdd\xff\xff\xff\xff", b"\x81\xa2\xff\xfe\x00"):
        with pytest.raises(ValueError, match="damaged"):
            thing.restore(resealed(data, payload=payload))


def spoil(part, chance):
    """Change one value, somewhere inside."""
    key = chance.choice(list(part) if isinstance(part, dict) else range(len(part)))
    value = part[key]
    if isinstance(value, dict | list) and value and chance.random() < 0.9:
        spoil(value, chance)
    elif isinstance(value, bytes) and value and chance.random() < 0.9:
        numbers = np.frombuffer(value).copy()
        numbers[chance.randrange(len(numbers))] = chance.choice(ODD_NUMBERS)
        part[key] = numbers.tobytes()
    elif chance.random() < 0.15:
        del part[key]
    else:
        part[key] = chance.choice(ODD_VALUES)


@KINDS
def test_nonsense_under_a_right_checksum_is_refused_or_is_safe_to_step(kind):
    hero, chance, accepted = rider(), random.Random(kind), 0
    world, thing = hero.world, things(hero)[kind]
    start = [(each, each.snapshot()) for each in things(hero).values()]
    data = thing.snapshot().to_bytes()
    for _ in range(1500):
        content = content_of(data)
        fields = content.get("members", content).get("fields")
        if fields and chance.random() < 0.5:  # Also one that had its default.
            name, span = chance.choice(list(ROWS.spans.items()))
            count = (span.stop - span.start) * (len(thing) if kind == "crowd" else 1)
            fields[name] = np.full(count, chance.choice(ODD_NUMBERS), float).tobytes()
        else:
            spoil(content, chance)
        try:
            thing.restore(resealed(data, content))
        except ValueError:
            assert thing.snapshot().to_bytes() == data
            continue
        accepted += 1
        for _ in range(3):
            hero.step(Intent(move=(1, 0), jump=chance.random() < 0.3), DT)
            hero.crowd.step(np.ones((len(hero.crowd), 2)), DT)
            assert np.isfinite([hero.crowd.positions, hero.crowd.velocities]).all()
            assert np.isfinite([*hero.position, *hero.velocity, *hero.visual_position]).all()
            world.step(DT)
        for each, snapshot in start:
            each.restore(snapshot)
    assert 100 < accepted < 1200


def test_every_whole_number_has_a_range():
    for columns in (ROWS, CONTACTS):
        whole = {name for name in columns.spans if columns.kinds[name] is int}
        assert {name for name in whole if not name.endswith(".body")} <= set(RANGES)
    assert {name for name in RANGES if name[0] != "."} <= set(ROWS.spans)


@pytest.mark.parametrize(
    "settings",
    [
        Settings(step_check="equal_rays", ground_check="contact", max_slope=89),
        Settings(radius=0.01, height=0.02, skin=0, sprint_speed=1e4, walk_speed=300),
        Settings(radius=3, height=7, skin=1),
    ],
)
def test_no_state_that_can_be_reached_is_taken_for_damage(settings):
    hero = Character(funfair(), settings)
    for tick in range(400):
        play(hero, [tick])
        before = hero.snapshot()
        hero.restore(before.to_bytes())
        assert hero.snapshot() == before


def test_a_field_that_is_lacking_has_its_default_and_an_unknown_one_is_refused():
    hero = rider()
    data = hero.snapshot().to_bytes()
    content = content_of(data)
    del content["fields"]["velocity"]
    assert hero.velocity != (0, 0, 0)
    hero.restore(resealed(data, content))
    assert hero.velocity == (0, 0, 0)
    content["fields"]["swim.depth"] = bytes(8)
    with pytest.raises(ValueError, match=r'"swim\.depth", which needs a newer Surefoot'):
        hero.restore(resealed(data, content))


def seen_in(hero):
    deck = hero.world.body("deck")
    bodies = [(body.name, body.position, body.rotation) for body in hero.world.bodies]
    reports = [report_of(each) for each in (hero, *hero.crowd)]
    return [*sorted(map(repr, bodies)), repr(hero.world.body("belt").surface_velocity), *reports,
            repr([round(part, 9) for part in deck.velocity_at((1, 0, 1))])]  # fmt: skip


def test_snapshots_of_format_1_are_read_whole():
    hero = Character(funfair(3), solid=True)
    hero.crowd = Crowd(hero.world, np.zeros((3, 3)))
    hero.world.body("belt").surface_velocity = (1, 0, 0)
    for kind, thing in things(hero).items():
        thing.restore((SAMPLES / f"{kind}-format-1.bin").read_bytes())
    assert seen_in(hero) == (SAMPLES / "seen-format-1.txt").read_text("utf-8").splitlines()
    hero.world.step(DT)
    assert hero.world.body("pusher 0").position == (0, 0.8, -2)  # A move that was waiting.
    for _ in range(120):
        hero.crowd.step([(0, 0), (1, 1), (0, 0)], DT)
    assert hero.crowd[1].position.x > 3.5 and hero.crowd[1].position.y < 1  # Inside the ledge.
