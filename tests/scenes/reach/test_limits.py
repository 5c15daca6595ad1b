"""The measured limits are those that follow from geometry."""

import math

import pytest
from planted import widest_gap

from surefoot.controller import Settings
from surefoot.scenes import measure_limits

OTHER = Settings(
    radius=0.4, height=2.0, crouch_height=1.3, walk_speed=4, sprint_speed=10, jump_height=0.8,
    gravity=15, step_height=0.25, max_slope=35, ledge_reach=1.5, coyote_time=0.2,
)  # fmt: skip


@pytest.mark.parametrize("settings", [Settings(), OTHER], ids=["default", "other"])
def test_each_limit_follows_from_the_settings(settings):
    limits, skin = measure_limits(settings), settings.skin
    assert limits.gap_walking == pytest.approx(widest_gap(settings, settings.walk_speed), rel=0.03)
    sprinted = widest_gap(settings, settings.sprint_speed)
    assert limits.gap_sprinting == pytest.approx(sprinted, rel=0.03)
    assert limits.step == pytest.approx(settings.step_height, abs=skin)
    assert limits.jump == pytest.approx(settings.jump_height, abs=skin)
    assert limits.ledge == pytest.approx(settings.jump_height + settings.ledge_reach, abs=2 * skin)
    assert limits.slope == pytest.approx(settings.max_slope, abs=0.1)
    assert limits.door == pytest.approx(2 * (settings.radius + skin), abs=skin / 2)
    assert limits.ceiling == pytest.approx(settings.crouch_height + 2 * skin, abs=skin / 2)


def test_a_double_jump_with_no_grab_gets_as_high_as_the_tucked_feet():
    limits = measure_limits(Settings(air_jumps=1, ledge_grab=False))
    assert limits.jump == pytest.approx(2.4, abs=0.01)
    assert 2.4 + 0.7 <= limits.ledge <= 2.4 + 0.7 + 0.3 * (1 - math.cos(math.radians(50))) + 0.02


def test_what_is_not_settings_is_refused():
    with pytest.raises(ValueError, match="settings must be a Settings"):
        measure_limits("default")


def test_hanging_changes_no_limit_and_a_wall_jump_gains_less_than_a_second_jump():
    plain = measure_limits()
    assert measure_limits(Settings(ledge_hang=True)) == plain
    both = measure_limits(Settings(ledge_hang=True, wall_jump=True))
    assert both.gap_sprinting >= plain.gap_sprinting
    assert plain.ledge < both.ledge < plain.ledge + plain.jump
