"""The Audit tab in the real window."""

import pytest
from planted import box, pit, write_level
from real_window import real_window


def click_finding(window, label):
    window.wait_frames()
    window.click_control(next(each for each in window.ask("[*controls]") if each[:2] == label))


def test_an_audit_paints_the_level_and_a_click_leads_to_a_finding(tmp_path):
    tower = box((-6, -3), (0, 5), (3, 6))
    with real_window(str(write_level(tmp_path, pit(5) + tower)), size="960x720") as window:
        window.press("Tab")
        window.click_control("Audit")
        window.click_control("audit this scene")
        tab = "playground.panel.audit"
        window.wait_until(f"{tab}.auditor.outcome")
        window.wait_until("playground.stage.daylight.root.find('audit')")
        trap = f"{tab}.auditor.outcome.audit.traps[0]"
        click_finding(window, "T1")
        window.wait_until("playground.transport.paused")
        end = window.ask("playground.running.hero.position")
        assert end == pytest.approx(window.ask(f"{trap}.position"), abs=1e-3)

        click_finding(window, "N1")
        to_tower = f"{tab}.auditor.outcome.audit.unreached[0].position - playground.stage.view.eye"
        assert window.ask(f"({to_tower}).normalized().dot(playground.stage.view.gaze)") > 0.99

        write_level(tmp_path, pit(2) + tower)  # The recording does not hold for the mended level.
        window.wait_until(f"playground.running.scene is not {tab}.auditor.outcome.scene")
        assert window.ask("playground.transport.is_live")
