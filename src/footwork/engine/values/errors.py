"""A user's mistakes. Each message names the cause and the way out."""

from collections.abc import Iterable
from difflib import get_close_matches


class FootworkError(ValueError):
    """Something that the user can put right."""


class IllegalPlan(FootworkError):
    """A turn or a defense that the rules do not allow."""


class BadFile(FootworkError):
    """A character, encounter or rules file that we cannot use."""


class BadSetting(FootworkError):
    """A rule set or a setting that does not exist or cannot be played."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to an error: the nearest known word, or else a short list of them."""
    by_lower = {name.lower(): name for name in known}
    close = get_close_matches(word.lower(), list(by_lower), n=1)
    if close:
        return f' Did you mean "{by_lower[close[0]]}"?'
    return f" Choose from: {', '.join(by_lower.values())}." if 0 < len(by_lower) <= 24 else ""
