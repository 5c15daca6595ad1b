"""A scripted player whose every tick the lab's observer notes."""

from scene_player import DT, Player

from surefoot.controller import Intent
from surefoot.viewer.lab.observer import Observer


class Watched(Player):
    def __init__(self, scene, at, **settings):
        self.observer = None
        super().__init__(scene, at, **settings)
        self.observer = Observer(self.hero, self.running.time)

    @property
    def now(self):
        return self.observer.now

    @property
    def line(self):
        return self.now.refusal.text_at(self.now.time)

    @property
    def lines(self):
        """Every refusal that was shown, in order."""
        said = (moment.refusal.reason for moment in self.observer.moments)
        return [reason for reason in dict.fromkeys(said) if reason]

    def tick(self, **intent):
        super().tick(**intent)
        if self.observer is not None:
            self.observer.after_tick(Intent(**intent), self.running.time, DT)
