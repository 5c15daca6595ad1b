import pytest

from surefoot.viewer.player.keys import KeyBindings, Keys


def jumps(keys, ticks):
    return [keys.take_intent(0).jump for _ in range(ticks)]


def fed(*events, bindings=None):
    keys = Keys(bindings)
    for event in events:
        keys.handle(event)
    return keys


def test_a_tap_between_two_ticks_is_seen_once():
    assert jumps(fed("space", "space up"), 3) == [True, False, False]


def test_a_release_and_press_between_two_ticks_is_a_new_press():
    keys = fed("space")
    assert jumps(keys, 2) == [True, True]
    keys.handle("space up")
    keys.handle("space")
    assert jumps(keys, 3) == [False, True, True]


def test_taps_during_a_stall_do_not_pile_up():
    assert sum(jumps(fed(*["space", "space up"] * 20), 40)) == 1


def test_an_action_is_held_until_its_last_key_is_up():
    keys = fed("c", "left control", "c hold", "c up")
    assert [keys.take_intent(0).crouch for _ in range(2)] == [True, True]


@pytest.mark.parametrize(
    ("key", "yaw", "move"),
    [("w", 0, (0, 1)), ("w", 90, (1, 0)), ("d", 0, (1, 0)), ("d", 90, (0, -1)), ("s", 180, (0, 1))],
)
def test_movement_follows_the_view(key, yaw, move):
    assert fed(key).take_intent(yaw).move == pytest.approx(move)


def test_releasing_all_also_drops_unseen_presses():
    keys = fed("w", "space", "up arrow")
    assert keys.look_direction() == (0, 1)
    keys.release_all()
    intent = keys.take_intent(0)
    assert (tuple(intent.move), intent.jump, keys.look_direction()) == ((0, 0), False, (0, 0))


def test_a_mouse_button_can_be_bound():
    bindings = KeyBindings(jump=("right mouse",))
    keys = fed("space", "right mouse down", "right mouse up", bindings=bindings)
    assert jumps(keys, 2) == [True, False]
