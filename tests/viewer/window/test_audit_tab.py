"""The Audit tab in the real window."""

import pytest
from planted import pit, write_level
from real_window import real_window


def test_an_audit_paints_the_level_and_plays_the_way_into_a_trap(tmp_path):
    with real_window(str(write_level(tmp_path, pit(5)))) as window:
        window.ask("playground.toggle_panel()")
        tab = "playground.panel.audit"
        window.ask(f"{tab}.auditor.start(playground.running.scene, playground.settings)")
        window.wait_until(f"{tab}.auditor.outcome")
        window.wait_until("playground.stage.daylight.root.find('audit')")
        trap = f"{tab}.auditor.outcome.audit.traps[0]"
        window.ask(f"{tab}.play({trap})")
        window.wait_until("playground.transport.paused")
        end = window.ask("playground.running.hero.position")
        assert end == pytest.approx(window.ask(f"{trap}.position"), abs=1e-3)
        assert window.ask("playground.running.scene.files != ()")  # It still reloads when saved.
