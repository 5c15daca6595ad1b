import itertools
import math

import pytest
from course import GRAVITY, HEIGHT, REACH, SKIN, Conditions, Course, everywhere


def mash():
    """Presses jump on every other tick."""
    presses = itertools.cycle((True, False))
    return lambda time: {"jump": next(presses)}


@everywhere
@pytest.mark.parametrize("height", [0.3, 1.2, 3])
@pytest.mark.parametrize("move", [(0, 0), (0, 1)])
def test_a_held_jump_peaks_at_jump_height_once(conditions, height, move):
    run = Course(conditions).start(jump_height=height).run(3, move, jump=True)
    assert run.heights.max() - SKIN == pytest.approx(height, abs=0.005)
    assert (run.count_of("jumped"), run.count_of("landed")) == (1, 1)


@everywhere
@pytest.mark.parametrize("cut", [0.5, 1])
def test_an_early_release_scales_the_upward_speed_once(conditions, cut):
    course = Course(conditions).start(jump_cut=cut)
    release = course.run(0.1, jump=True)[-1]
    expected = release.position.y + (release.velocity.y * cut) ** 2 / (2 * GRAVITY)
    assert course.run(1).heights.max() == pytest.approx(expected, abs=0.005)


@everywhere
def test_falling_has_its_own_gravity_and_a_top_speed(conditions):
    course = Course(conditions, floor=False).start(fall_gravity_scale=2, max_fall_speed=30)
    course.hero.velocity = (0, 0.1, 0)
    falling = 0.5 - 0.1 / GRAVITY
    assert course.run(0.5)[-1].velocity.y == pytest.approx(-2 * GRAVITY * falling)
    assert course.run(1)[-1].velocity.y == -30


@everywhere
@pytest.mark.parametrize(
    ("window", "wait", "jumps"), [(0.1, 0, 1), (0.1, 0.066, 1), (0.1, 0.134, 0), (0, 0, 0)]
)
def test_coyote_time(conditions, window, wait, jumps):
    course = Course(conditions, floor=False)
    course.block((-5, -1, -5), (5, 0, 1))
    course.start(coyote_time=window).run(2, (0, 1), until=lambda now: not now.grounded)
    if wait:
        course.run(wait, (0, 1))
    assert course.run(1, (0, 1), each_tick=mash()).count_of("jumped") == jumps


@everywhere
@pytest.mark.parametrize(
    ("window", "early", "jumps"), [(0.1, 0.034, 1), (0.1, 0.09, 1), (0.1, 0.14, 0), (0, 0.034, 0)]
)
@pytest.mark.parametrize("held", [True, False])
def test_jump_buffer(conditions, window, early, jumps, held):
    falling = len(Course(conditions).start((0, 2, 0)).run(2, until=lambda now: now.grounded))
    course = Course(conditions).start((0, 2, 0), jump_buffer=window)
    course.run(falling * course.dt - early)
    course.tick(jump=True)
    assert course.run(2, jump=held).count_of("jumped") == jumps


@everywhere
@pytest.mark.parametrize("obstacle", [None, 90, 70, 52])
@pytest.mark.parametrize("speed", [5, 12])
def test_mashing_is_never_higher_than_one_jump(conditions, obstacle, speed):
    course = Course(conditions)
    if obstacle == 90:
        course.block((-9, 0, 2), (9, 20, 3))
    elif obstacle:
        course.slope(obstacle, z=2)
    run = course.start(jump_cut=1, walk_speed=speed).run(4, (0, 1), each_tick=mash())
    assert run.heights.max() - SKIN == pytest.approx(1.2, abs=0.01)


@everywhere
def test_the_contact_check_climbs_a_wall(conditions):
    course = Course(conditions)
    course.block((-9, 0, REACH), (9, 50, 3))
    assert course.start(ground_check="contact").run(2, (0, 1), each_tick=mash())[-1].position.y > 5


@everywhere
def test_running_fast_up_a_slope_still_jumps(conditions):
    course = Course(conditions)
    course.slope(45, z=1)
    course.start(walk_speed=12).run(0.6, (0, 1))
    assert not any(sample.grounded for sample in course.run(0.1, (0, 1), jump=True))


@everywhere
def test_an_impulse_in_the_air_is_kept_whole(conditions):
    course = Course(conditions).start()
    course.tick()
    course.hero.add_impulse(course.vector((7, 10, -3)))
    assert not course.hero.grounded
    run = course.run(0.5, each_tick=mash())
    assert run[-1].position == pytest.approx((3.5, SKIN + 5 - GRAVITY / 8, -1.5))
    assert run.count_of("jumped") == 0


@everywhere
def test_steering_never_slows_what_goes_its_way(conditions):
    course = Course(conditions, floor=False).start()
    course.hero.add_impulse(course.vector((0, 0, 20)))
    assert course.run(1, (0, 1))[-1].velocity.z == pytest.approx(20)


@everywhere
def test_an_impulse_on_the_ground_is_braked_not_erased(conditions):
    course = Course(conditions).start(braking=10)
    course.tick()
    course.hero.add_impulse(course.vector((0, -50, 10)))
    assert course.run(2)[-1].position.z == pytest.approx(10**2 / (2 * 10) - 5 * course.dt)


def test_jump_acts_now_and_uses_up_a_buffered_press():
    course = Course(Conditions()).start((0, 0.3, 0), jump_buffer=5)
    course.tick(jump=True)
    course.hero.jump(0.5)
    assert course.hero.velocity.y == pytest.approx(math.sqrt(2 * GRAVITY * 0.5))
    assert course.run(2, jump=True).count_of("jumped") == 1


@everywhere
def test_stays_crouched_until_there_is_room(conditions):
    course = Course(conditions)
    course.block((-9, 1.2, 1), (9, 2, 4))
    course.start().run(0.8, (0, 1), crouch=True)
    assert course.run(0.5, (0, 1), sprint=True)[-1].velocity.z == pytest.approx(2.5)
    assert course.hero.height == 1.1
    assert course.run(1, (0, 1), sprint=True)[-1].velocity.z == pytest.approx(8)
    assert course.hero.height == HEIGHT


@everywhere
def test_crouching_in_the_air_lifts_the_feet_and_not_the_head(conditions):
    course = Course(conditions).start((0, 5, 0))
    hero = course.hero
    for crouch, feet in ((True, 5.7), (False, 5)):
        for _ in range(10):
            assert course.tick(crouch=crouch, gravity_scale=0).position.y == pytest.approx(feet)
            assert hero.visual_position.y + hero.visual_height == pytest.approx(5 + HEIGHT)


@everywhere
def test_auto_jump_hops_again_and_keeps_its_speed(conditions):
    course = Course(conditions).start(auto_jump=True)
    course.hero.velocity = course.vector((0, 0, 20))
    run = course.run(2.5, (0, 1), jump=True)
    assert run.count_of("jumped") == math.ceil(2.5 / (2 * math.sqrt(2 * 1.2 / GRAVITY)))
    assert run[-1].velocity.z == pytest.approx(20)


@pytest.mark.parametrize(("air_strafe", "kept"), [(0, 0), (1, 5)])
def test_air_strafe_keeps_the_speed_across_the_wish(air_strafe, kept):
    course = Course(Conditions(), floor=False).start(air_strafe=air_strafe)
    course.hero.velocity = (0, 0, 5)
    assert course.run(1, (1, 0))[-1].velocity[::2] == pytest.approx((5, kept))
