import math

import pytest
from fake_gamepad import FakeDevices, FakePad

from surefoot.viewer.devices.gamepad import Gamepad, round_dead_zone
from surefoot.viewer.player.keys import Keys


@pytest.mark.parametrize("degrees", range(0, 360, 15))
@pytest.mark.parametrize(("tilt", "length"), [(0.14, 0), (0.19, 0.05), (0.55, 0.5), (1.3, 1)])
def test_the_dead_zone_is_round_and_keeps_the_direction(degrees, tilt, length):
    x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    assert round_dead_zone(x * tilt, y * tilt, 0.15) == pytest.approx((x * length, y * length))


def test_a_stick_that_reads_nonsense_is_centred():
    assert round_dead_zone(math.nan, 1, 0.15) == round_dead_zone(math.inf, 0, 0) == (0, 0)


def test_half_a_tilt_walks_at_half_speed_where_the_view_faces():
    keys = Keys()
    keys.stick = (0, 0.5)
    assert keys.take_intent(90).move == pytest.approx((0.5, 0))


def test_a_pad_can_come_and_go_while_its_buttons_are_down():
    devices = FakeDevices()
    gamepad = Gamepad(devices)
    assert gamepad.poll(0.15) == []
    devices.pads += [FakePad(), FakePad("face_a", left_y=1)]
    assert (gamepad.poll(0.15), gamepad.move) == (["gamepad a"], (0, 1))
    assert gamepad.poll(0.15) == []
    devices.pads.clear()
    assert (gamepad.poll(0.15), gamepad.move) == (["gamepad a up"], (0, 0))


def test_a_trembling_trigger_is_one_press():
    pad = FakePad()
    gamepad, events = Gamepad(FakeDevices(pad)), []
    for pad.axes["right_trigger"] in (0.45, 0.55, 0.45, 0.55, 0.1):
        events += gamepad.poll(0.15)
    assert events == ["gamepad right trigger", "gamepad right trigger up"]
