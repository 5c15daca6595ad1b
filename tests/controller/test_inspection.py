import pytest
from course import Conditions, Course

from surefoot.controller import Intent
from surefoot.controller.data.trace import TraceTag
from surefoot.controller.inspection import set_tracing, trace_of, windows_of, wish_velocity


def at_a_step(height, tracing):
    course = Course(Conditions())
    course.block((-9, 0, 1), (9, height, 9))
    set_tracing(course.start().hero, tracing)
    return course


def test_tracing_changes_nothing_and_is_empty_when_off():
    traced, plain = at_a_step(0.3, True), at_a_step(0.3, False)
    assert traced.run(1, (0, 1)) == plain.run(1, (0, 1))
    assert trace_of(traced.hero)
    assert trace_of(plain.hero) == []


def test_a_refused_step_shows_both_rays_hitting():
    course = at_a_step(0.46, True)
    course.run(1, (0, 1))
    slide, low, high, verdict, probe, *_ = trace_of(course.hero)
    assert [slide.tag, probe.tag, verdict.tag] == [
        TraceTag.SLIDE,
        TraceTag.PROBE,
        TraceTag.STEP_TOO_HIGH,
    ]
    assert (low.hit.point.z, high.hit.point.z, high.hit.point.y) == pytest.approx((1, 1, 0.401))


def test_the_windows_open_and_close():
    course = Course(Conditions()).start()
    course.tick(jump=True)
    assert windows_of(course.hero) == (False, False, True)
    course.run(0.2)
    course.tick(jump=True)
    assert windows_of(course.hero) == (False, True, False)


def test_the_wish_is_laid_along_a_slope():
    course = Course(Conditions())
    course.slope(30, z=-1)
    course.start((0, 1, 0)).run(0.5)
    wish, laid = wish_velocity(course.hero, Intent(move=(0, 1)))
    assert (*wish, *laid) == pytest.approx((0, 0, 5, 0, 2.5, 2.5 * 3**0.5))
