"""The words that tell the player what state the playground is in, and which keys matter now."""

import math
from functools import lru_cache

from ...scenes import RunningScene
from ...world import Body
from ..config.bindings import Bindings
from ..lab.lessons import Classroom
from ..player.first_person import View
from ..player.transport import Transport
from ..ui.hud import HelpRows

_MAX_AIM = 10_000.0  # metres
_JUST_INSIDE = 0.002  # metres
_WALK = "forward left back right"
# Each row is actions, and what they do.
_HELP = {
    "walking": (
        (_WALK, "move"),
        ("jump", "jump"),
        ("sprint", "sprint"),
        ("crouch", "crouch"),
        ("respawn", "respawn"),
        ("digits", "scenes"),
        ("third_person fly", "third person, fly"),
        ("debug_view plots", "debug view, plots"),
        ("pause slow_motion", "pause, slow motion"),
        ("rewind", "hold to rewind"),
        ("panel", "settings and lessons"),
        ("readout", "position and distance"),
        ("free_mouse", "free the mouse"),
        ("fullscreen quit", "full screen, quit"),
        ("help", "hide this"),
    ),
    "flying": (
        (_WALK, "fly"),
        ("jump crouch", "up, down"),
        ("sprint", "hold to speed up"),
        ("fly", "drop the character here"),
    ),
    "winding": (
        ("rewind fast_forward", "hold to go back, forward"),
        ("tick_back tick_forward", "one tick back, forward"),
        ("pause slow_motion", "play or pause, slow motion"),
        ("take_over", "take over from here"),
        ("third_person fly", "third person, fly"),
        ("debug_view plots", "debug view, plots"),
        ("panel", "settings, for a ghost path"),
    ),
}


def key_help(
    bindings: Bindings, transport: Transport, scenes: tuple[int, ...], flying: bool
) -> HelpRows:
    """`scenes` are the digits that open one."""
    is_walking = transport.is_live and not transport.paused
    return _rows(bindings, "flying" if flying else "walking" if is_walking else "winding", scenes)


@lru_cache(maxsize=len(_HELP))
def _rows(bindings: Bindings, state: str, scenes: tuple[int, ...]) -> HelpRows:
    digits = f"{min(scenes)} to {max(scenes)}"
    rows = (
        (digits if actions == "digits" else bindings.label(*actions.split()), meaning)
        for actions, meaning in _HELP[state]
    )
    return tuple(row for row in rows if row[0])


def hint(bindings: Bindings, transport: Transport, *, mouse_is_free: bool) -> str:
    """For whoever wonders why the keys or the mouse do nothing."""
    sentences = []
    if not transport.is_live and (key := bindings.label("take_over")):
        sentences.append(f"Press {key} to take over from here.")
    elif transport.paused and (key := bindings.label("pause")):
        sentences.append(f"Press {key} to resume.")
    if mouse_is_free and (transport.paused or transport.is_live):
        sentences.append("Click the scene, or right-drag, to look around.")
    return " ".join(sentences)


def status(transport: Transport, *, flying: bool, has_time_bar: bool) -> str:
    """Empty in ordinary play."""
    timeline, playback = transport.timeline, transport.playback
    parts = ["Flying"] if flying else []
    if playback is not None:
        recording, difference = playback.recording, playback.first_difference
        parts.append(f"{recording.path.name}: {playback.ticks / max(recording.ticks, 1):.0%}")
        if difference is not None:
            parts.append(f"differs from tick {difference.tick}")
    if transport.paused:
        parts.append("Paused")
    if timeline.rewound:
        parts.append("In the past" if has_time_bar else f"{transport.seconds_back:.2f} s ago")
    if transport.speed != 1.0:
        parts.append(f"Speed {transport.speed:g}")
    if timeline.recorder is not None and timeline.recorder.error is None:
        parts.append(f"Recording to {timeline.recorder.path.name}")
    return "   ·   ".join(parts)


def offer(bindings: Bindings) -> str:
    key = bindings.label("panel")
    return f"You have unsaved tuning from last time. Open the panel ({key}) to restore it."


def banner(classroom: Classroom) -> str:
    """Says why the character does not move as the user has tuned it."""
    lesson = classroom.lesson
    if lesson is None:
        return ""
    is_naive = classroom.is_naive
    way = f"naive ({lesson.naive_name})" if is_naive else f"proper ({lesson.proper_name})"
    return f"Lesson: {lesson.title}, {way}"


def readout(running: RunningScene, view: View) -> str:
    """Where the feet are, and what the middle of the view is on."""
    x, y, z = (round(part, 2) + 0.0 for part in running.hero.position)  # Adding 0 turns -0 to 0.
    hit = running.world.raycast(view.eye, view.gaze, _MAX_AIM)
    if hit is not None and hit.body is running.hero.body:
        inside = hit.point + view.gaze * _JUST_INSIDE  # A ray passes the body that it starts in.
        hit = running.world.raycast(inside, view.gaze, _MAX_AIM)
    target = "nothing"
    if hit is not None:
        target = f"{_name_of(hit.body, running)}, {math.dist(view.eye, hit.point):.2f} m away"
    return f"Position: {x:.2f}, {y:.2f}, {z:.2f}\nLooking at: {target}"


def _name_of(body: Body, running: RunningScene) -> str:
    """What has no name is counted as error messages count it."""
    if body.character is None:
        kind, index, *_ = body.user_data.address
        return body.user_data.name or f"{kind} {int(index) + 1}"
    for number, each in enumerate(running.groups, start=1):
        if body.character in each.crowd:
            return f"a member of {each.group.name or f'crowd {number}'}"
    return "yourself"
