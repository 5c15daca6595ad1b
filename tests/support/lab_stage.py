"""The lab in an off-screen renderer, fed by scripted intents. One serves a process."""

from surefoot.viewer.engine import start_offscreen

DT = 1 / 60


class Stage:
    def __init__(self, size=(640, 400)):
        self.app = start_offscreen(size)
        from surefoot.viewer.daylight import Daylight
        from surefoot.viewer.overlay import Overlay

        self.daylight, self.overlay = Daylight(self.app), Overlay(self.app)
        self.lab = self.scenery = None

    def enter(self, scene, at, yaw=0.0, settings=None, **options):
        from surefoot.scenes import RunningScene, load_scene
        from surefoot.viewer.lab.lab import Lab
        from surefoot.viewer.lab.options import LabOptions
        from surefoot.viewer.scenery import Scenery

        if self.lab is not None:
            self.lab.destroy()
            self.scenery.remove()
        self.running = RunningScene(load_scene(scene), settings)
        self.hero, self.yaw, self.pitch = self.running.hero, yaw, 0.0
        self.hero.teleport(at)
        self.scenery = Scenery(self.running, self.daylight.root)
        self.lab = Lab(self.app, self.daylight, self.overlay, self.running, LabOptions(**options))
        self.draw()
        self.hold(0.1)

    def hold(self, seconds, **intent):
        from surefoot.controller import Intent

        for _ in range(round(seconds / DT)):
            self.running.tick(Intent(**intent), DT)
            self.lab.after_tick(Intent(**intent), DT)

    def draw(self):
        from surefoot.viewer.camera import look_through, set_lens
        from surefoot.viewer.first_person import View

        feet = self.hero.visual_position
        own = View(feet, feet + (0, 1.65, 0), self.pitch, self.yaw, 0.0)
        set_lens(self.app, 95)
        for _ in range(2):  # Verdicts take their size from the last frame's camera.
            look_through(self.lab.draw(own, self.pitch, 1.0, 1.0), self.daylight)

    def picture(self):
        from surefoot.viewer.shot import capture

        self.draw()
        self.app.graphicsEngine.renderFrame()
        return capture(self.app)
