"""Suggests the word that a misspelt one was meant to be."""

from collections.abc import Iterable
from difflib import get_close_matches

# The share of their letters that two words have in common. One wrong letter in three still passes,
# and "friction" is not taken for "position".
_NEAR = 0.65


def did_you_mean(word: str, options: Iterable[str]) -> str:
    """The end of a message about an unknown word. It is empty if no option is near the word."""
    by_lower_case = {option.lower(): option for option in options}
    matches = get_close_matches(word[:200].lower(), by_lower_case, n=1, cutoff=_NEAR)
    return f'; did you mean "{by_lower_case[matches[0]]}"?' if matches else ""
