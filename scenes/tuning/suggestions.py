"""Lays the settings that a scene suggests over the user's own."""

from collections.abc import Mapping
from typing import Any

from ...controller import Settings


def with_suggestions(settings: Settings, suggestions: Mapping[str, Any]) -> Settings:
    """One that does not fit is passed over, such as a `radius` too large for their `height`."""
    if not suggestions:
        return settings
    for changes in (suggestions, *({name: value} for name, value in suggestions.items())):
        try:
            settings = settings.replace(**changes)
        except ValueError:
            continue
    return settings
