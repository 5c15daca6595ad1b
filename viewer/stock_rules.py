"""The stock controller's attributes, and the Settings that play by the same rules."""

import dataclasses
from typing import Any, NamedTuple

from ..controller import Settings
from ..world import checks

# Metres by which a tunnel `height` high is roomier than the capsule with its two skins.
_TUNNEL_SLACK = 0.01
_SHORTEST_CAPSULE = 0.02
_SHORTEST_RISE = 0.02  # Seconds.
_STRONGEST_GRAVITY, _LARGEST_FALL_SCALE = 1e4, 100.0  # The most that Settings allows.

STOCK_SETTINGS = Settings(
    height=1.97,
    acceleration=1000,  # The stock one starts, stops and turns at once, in the air too.
    braking=1000,
    air_acceleration=1000,
    max_slope=45.6,  # It walks where the normal's y is over 0.7.
    step_height=0.5,
    gravity=25,
    jump_height=2,
    jump_cut=1,
    ledge_grab=False,
)


class Rules(NamedTuple):
    """The attributes that a game may change at any time. The defaults are the stock ones."""

    speed: float = 5
    height: float = 2
    gravity: float = 1
    jump_height: float = 2
    jump_up_duration: float = 0.5
    fall_after: float = 0.35


def headroom(settings: Settings) -> float:
    """How far the camera is above the capsule's crown."""
    return 2 * settings.skin + _TUNNEL_SLACK


class Rulebook:
    """Keeps attributes and Settings in agreement. Whichever of them changed last holds."""

    def __init__(self, settings: Settings | None) -> None:
        if settings is not None and not isinstance(settings, Settings):
            checks.refuse("settings", "a Settings", settings)
        self.settings = self._base = settings or STOCK_SETTINGS
        self.rules = Rules()
        # The attributes that time a jump's rise. With none, the settings' own gravity does.
        self._timers = set() if settings else {"jump_up_duration", "fall_after"}
        if settings:
            self._read(settings)
        self.settings = self._derive(self._base, self.rules, self._timers)

    def take_rules(self, values: dict[str, Any]) -> None:
        """Follow attributes that the game has set. A bad one changes nothing."""
        checked = {name: checks.number(name, value, 0) for name, value in values.items()}
        rules = self.rules._replace(**checked)
        timers = self._timers | ({"jump_up_duration", "fall_after"} & values.keys())
        self.settings = self._derive(self._base, rules, timers)
        self.rules, self._timers = rules, timers

    def take_settings(self, settings: Settings) -> None:
        """Follow Settings that the game has given to the character."""
        old = dataclasses.asdict(self.settings)
        changes = {name: new for name, new in vars(settings).items() if new != old[name]}
        if changes.keys() & {"gravity", "fall_gravity_scale"}:
            self._timers = set()
            changes["gravity"] = settings.gravity
            changes["fall_gravity_scale"] = settings.fall_gravity_scale / (self.rules.gravity or 1)
        sizes = {name: getattr(settings, name) for name in ("radius", "height", "crouch_height")}
        self._base = self._base.replace(**changes | sizes)
        self._read(settings)
        self.settings = self._derive(self._base, self.rules, self._timers)

    def _read(self, settings: Settings) -> None:
        self.rules = self.rules._replace(
            speed=settings.walk_speed,
            height=round(settings.height + headroom(settings), 9),
            jump_height=settings.jump_height,
        )

    @staticmethod
    def _derive(base: Settings, rules: Rules, timers: set[str]) -> Settings:
        height = max(round(rules.height - headroom(base), 9), _SHORTEST_CAPSULE)
        radius = min(base.radius, height / 2)
        # As in the stock one, `gravity` scales only the fall, so a jump keeps its height.
        rising = base.gravity
        if timers and rules.jump_height:
            rise = max(min(getattr(rules, name) for name in timers), _SHORTEST_RISE)
            rising = min(2 * rules.jump_height / rise**2, _STRONGEST_GRAVITY)
        fall_scale = base.fall_gravity_scale * (rules.gravity or 1)
        if rising != base.gravity:
            fall_scale *= base.gravity / rising
        return base.replace(
            walk_speed=rules.speed,
            height=height,
            radius=radius,
            crouch_height=min(base.crouch_height, height),
            jump_height=rules.jump_height,
            gravity=rising,
            fall_gravity_scale=min(fall_scale, _LARGEST_FALL_SCALE),
            ground_mask=base.ground_mask if rules.gravity else 0,
        )
