"""The tactics that an encounter can name."""

from typing import Final

from footwork.engine.values.encounter import Encounter
from footwork.engine.values.errors import FootworkError, did_you_mean
from footwork.tactics.plain import Plain
from footwork.tactics.tactic import Tactic

DEFAULT: Final = "plain"
STYLES: Final = ("plain",)


def check_style(name: str) -> None:
    if name and name not in STYLES:
        raise FootworkError(f'There are no tactics called "{name}".{did_you_mean(name, STYLES)}')


def tactics_for(encounter: Encounter) -> list[Tactic]:
    """One for each entrant."""
    for entrant in encounter.entrants:
        check_style(entrant.tactics)
    return [Plain(entrant.character) for entrant in encounter.entrants]
