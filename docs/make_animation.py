"""Makes the README's animation from a route: python docs/make_animation.py

It needs no display. It draws the `ledges` tour from behind, as the playground does after V.
"""

from pathlib import Path
from typing import Any

from PIL.Image import Image

from surefoot.viewer.render.engine import start_offscreen

OUT = Path(__file__).parent / "images" / "tour.webp"
SIZE, OVERSIZE = (480, 270), 2  # Shrinking a larger picture smooths its edges.
TICKS_A_FRAME = 4
PITCH, FIELD_OF_VIEW = 6.0, 85.0  # degrees
SHOWN = ((1.2, 3.2), (8.6, 14.3))  # From and to, in seconds: the mantle, and the timed run.


def tour_frames(app: Any) -> tuple[list[Image], int]:
    """The frames, and the milliseconds that each lasts."""
    # Ursina must be running before these are imported.
    from surefoot.controller import Intent
    from surefoot.scenes import RunningScene, load_scene
    from surefoot.scenes.checking.tour import DT, walk_route
    from surefoot.scenes.run.running import Mishap
    from surefoot.viewer.config.lab_options import LabOptions
    from surefoot.viewer.lab.lab import Lab
    from surefoot.viewer.player.first_person import View
    from surefoot.viewer.render.camera import look_through, set_lens
    from surefoot.viewer.render.daylight import Daylight
    from surefoot.viewer.render.overlay import Overlay
    from surefoot.viewer.render.scenery import Scenery
    from surefoot.viewer.render.shot import capture

    running, daylight, frames = RunningScene(load_scene("ledges")), Daylight(app), []
    scenery = Scenery(running, daylight)
    lab = Lab(app, daylight, Overlay(app), running, LabOptions(third_person=True))
    set_lens(app, FIELD_OF_VIEW)

    def tick(intent: Intent, yaw: float) -> Mishap | None:
        mishap = running.tick(intent, DT)
        lab.after_tick(intent, DT)
        feet, now = running.hero.visual_position, running.time
        view = lab.draw(View(feet, feet, PITCH, yaw - 20, 0), PITCH, 1, DT)
        look_through(view, daylight)
        scenery.show_between(now, now, 0)
        scenery.signs.update(view.eye, running.hero.settings, DT)
        if round(now / DT) % TICKS_A_FRAME == 0 and any(a <= now < b for a, b in SHOWN):
            frames.append(capture(app).reduce(OVERSIZE))
        return mishap

    result = walk_route(running, tick)
    assert result.arrived, result.message
    return frames, round(1000 * DT * TICKS_A_FRAME)


def main() -> None:
    app = start_offscreen((SIZE[0] * OVERSIZE, SIZE[1] * OVERSIZE))
    (first, *rest), milliseconds = tour_frames(app)
    options = {"duration": milliseconds, "loop": 0, "quality": 42, "method": 5}
    first.save(OUT, save_all=True, append_images=rest, **options)
    print(f"{OUT.name}: {1 + len(rest)} frames, {OUT.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    main()
