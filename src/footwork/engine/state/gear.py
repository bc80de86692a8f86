"""The state of one thing that a fighter attacks with: an item, his hands, his feet, his teeth."""

from enum import Enum, auto
from typing import Final, final

from mypy_extensions import mypyc_attr

from footwork.engine.values.encounter import NOBODY
from footwork.engine.values.hexes import Hex
from footwork.engine.values.weapon import Weapon


class Place(Enum):
    CARRIED = auto()  # in hand or stowed: the fighter knows which
    GROUND = auto()
    BROKEN = auto()


@final
@mypyc_attr(acyclic=True)
class Gear:
    def __init__(self, weapon: Weapon) -> None:
        ranged = weapon.ranged
        self.weapon: Final = weapon
        self.place = Place.CARRIED
        self.at: Hex = (0, 0)  # where it lies, if on the ground
        self.spares = weapon.quantity - 1
        self.unready = False
        self.reach = weapon.min_reach  # how it is held, if that matters
        self.loaded = 0 if ranged is None else ranged.shots
        self.loading = 0  # seconds of work so far, in thirds
        self.loading_bonus = 0  # the sum over those seconds
        self.loading_turns = 0
        self.fumbled = False  # Fast-Draw has already failed on this load
        self.penalty = 0  # from a torn muscle
        self.jam = 0  # Readies still needed to clear it
        self.jam_modifier = 0
        self.stuck_in = NOBODY
        self.stuck_injury = 0  # what it did going in; 0 if it will never come out
        # The owner's turn numbers, so that nothing needs resetting.
        self.attacked_on = -1
        self.readied_on = -1
        self.parried_on = -1
        self.parries = 0
