"""The lab's two parts of the panel: what to see, and the lessons."""

from imgui_bundle import imgui

from ....controller.data.fields import FieldInfo
from ...config.lab_options import LabOptions
from ...lab.lab import Lab
from ...lab.lessons import LESSONS, Classroom, Lesson
from ...lab.palette import LEGEND
from ...ui.field_rows import FieldRows, by_group
from ...ui.widgets import accented, note, tooltip

_SIDE_ANGLE = FieldInfo(
    "side_angle", 0.0, "camera", "°", "Orbits the camera, to show rays from the side.",
    "number", (-180, 180), (-180, 180),
)  # fmt: skip
_KEY_COLUMN = 135.0  # points
_CHOSEN = imgui.ImVec4(0.26, 0.52, 0.84, 1.0)
_WHOLE_WIDTH = imgui.ImVec2(-1, 28)
_INTRODUCTION = (
    "A lesson takes you to a place where a naive controller goes wrong, and lets you switch "
    "the fix on. It uses the default settings. Your own come back when you leave it."
)


class LabSections:
    def __init__(self, lab: Lab, classroom: Classroom, rows: FieldRows) -> None:
        self._lab, self.classroom, self._rows = lab, classroom, rows

    def draw_see(self) -> None:
        options, camera, groups = self._lab.options, self._lab.camera, by_group(LabOptions)
        imgui.separator_text("Camera")
        self._rows.draw_options(options, groups["camera"])
        camera.side_angle = self._rows.draw(_SIDE_ANGLE, camera.side_angle)
        imgui.separator_text("Show")
        for field in groups["show"]:
            self._switch(field)
        imgui.separator_text("Stages of the debug view")
        for field in groups["stage"]:
            self._stage(field)
        note("A ray ends in a dot if it hit something, and in an arrow if it missed.")

    def draw_lessons(self) -> None:
        if self.classroom.lesson is None:
            imgui.text_wrapped(_INTRODUCTION)
        for lesson in LESSONS:
            is_open = lesson is self.classroom.lesson
            if _button(lesson.title, _WHOLE_WIDTH, chosen=is_open):
                self.classroom.start(lesson)
            if is_open:
                self._open_lesson(lesson)

    def _switch(self, field: FieldInfo) -> bool:
        """Returns whether it was just switched on."""
        options = self._lab.options
        changed, on = imgui.checkbox(field.name.replace("_", " "), getattr(options, field.name))
        tooltip(field.help)
        setattr(options, field.name, on)
        return changed and on

    def _stage(self, field: FieldInfo) -> None:
        if self._switch(field):
            self._lab.options.debug_view = True
        for index, (meaning, color) in enumerate(LEGEND[field.name].items()):
            imgui.same_line(0.0 if index else _KEY_COLUMN, 12.0)
            imgui.text_colored(imgui.ImVec4(*color), meaning)

    def _open_lesson(self, lesson: Lesson) -> None:
        classroom = self.classroom
        imgui.text_wrapped(lesson.text)
        half = imgui.ImVec2((imgui.get_content_region_avail().x - 7) / 2, 26)
        is_naive = classroom.is_naive
        accented("naive")
        imgui.same_line(half.x + 7)
        accented("proper")
        if _button(lesson.naive_name, half, chosen=is_naive):
            classroom.choose(proper=False)
        imgui.same_line()
        if _button(lesson.proper_name, half, chosen=not is_naive):
            classroom.choose(proper=True)
        if imgui.button("back to the start", half):
            classroom.go_back()
        imgui.same_line()
        if imgui.button("leave the lesson", half):
            classroom.leave()
        imgui.dummy(imgui.ImVec2(0, 10))


def _button(label: str, size: imgui.ImVec2, *, chosen: bool) -> bool:
    colors = (imgui.Col_.button, imgui.Col_.button_hovered) if chosen else ()
    for color in colors:
        imgui.push_style_color(color.value, _CHOSEN)
    clicked = imgui.button(label, size)
    imgui.pop_style_color(len(colors))
    return clicked
