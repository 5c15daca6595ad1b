"""End to end in the real window: the crowd scene."""

from real_window import real_window

GROUP = "playground.running.groups[0]"


def test_the_panel_changes_a_crowd_and_a_rewind_undoes_it():
    with real_window("crowd", size="960x540") as window:
        drawn = "playground.stage.scenery.crowd.root.getInstanceCount()"
        assert window.ask(drawn) == 200
        window.press("Tab")
        before = window.ask("playground.timeline.now")
        window.drag_slider("strollers count", 0.5, -0.1)
        window.type_in("strollers mass", "250")
        assert window.ask(f"[{GROUP}.count, {GROUP}.mass, {drawn}]") == [0, 250, 130]
        window.ask(f"playground.transport.seek({before})")
        window.wait_frames()
        assert window.ask(f"[{GROUP}.count, {GROUP}.mass, {drawn}]") == [70, 80, 200]
