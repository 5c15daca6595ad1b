"""The lab in an off-screen renderer, fed by scripted intents. Run it to make each check."""

import json
import traceback

import numpy as np

from surefoot.viewer.lab import palette
from surefoot.viewer.render.engine import start_offscreen

DT = 1 / 60


class Stage:
    def __init__(self, size=(640, 400)):
        self.app = start_offscreen(size)
        from surefoot.viewer.render.daylight import Daylight

        self.daylight = Daylight(self.app)
        self.lab = self.scenery = None

    def enter(self, scene, at, yaw=0.0, settings=None, **options):
        from surefoot.scenes import RunningScene, load_scene
        from surefoot.viewer.config.lab_options import LabOptions
        from surefoot.viewer.lab.lab import Lab
        from surefoot.viewer.render.overlay import Overlay
        from surefoot.viewer.render.scenery import Scenery

        if self.lab is not None:
            self.overlay.root.removeNode()
            for node in (self.lab.debug_view, self.lab.figure):
                if node is not None:
                    node.root.removeNode()
            self.scenery.remove()
        self.running = RunningScene(load_scene(scene), settings)
        self.hero, self.yaw, self.pitch = self.running.hero, yaw, 0.0
        self.hero.teleport(at)
        self.scenery = Scenery(self.running, self.daylight)
        self.overlay = Overlay(self.app)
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

    def rows(self):
        self.draw()
        return len(self.lab.debug_view.carried.rows) + len(self.lab.debug_view.pinned.rows)

    def picture(self):
        from surefoot.viewer.render.shot import capture

        self.draw()
        self.app.graphicsEngine.renderFrame()
        return capture(self.app)


def count(picture, color):
    """The pixels of about this colour."""
    return int((abs(np.asarray(picture.convert("RGB")) / 255 - color[:3]).max(axis=2) < 0.06).sum())


def at_a_high_step(stage, **options):
    stages = dict.fromkeys(palette.LEGEND, False)
    stage.enter("stairs", (4.8, 0, 2), third_person=True, camera_distance=2, **stages | options)
    stage.lab.camera.side_angle = 70
    stage.hold(0.8, move=(0, 1))
    return stage.lab


def each_switch_draws_its_own_stage(stage):
    lab = at_a_high_step(stage, debug_view=True)
    for name, colors in palette.LEGEND.items():
        assert stage.rows() == 0 and not lab.legend.rows
        setattr(lab.options, name, True)
        assert (stage.rows() > 0) == (name not in ("ledge", "neighbors", "pushes", "triggers"))
        assert lab.legend.rows == {name: colors}
        setattr(lab.options, name, False)


def the_probe_and_the_rays_have_their_colours(stage):
    lab, middle = at_a_high_step(stage, debug_view=True), (120, 60, 330, 320)
    assert count(stage.picture().crop(middle), palette.HIT) == 0
    lab.options.feet_probe = lab.options.step_rays = True
    picture = stage.picture().crop(middle)
    assert count(picture, palette.HIT) > 20 and count(picture, palette.HIGH) > 20


def a_refused_step_says_why(stage):
    lab = at_a_high_step(stage, debug_view=True, step_rays=True)
    stage.draw()
    assert lab.refusal.text == "step 0.41 m is over step_height 0.40"
    assert lab.debug_view.step_tag.label.text == "too high"
    lab.options.debug_view = False
    for lab.in_lesson in (False, True):
        stage.draw()
        assert bool(lab.refusal.text) == lab.in_lesson


def the_figure_shades_the_floor_where_there_is_no_sun(stage):
    from surefoot.viewer.render.shot import capture

    stage.enter("walls", (20.3, 0, 2), third_person=True, camera_distance=2.5)  # behind a wall
    shaded = np.asarray(stage.picture().convert("L"), float)
    stage.daylight.set_contact_shadow((0, 0, 0), 1.0, 0.0)
    rows, columns = np.nonzero(shaded < 0.85 * np.asarray(capture(stage.app).convert("L")))
    assert len(rows) > 100 and rows.min() > 200 and abs(columns.mean() - 240) < 10


def the_plots_show_without_the_debug_view(stage):
    lab = at_a_high_step(stage, plots=True, capsule=True)
    assert count(stage.picture(), palette.GROUNDED) > 20 and stage.rows() == 0
    assert (lab.plots.speed.getText(), lab.plots.altitude.getText()) == ("0.0 m/s", "0.01 m")


def a_mantle_leaves_the_capsule_under_the_figure(stage):
    stage.enter("ledges", (0, 0, 3.5), third_person=True, camera_distance=2.5)
    stage.hold(0.7, move=(0, 1), jump=True)
    assert count(stage.picture(), palette.LOCKED) > 100 and not stage.lab.figure.root.isHidden()
    assert stage.lab.debug_view.carried.root.getY() < stage.lab.figure.root.getY() - 0.5


def ghost_paths_come_and_go(stage):
    stage.enter("ledges", (0, 2.3, 4.5), third_person=True, camera_distance=2.5)
    lab = stage.lab
    lab.set_ghost_paths([(0, 2.4, 4), (0, 2.4, 6)], [(1, 2.4, 4), (1, 3, 6)])
    assert count(stage.picture(), palette.GHOST_PATH) > 50 and "path" in lab.legend.rows
    lab.set_ghost_paths((), ())
    assert stage.rows() == 0 and not lab.legend.rows and len(lab.debug_view.ghosts.rows) == 0


def seen_from(stage, eye, yaw=90.0, pitch=0.0):
    from surefoot.viewer.player.first_person import View
    from surefoot.viewer.render.camera import look_through
    from surefoot.viewer.render.shot import capture
    from surefoot.world import Vec3

    look_through(View(Vec3(*eye), Vec3(*eye), pitch, yaw, 0.0), stage.daylight)
    stage.scenery.show_from(Vec3(*eye))
    return np.asarray(capture(stage.app), float)


def blueness(picture):
    return (picture[..., 2] - picture[..., 0]).mean()


def water_tints_what_is_in_it_and_its_surface_moves(stage):
    stage.enter("traversal", (-2, 0, -7))
    assert blueness(seen_from(stage, (-2, -2, 5))) > 60
    assert abs(blueness(seen_from(stage, (-2, 2, -3), pitch=89))) < 15  # The floor, from the air.
    before = seen_from(stage, (-2, 1, 6), pitch=89)
    stage.scenery.show_between(0.5, 0.5, 1.0)
    assert blueness(before) > 40
    assert abs(seen_from(stage, (-2, 1, 6), pitch=89) - before).mean() > 2


def a_checkpoint_turns_gold_when_it_is_reached(stage):
    stage.enter("traversal", (-2, 0, -7))
    waiting = seen_from(stage, (-15, 1, 1.5), yaw=0)
    stage.hero.teleport((-15, 0, 5.5))
    stage.hold(0.1)
    reached = seen_from(stage, (-15, 1, 1.5), yaw=0)
    changed = abs(reached - waiting).max(axis=2) > 30
    assert changed.sum() > 300 and blueness(reached[changed]) < 0 < blueness(waiting[changed])


def the_sky_shows_through_a_grating(stage):
    stage.enter("traversal", (-2, 0, -7))
    middle = seen_from(stage, (9.75, 5.7, 10.25), pitch=-89)[110:210, 190:290]
    assert 0.3 < (middle[..., 2] > 190).mean() < 0.75


CHECKS = (
    water_tints_what_is_in_it_and_its_surface_moves,
    a_checkpoint_turns_gold_when_it_is_reached,
    the_sky_shows_through_a_grating,
    each_switch_draws_its_own_stage,
    the_probe_and_the_rays_have_their_colours,
    a_refused_step_says_why,
    the_figure_shades_the_floor_where_there_is_no_sun,
    the_plots_show_without_the_debug_view,
    a_mantle_leaves_the_capsule_under_the_figure,
    ghost_paths_come_and_go,
)

if __name__ == "__main__":
    shared, outcomes = Stage((480, 320)), {}
    for check in CHECKS:
        try:
            check(shared)
            outcomes[check.__name__] = "passed"
        except Exception:
            outcomes[check.__name__] = traceback.format_exc()
    print(json.dumps(outcomes))
