"""The Tune tab. Its rows come from `Settings` itself, so a new field just appears."""

from functools import lru_cache

from imgui_bundle import imgui

from ....controller import Settings
from ....controller.data.fields import FieldInfo, describe
from ....controller.data.settings import adjusted
from ...ui.field_rows import FieldRows
from ...ui.widgets import SCROLLING, heading, note
from .crowd_section import CrowdSection
from .host import PanelHost
from .preset_section import PresetSection

# These do most to the feel, so they are taken out of their groups and come first.
_MOST_USED = (
    *("walk_speed", "sprint_speed", "acceleration", "braking", "air_acceleration"),
    *("jump_height", "gravity", "step_height", "max_slope"),
)
_SEARCH_WIDTH = 232.0  # points
_LOCKED = "The recording controls the settings. To change them, rewind or take over."


class TuneTab:
    def __init__(self, host: PanelHost, rows: FieldRows) -> None:
        self._host, self._rows = host, rows
        self.presets = PresetSection(host)
        self._crowds = CrowdSection(host.transport, rows)
        self._search = ""

    def draw(self) -> None:
        transport = self._host.transport
        locked = transport.playback is not None and not transport.timeline.rewound
        if locked:
            note(_LOCKED)
        self.presets.draw()
        imgui.set_next_item_width(_SEARCH_WIDTH)
        flags = imgui.InputTextFlags_.escape_clears_all.value
        _, self._search = imgui.input_text_with_hint("##search", "search", self._search, flags)
        imgui.same_line()
        self.presets.draw_copy_button()
        imgui.begin_child("settings", window_flags=SCROLLING)
        imgui.begin_disabled(locked)
        if self._search.strip():
            self._draw_fields(found := matching(self._search))
            if not found:
                note("No setting has those words in its name or its description.")
        else:
            if transport.timeline.running.groups and heading("crowds"):
                imgui.push_id("beside the crowds")  # The player's mass has a second row below.
                self._draw_fields([each for each in describe(Settings) if each.name == "mass"])
                imgui.pop_id()
                self._crowds.draw()
            for title, fields in _sections().items():
                if heading(title):
                    self._draw_fields(fields)
        imgui.end_disabled()
        imgui.end_child()

    def _draw_fields(self, fields: list[FieldInfo]) -> None:
        for field in fields:
            before = self._host.settings
            value = self._rows.draw(field, getattr(before, field.name))
            if value != getattr(before, field.name):
                self._host.settings = after = adjusted(before, field.name, value)
                remarks = (self._rows.remark, _side_effects(field.name, before, after))
                self._rows.remark = " ".join(filter(None, remarks))


@lru_cache(maxsize=1)
def matching(search: str) -> list[FieldInfo]:
    """The settings that mention every word. Those that have them in their names come first."""
    words = search.casefold().replace("_", " ").split()

    def mentions(*texts: str) -> bool:
        return all(word in " ".join(texts).casefold() for word in words)

    found = [each for each in describe(Settings) if mentions(each.name, each.group, each.help)]
    return sorted(found, key=lambda field: not mentions(field.name))


@lru_cache(maxsize=1)
def _sections() -> dict[str, list[FieldInfo]]:
    fields = {field.name: field for field in describe(Settings)}
    sections = {"most used": [fields.pop(name) for name in _MOST_USED]}
    for field in fields.values():
        sections.setdefault(field.group, []).append(field)
    return sections


def _side_effects(name: str, before: Settings, after: Settings) -> str:
    changes = [
        f"{other} is now {value:g} m"
        for other, value in vars(after).items()
        if other != name and value != getattr(before, other)
    ]
    return f"To keep the shape a capsule, {' and '.join(changes)}." if changes else ""
