"""Target numbers are sums of named modifiers. The names cost nothing when nobody is listening."""

from typing import TypeAlias

Modifier: TypeAlias = tuple[str, int]
Notes: TypeAlias = list[Modifier] | None


def note(notes: Notes, name: str, amount: int) -> int:
    """Returns `amount`, and writes it down under its name if there is anywhere to write."""
    if notes is not None and amount != 0:
        notes.append((name, amount))
    return amount
