"""The lab in an off-screen renderer, fed by scripted intents. Run it to check the pictures."""

import numpy as np

from surefoot.viewer.render.engine import start_offscreen

DT = 1 / 60


class Stage:
    def __init__(self, size=(640, 400)):
        self.app = start_offscreen(size)
        from surefoot.viewer.render.daylight import Daylight
        from surefoot.viewer.render.overlay import Overlay

        self.daylight, self.overlay = Daylight(self.app), Overlay(self.app)
        self.lab = self.scenery = None

    def enter(self, scene, at, yaw=0.0, settings=None, **options):
        from surefoot.scenes import RunningScene, load_scene
        from surefoot.viewer.config.lab_options import LabOptions
        from surefoot.viewer.lab.lab import Lab
        from surefoot.viewer.render.scenery import Scenery

        if self.lab is not None:
            self.lab.destroy()
            self.scenery.remove()
        self.running = RunningScene(load_scene(scene), settings)
        self.hero, self.yaw, self.pitch = self.running.hero, yaw, 0.0
        self.hero.teleport(at)
        self.scenery = Scenery(self.running, self.daylight)
        self.lab = Lab(self.app, self.daylight, self.overlay, self.running, LabOptions(**options))
        self.draw()
        self.hold(0.1)

    def hold(self, seconds, **intent):
        from surefoot.controller import Intent

        for _ in range(round(seconds / DT)):
            self.running.tick(Intent(**intent), DT)
            self.lab.after_tick(Intent(**intent), DT)

    def draw(self):
        from surefoot.viewer.player.first_person import View
        from surefoot.viewer.render.camera import look_through, set_lens

        feet = self.hero.visual_position
        own = View(feet, feet + (0, 1.65, 0), self.pitch, self.yaw, 0.0)
        set_lens(self.app, 95)
        for _ in range(2):  # Verdicts take their size from the last frame's camera.
            look_through(self.lab.draw(own, self.pitch, 1.0, 1.0), self.daylight)

    def picture(self):
        from surefoot.viewer.render.shot import capture

        self.draw()
        self.app.graphicsEngine.renderFrame()
        return capture(self.app)


def count(picture, color):
    """The pixels of about this colour."""
    return int((abs(np.asarray(picture.convert("RGB")) / 255 - color[:3]).max(axis=2) < 0.06).sum())


def check_pictures():
    stage = Stage((480, 320))
    from surefoot.viewer.lab import palette

    def rows():
        stage.draw()
        return len(stage.lab.debug_view.carried.rows) + len(stage.lab.debug_view.pinned.rows)

    off = dict.fromkeys(palette.LEGEND, False)
    stage.enter("stairs", (4.8, 0, 2), third_person=True, debug_view=True, camera_distance=2, **off)
    lab = stage.lab
    lab.camera.side_angle = 70
    stage.hold(0.8, move=(0, 1))
    for name, colors in palette.LEGEND.items():
        assert rows() == 0 and not lab.legend.rows
        setattr(lab.options, name, True)
        assert (rows() > 0) == (name != "ledge") and lab.legend.rows == {name: colors}
        setattr(lab.options, name, False)
    middle = (120, 60, 330, 320)
    assert count(stage.picture().crop(middle), palette.HIT) == 0
    lab.options.feet_probe = lab.options.step_rays = True
    picture = stage.picture().crop(middle)
    assert count(picture, palette.HIT) > 20 and count(picture, palette.HIGH) > 20
    print("stages")

    assert lab.refusal.text == "step 0.41 m is over step_height 0.40"
    assert lab.debug_view.step_tag.label.text == "too high"
    lab.toggle_debug()
    lab.toggle_plots()
    assert count(stage.picture(), palette.GROUNDED) > 20 and rows() == 0
    assert (lab.plots.speed.getText(), lab.plots.height.getText()) == ("0.0 m/s", "0.01 m")
    print("boards")

    stage.enter("ledges", (0, 0, 3.5), third_person=True, camera_distance=2.5)
    lab = stage.lab
    stage.hold(0.7, move=(0, 1), jump=True)
    assert count(stage.picture(), palette.LOCKED) > 100 and not lab.figure.root.isHidden()
    assert lab.debug_view.carried.root.getY() < lab.figure.root.getY() - 0.5
    print("mantle")

    stage.hold(1)
    lab.set_ghost_paths([(0, 2.4, 4), (0, 2.4, 6)], [(1, 2.4, 4), (1, 3, 6)])
    assert count(stage.picture(), palette.GHOST_PATH) > 50 and "path" in lab.legend.rows
    lab.set_ghost_paths(None, None)
    assert rows() == 0 and not lab.legend.rows and len(lab.debug_view.ghosts.rows) == 0
    print("ghosts")

    lab.destroy()
    for name in ("figure", "debug view", "boards"):
        assert not stage.app.render.find(f"**/{name}") and not stage.overlay.root.find(f"**/{name}")
    print("destroy")


if __name__ == "__main__":
    check_pictures()
