"""The Audit tab: what the settings can do, and what can be reached in this scene."""

from dataclasses import replace

from imgui_bundle import imgui
from panda3d.core import NodePath

from ....scenes.history.playback import Playback
from ....scenes.history.recording_format import RecordingError
from ....scenes.history.recording_reader import read_recording
from ....scenes.reach import findings
from ....scenes.reach.findings import Finding, Paint, describe, labels_of, sections_of
from ....scenes.reach.limits import rows_of
from ...ui.audit_map import COLORS
from ...ui.widgets import FILL_WIDTH, accented, heading, note, tooltip
from ..audit_paint import paint_node
from ..auditor import Auditor, AuditOutcome
from .host import PanelHost

_FIGURE_COLUMN = 220.0  # points
_STOP_WIDTH = 70.0
_MOST_LISTED = 30  # Of each kind.
_ABOUT = (
    "An audit plays this scene from the spawn with your settings, many thousands of times. It "
    "finds where a player is trapped or falls out, and what was not reached."
)
_STALE = "The settings or the level have changed. Audit again to see what was gained and lost."


class AuditTab:
    def __init__(self, host: PanelHost) -> None:
        self._host, self.auditor = host, Auditor()
        self._shows_paint = self._shows_changes = True
        self._paint: Paint | None = None
        self._tiles = NodePath()

    def update(self) -> None:
        """Call once a frame, also while the tab is closed."""
        self.auditor.poll()
        outcome, paint = self._outcome, None
        if outcome is not None and self._shows_paint:
            paint = ((self._shows_changes and outcome.comparison) or outcome.audit).paint
        if paint is not self._paint:
            self._paint = paint
            self._tiles.removeNode()
            if paint is not None and len(paint.points):
                self._tiles = paint_node(paint, self._host.stage.daylight.root)

    def draw(self) -> None:
        if heading("what these settings can do"):
            self._draw_limits()
        if not heading("this scene"):
            return
        self._draw_button()
        if self.auditor.error:
            note(self.auditor.error, alarm=True)
        if (outcome := self._outcome) is None:
            note(_ABOUT)
            return
        running = self._host.transport.timeline.running
        is_current = outcome.scene is running.scene and outcome.settings == self._host.settings
        if not is_current:
            note(_STALE)
        self._draw_summary(outcome)
        for title, listed in sections_of(outcome.audit).items():
            if listed:
                imgui.separator_text(f"{title}: {len(listed)}")
            for label, finding in zip(
                labels_of(title, listed), listed[:_MOST_LISTED], strict=False
            ):
                self._draw_finding(f"{label}  {describe(finding)}", finding, is_current)

    def _play(self, finding: Finding) -> None:
        """Show its recording, in the open scene and not in the recording's own copy of that."""
        transport = self._host.transport
        try:
            recording = read_recording(finding.recording or "")
        except RecordingError as error:
            self.auditor.error = str(error)
            return
        start = recording.start._replace(scene=transport.timeline.running.scene)
        playback = Playback(replace(recording, start=start))
        self._host.commands["take_over"]()
        transport.timeline.enter(playback.running)
        playback.timeline, transport.playback = transport.timeline, playback
        self._host.stage.enter()

    @property
    def _outcome(self) -> AuditOutcome | None:
        """The last one, if it is of the file that is open."""
        outcome, scene = self.auditor.outcome, self._host.transport.timeline.running.scene
        return outcome if outcome and outcome.scene.source.path == scene.source.path else None

    def _draw_limits(self) -> None:
        limits, is_current = self.auditor.limits_for(self._host.settings)
        for label, figure, meaning in rows_of(limits):
            imgui.begin_group()
            imgui.text_unformatted(label)
            imgui.same_line(_FIGURE_COLUMN)
            accented(figure) if is_current else imgui.text_disabled(figure)
            imgui.end_group()
            tooltip(f"{meaning.capitalize()}.", "It is measured by playing.")

    def _draw_button(self) -> None:
        auditor, scene = self.auditor, self._host.transport.timeline.running.scene
        if auditor.progress is None:
            if imgui.button("audit again" if self._outcome else "audit this scene", FILL_WIDTH):
                auditor.start(scene, self._host.settings)
            return
        imgui.progress_bar(auditor.progress, imgui.ImVec2(-_STOP_WIDTH, 0), "exploring")
        imgui.same_line()
        if imgui.button("stop", FILL_WIDTH):
            auditor.stop()
        tooltip("Stop exploring, and show what has been found so far.")

    def _draw_summary(self, outcome: AuditOutcome) -> None:
        audit, changes = outcome.audit, outcome.comparison
        ending = "" if audit.complete else ", before it was stopped"
        accented(f"{audit.reached_area:,.0f} m² reached{ending}")
        if audit.passed:
            note("No trap and no fall was found.")
        _, self._shows_paint = imgui.checkbox("paint the level", self._shows_paint)
        legend = {
            findings.REACHED: "reached",
            findings.TRAPPED: "trapped",
            findings.NOT_REACHED: "not reached",
        }
        _draw_legend(legend)
        if changes is not None:
            label = "show changes since the audit before"
            _, self._shows_changes = imgui.checkbox(label, self._shows_changes)
            gained, lost = f"{changes.gained:,.0f} m² gained", f"{changes.lost:,.0f} m² lost"
            _draw_legend({findings.GAINED: gained, findings.LOST: lost})

    def _draw_finding(self, text: str, finding: Finding, is_current: bool) -> None:
        if finding.recording is None:
            if imgui.selectable(text, False)[0]:
                self._host.stage.fly_to(finding.position)
            tooltip("Click to fly there.")
            return
        imgui.begin_disabled(not is_current)
        if imgui.selectable(text, False)[0]:
            self._play(finding)
        imgui.end_disabled()
        tooltip("Click to watch the way there from the spawn.")


def _draw_legend(meanings: dict[int, str]) -> None:
    flags = imgui.ColorEditFlags_.no_tooltip.value
    for kind, meaning in meanings.items():
        red, green, blue = (part / 255 for part in COLORS[kind])
        imgui.color_button(f"##{kind}", imgui.ImVec4(red, green, blue, 1.0), flags)
        imgui.same_line()
        imgui.text_unformatted(meaning)
        imgui.same_line()
    imgui.new_line()
