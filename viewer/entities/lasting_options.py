"""An Entity's `body_options`. They outlast its body, which is rebuilt or removed at any time."""

from collections.abc import Mapping
from typing import Any

from ...world import Body
from ...world.inputs import checks
from ...world.inputs.spelling import did_you_mean
from ...world.options import DEFAULT_OPTIONS, checked_options, is_trigger

_DEFAULTS: dict[str, Any] = {**DEFAULT_OPTIONS, "layer": 0}
# Games change these on every frame, and a new body would not carry its riders.
_SET_IN_PLACE = {"surface_velocity", "friction"}


class LastingOptions:
    """What a game last wrote in `body_options` or assigned to the Body, whichever came later."""

    def __init__(self) -> None:
        self._take(dict(_DEFAULTS))
        self._written = dict(_DEFAULTS)
        self._text = repr(None)  # A copy would not show that a vector was changed in place.

    def are_stale(self, owner: Any) -> bool:
        return repr(getattr(owner, "body_options", None)) != self._text

    def read(self, owner: Any, body: Body | None) -> bool:
        """Take in what has changed in `body_options`. True if the body has to be made anew."""
        options = getattr(owner, "body_options", None)
        if repr(options) == self._text:
            return False
        self._text = repr(options)  # First, so that a mistake is reported only once.
        old, new = self._written, _DEFAULTS | _checked(options)
        changes = {key: value for key, value in new.items() if value != old[key]}
        if changes.keys() & {"water", "gravity"}:  # Either of them had made it a trigger.
            changes["trigger"] = new["trigger"]
        if body:
            self.keep(body)
        self._written = new
        self._take(self.values | changes)
        if not (body and changes.keys() <= _SET_IN_PLACE):
            return True
        for key, value in changes.items():
            setattr(body, key, value)
        return False

    def keep(self, body: Body) -> None:
        """Remember what the game has assigned to a body."""
        self._take({key: getattr(body, key) for key in _DEFAULTS})

    def _take(self, values: dict[str, Any]) -> None:
        self.values, self.is_trigger = values, is_trigger(values)


def _checked(options: Any) -> dict[str, Any]:
    if not isinstance(options, Mapping | None):
        checks.refuse("body_options", 'a dict such as {"trigger": True}', options)
    others = dict(options or {})
    for key in others:
        if key not in _DEFAULTS:
            raise ValueError(f'"{key}" is not a body option{did_you_mean(str(key), _DEFAULTS)}')
    layer = checks.whole("layer", others.pop("layer", 0), 0, 31)
    return {**checked_options(others), "layer": layer}
