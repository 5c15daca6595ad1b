"""A scene's suggested settings and its checkpoints, in the real window."""

import pytest
from real_window import real_window


def test_a_scene_borrows_settings_and_r_leads_to_its_checkpoint():
    with real_window("traversal", "--preset", "platformer") as window:
        window.wait_until("hero.settings.ledge_hang and hero.settings.wall_jump")
        window.ask("playground.settings = hero.settings.replace(gravity=17)")
        window.ask("playground.timeline.teleport((-14, 0, 6))")
        window.wait_until("playground.running.checkpoints.reached")
        window.press("r")
        assert window.ask("hero.position") == pytest.approx([-15, 0, 5.5], abs=0.02)
        window.press("1")
        window.wait_until("hero.settings == playground.preset[1].replace(gravity=17)")
