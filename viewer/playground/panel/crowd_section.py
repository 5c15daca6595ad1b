"""The count and the mass of each of a scene's crowds."""

from imgui_bundle import imgui

from ....controller.data.fields import FieldInfo
from ....scenes.format.crowd import MASS_LIMITS
from ....scenes.run.actions import Regroup
from ....scenes.run.population import RunningGroup
from ...player.transport import Transport
from ...ui.field_rows import FieldRows
from ...ui.widgets import note

_USUAL_MOST = 400  # members
_USUAL_MASSES = (10.0, 500.0)  # kilograms
_COUNT_HELP = "How many members it has. The last ones leave, and new ones start in its area."
_MASS_HELP = "The mass of each member. Characters push each other in proportion to their masses."


class CrowdSection:
    """A change counts once its slider is let go, so that a drag is one edit of the timeline."""

    def __init__(self, transport: Transport, rows: FieldRows) -> None:
        self._transport, self._rows = transport, rows
        self._dragged: Regroup | None = None

    def draw(self) -> None:
        timeline, is_live = self._transport.timeline, self._transport.is_live
        if not is_live:
            note("To change a crowd, take over.")
        imgui.begin_disabled(not is_live)
        for index, group in enumerate(timeline.running.groups):
            imgui.push_id(index)
            self._draw_group(index, group)
            imgui.pop_id()
        imgui.end_disabled()
        if self._dragged is not None and not imgui.is_any_item_active():
            if is_live and self._dragged.group < len(timeline.running.groups):
                timeline.apply(self._dragged)
            self._dragged = None

    def _draw_group(self, index: int, group: RunningGroup) -> None:
        table, room = group.group, self._transport.timeline.running.room_in(group)
        name = table.name[:14] or f"crowd {index + 1}"
        counts = (0, min(max(_USUAL_MOST, table.count), room))
        count = FieldInfo(
            f"{name} count", table.count, "", "", _COUNT_HELP, "number", (0, room), counts
        )
        mass = FieldInfo(
            f"{name} mass", table.mass, "", "kg", _MASS_HELP, "number", MASS_LIMITS, _USUAL_MASSES
        )
        dragged, shown = self._dragged, Regroup(index, group.count, group.mass)
        if dragged is not None and dragged.group == index:
            shown = dragged
        members = min(round(self._rows.draw(count, shown.members)), room)
        wanted = Regroup(index, members, self._rows.draw(mass, shown.mass))
        if wanted != shown:
            self._dragged = wanted
