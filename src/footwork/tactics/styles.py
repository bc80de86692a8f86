"""The tactics that an encounter can name."""

from typing import Final

from footwork.engine.values.encounter import Encounter, Entrant
from footwork.engine.values.errors import FootworkError, did_you_mean
from footwork.tactics.advice.lore import Lore
from footwork.tactics.advice.temper import Temper
from footwork.tactics.orders import Drilled
from footwork.tactics.plain import Plain
from footwork.tactics.sharp import Sharp
from footwork.tactics.tactic import Tactic

DEFAULT: Final = "sharp"
_LEANS: Final = {"sharp": 0, "reckless": 2, "cautious": -2, "skirmisher": 0}
STYLES: Final = ("sharp", "plain", "reckless", "cautious", "skirmisher")


def check_style(name: str) -> None:
    if name and name not in STYLES:
        raise FootworkError(f'There are no tactics called "{name}".{did_you_mean(name, STYLES)}')


def tactics_for(encounter: Encounter) -> list[Tactic]:
    """One for each entrant."""
    lore = Lore(encounter.rules, encounter.light)
    return [tactic_for(entrant, lore) for entrant in encounter.entrants]


def tactic_for(entrant: Entrant, lore: Lore) -> Tactic:
    """A fixed split wins over the style's name, where the rules have MP to split."""
    check_style(entrant.tactics)
    style, orders, character = entrant.tactics or DEFAULT, entrant.orders, entrant.character
    if orders.split is not None and lore.rules.maneuver_points:
        return Drilled(character, orders)
    if style != "plain":
        temper = Temper(_LEANS[style], orders.never, style == "skirmisher")
        return Sharp(character, orders, lore, temper)
    free = orders.targeting is None and orders.flees_at == 0
    return Plain(character) if free else Drilled(character, orders)
