"""Each lesson is a place, and a pair of settings whose difference can be felt there."""

from dataclasses import dataclass, field
from typing import Any, Protocol

from ...controller import Settings
from ...world import Vec3
from ..config.lab_options import LabOptions
from ..player.chase_camera import ChaseCamera
from .palette import LEGEND


@dataclass(frozen=True, kw_only=True)
class Lesson:
    title: str
    scene: str
    place: Vec3
    yaw: float
    setting: str  # The proper way is this setting's default.
    naive: Any
    naive_name: str = "off"
    proper_name: str = "on"
    text: str
    stages: tuple[str, ...]  # The switches of the debug view that show it.
    side_angle: float = 50.0  # Degrees from behind at which the camera sees it best.
    distance: float = 3.5  # Metres, likewise.
    aids: dict[str, Any] = field(default_factory=dict)  # Other settings, the same both ways.

    def settings(self, *, proper: bool, base: Settings | None = None) -> Settings:
        value = getattr(Settings(), self.setting) if proper else self.naive
        return (base or Settings(**self.aids)).replace(**{self.setting: value})


LESSONS = (
    Lesson(
        title="Contact or feet probe",
        scene="walls",
        place=Vec3(18.5, 0, -0.5),
        yaw=90,
        setting="ground_check",
        naive="contact",
        naive_name="any contact",
        proper_name="feet probe",
        text="Push into the tall wall and keep tapping jump. If any contact counts as ground, you "
        "climb the wall. The feet probe is narrower than the capsule and looks only down, so it "
        "ignores walls.",
        stages=("capsule", "feet_probe", "trail"),
    ),
    Lesson(
        title="One ray or a sphere",
        scene="ledges",
        place=Vec3(-6, 1, 4.7),
        yaw=180,
        setting="probe_width",
        naive=0.0,
        naive_name="one centre ray",
        proper_name="sphere",
        text="Walk to the edge; you are slowed down for this. A single ray loses the ground as "
        "soon as your centre passes the edge. A sphere still touches the edge, so you can stand "
        "further out.",
        stages=("capsule", "feet_probe"),
        side_angle=-75,
        distance=2.8,
        aids={"walk_speed": 0.5},
    ),
    Lesson(
        title="Step rays at a steep slope",
        scene="ramps",
        place=Vec3(10.85, 0, 5),
        yaw=0,
        setting="step_check",
        naive="equal_rays",
        naive_name="equal rays",
        proper_name="longer upper ray",
        text="Walk into the red slope. It leans away from the upper ray, so with rays of equal "
        "length it looks like a step and you climb it. A longer upper ray reaches the slope, and a "
        "third ray finds that it is too steep.",
        stages=("capsule", "step_rays"),
        side_angle=65,
        distance=2.8,
    ),
    Lesson(
        title="Coyote time",
        scene="walls",
        place=Vec3(-10, 4, 13),
        yaw=90,
        setting="coyote_time",
        naive=0.0,
        text="Walk off the end and jump just after the edge. Without coyote time the press is "
        "ignored and you fall. With it, a jump still works for 0.1 s and you clear the gap.",
        stages=("feet_probe", "trail", "jump_arc"),
        side_angle=25,
    ),
    Lesson(
        title="Jump buffer",
        scene="walls",
        place=Vec3(0, 0, -9),
        yaw=0,
        setting="jump_buffer",
        naive=0.0,
        text="Jump, and press jump again just before you land. Without a buffer that press is "
        "ignored. With one, it waits up to 0.1 s for the ground, as the buffer row of the plots "
        "shows.",
        stages=("feet_probe", "trail"),
    ),
    Lesson(
        title="Ground snap",
        scene="stairs",
        place=Vec3(-4.8, 2, 8.5),
        yaw=180,
        setting="snap_distance",
        naive=0.0,
        text="Walk down the stairs. Without ground snapping you fly off them and cannot jump until "
        "you land. With it, the feet follow the ground down, and the grounded row of the plots has "
        "no gaps.",
        stages=("feet_probe", "ground_normal", "trail"),
        side_angle=60,
    ),
    Lesson(
        title="Ledge grab",
        scene="ledges",
        place=Vec3(0, 0, 0.5),
        yaw=0,
        setting="ledge_grab",
        naive=False,
        text="Jump at the 2.3 m block and keep pushing forward. Without the grab you slide back "
        "down. With it, a ray finds the top, and the capsule stays locked in place while the "
        "figure climbs.",
        stages=("capsule", "ledge", "trail"),
        side_angle=45,
    ),
)


class LessonHost(Protocol):
    """What a lesson asks of the playground."""

    @property
    def settings(self) -> Settings: ...
    @settings.setter
    def settings(self, settings: Settings) -> None: ...
    def go_to(self, scene_name: str, position: Vec3, yaw: float) -> None: ...


class Classroom:
    """Runs lessons on the default settings, and gives the player's own back afterwards."""

    def __init__(self, host: LessonHost, options: LabOptions, camera: ChaseCamera) -> None:
        self._host, self._options, self._camera = host, options, camera
        self.lesson: Lesson | None = None
        self._own = host.settings, dict(vars(options))

    @property
    def is_naive(self) -> bool:
        lesson = self.lesson
        return lesson is not None and getattr(self._host.settings, lesson.setting) == lesson.naive

    def start(self, lesson: Lesson) -> None:
        """Go to the lesson's place, the naive way, with a view that shows the difference."""
        options = self._options
        if self.lesson is None:
            self._own = self._host.settings, dict(vars(options))
        self.lesson = lesson
        self._host.settings = lesson.settings(proper=False)
        options.third_person = options.debug_view = options.plots = options.refusals = True
        for stage in LEGEND:
            setattr(options, stage, stage in lesson.stages)
        self._camera.side_angle, options.camera_distance = lesson.side_angle, lesson.distance
        self.go_back()

    def go_back(self) -> None:
        if self.lesson is not None:
            self._host.go_to(self.lesson.scene, self.lesson.place, self.lesson.yaw)

    def choose(self, *, proper: bool) -> None:
        if self.lesson is not None:
            self._host.settings = self.lesson.settings(proper=proper, base=self._host.settings)

    def leave(self) -> None:
        if self.lesson is not None:
            self._host.settings, options = self._own
            vars(self._options).update(options)
            self.lesson, self._camera.side_angle = None, 0.0
