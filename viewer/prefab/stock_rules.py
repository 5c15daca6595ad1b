"""The stock controller's attributes, and the Settings that play by the same rules."""

import dataclasses
import math
from typing import Any, NamedTuple

from ...controller import Settings
from ...world.inputs import checks

# Metres by which a tunnel `height` high is roomier than the capsule with its two skins.
_TUNNEL_SLACK = 0.01
_MIN_HEIGHT = 0.02
_MIN_HOLD = 0.03  # Seconds.
# Shares of the time for which the stock jump is held up. The first makes its default symmetrical.
_EARLIEST_PEAK, _LATEST_PEAK = 0.75, 0.99
_MAX_GRAVITY, _MAX_FALL_SCALE = 1e4, 100.0  # The most that Settings allows.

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


class Takeover(NamedTuple):
    """What a game is doing for itself, by moving the player on every frame."""

    carrying: bool = False  # It adds a platform's motion, so a jump must not keep that as well.
    pressing_down: bool = False  # It has its own gravity, so even with none there is ground.


class Descent(NamedTuple):
    """The way down from a jump's peak, which is quicker than a fall from rest."""

    gravity_scale: float
    final_speed: float  # From this speed on it is a plain fall.


def headroom(settings: Settings) -> float:
    """How far the camera is above the capsule's crown."""
    return 2 * settings.skin + _TUNNEL_SLACK


class Rulebook:
    """Keeps attributes and Settings in agreement. Whichever of them changed last holds."""

    def __init__(self, settings: Settings | None) -> None:
        if settings is not None and not isinstance(settings, Settings):
            checks.refuse("settings", "a Settings", settings)
        self._base = settings or STOCK_SETTINGS
        self.is_stock, self.rules = settings is None, Rules()
        self.takeover = Takeover()
        # The attributes that time a jump. With none, the settings' own gravity does.
        self._timers = set() if settings else {"jump_up_duration", "fall_after"}
        if settings:
            self._read(settings)
        self.settings, self.descent = self._derive(self.rules, self._timers)

    def take_rules(self, values: dict[str, Any]) -> None:
        """Follow attributes that the game has set. A bad one changes nothing."""
        checked = {name: _checked(name, value) for name, value in values.items()}
        rules = self.rules._replace(**checked)
        timers = self._timers | ({"jump_up_duration", "fall_after"} & values.keys())
        self.settings, self.descent = self._derive(rules, timers)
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
        self.settings, self.descent = self._derive(self.rules, self._timers)

    def take_takeover(self, takeover: Takeover) -> None:
        self.takeover = takeover
        self.settings, self.descent = self._derive(self.rules, self._timers)

    def _read(self, settings: Settings) -> None:
        self.rules = self.rules._replace(
            speed=math.copysign(settings.walk_speed, self.rules.speed),
            height=round(settings.height + headroom(settings), 9),
            jump_height=settings.jump_height,
        )

    def _derive(self, rules: Rules, timers: set[str]) -> tuple[Settings, Descent]:
        base, takeover = self._base, self.takeover
        height = max(round(rules.height - headroom(base), 9), _MIN_HEIGHT)
        # As in the stock one, `gravity` leaves a jump its height.
        rising, fall_scale = base.gravity, base.fall_gravity_scale * (rules.gravity or 1)
        falling, descent = rising * fall_scale, Descent(1.0, 0.0)
        if timers and rules.jump_height and falling:
            held_for = min(getattr(rules, name) for name in timers)
            rising, descent = _time_jump(rules.jump_height, held_for, falling)
            fall_scale = falling / rising
        settings = base.replace(
            walk_speed=abs(rules.speed),
            height=height,
            radius=min(base.radius, height / 2),
            crouch_height=min(base.crouch_height, height),
            jump_height=rules.jump_height,
            gravity=rising,
            fall_gravity_scale=min(fall_scale, _MAX_FALL_SCALE),
            ground_mask=base.ground_mask if rules.gravity or takeover.pressing_down else 0,
            platform_velocity="none" if takeover.carrying else base.platform_velocity,
        )
        return settings, descent


def _checked(name: str, value: Any) -> float:
    if name == "gravity" and isinstance(value, bool | None):  # Games use it as a switch.
        return float(bool(value))
    return checks.number(name, value) if name == "speed" else checks.number(name, value, 0)


def _time_jump(height: float, held_for: float, gravity: float) -> tuple[float, Descent]:
    """The gravity on the way up, and the way down, of a smooth arc that lands with the stock jump.

    That one is lifted and held, then drops as fast as if it had been falling since take-off.
    This one peaks sooner, and falls harder until it has the same height and speed.
    """
    held_for = max(held_for, _MIN_HOLD)
    whole = math.sqrt(held_for**2 + 2 * height / gravity)
    # With a peak before `held_for / whole` of the hold, the two would meet only after landing.
    peak = min(max(held_for / whole, _EARLIEST_PEAK), _LATEST_PEAK)
    rising = min(2 * height / (peak * held_for) ** 2, _MAX_GRAVITY)
    return rising, Descent(1 / (1 - peak**2), gravity * held_for / peak)
