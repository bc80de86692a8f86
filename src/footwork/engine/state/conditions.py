"""What can be the matter with a fighter, and what he can be in the middle of."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Final, final

from footwork.engine.state.stance import NO_CAP
from footwork.engine.values.body import Part, Side
from footwork.engine.values.encounter import NOBODY
from footwork.engine.values.value import Value

FOR_GOOD: Final = 1_000_000_000  # in place of a turn number


class Status(Enum):
    FIGHTING = auto()
    UNCONSCIOUS = auto()
    DYING = auto()  # a mortal wound
    DEAD = auto()
    FLED = auto()


class Stun(Enum):
    """Each is shaken off by a different roll."""

    NONE = auto()
    PHYSICAL = auto()
    MENTAL = auto()
    SURPRISE = auto()
    TOTAL_SURPRISE = auto()
    FRIGHT = auto()


@final
@dataclass(frozen=True)
class Effect(Value):
    """A timed modifier. It ends as the fighter's own turn number `until` begins."""

    name: str
    until: int
    skill: int = 0  # to DX, IQ and their skills
    defense: int = 0


@final
@dataclass(frozen=True)
class Crippling(Value):
    name: str
    part: Part
    side: Side
    limbs: int
    until: int = FOR_GOOD


@final
@dataclass(frozen=True)
class Fright(Value):
    """A failed Fright Check. `modifier` and `target` are the check's own, for rolling it again."""

    source: int
    penalty: int
    modifier: int
    target: int
    fading: int = 0  # seconds away from the source, toward the next point


@final
@dataclass(frozen=True)
class Casting(Value):
    """A spell under way. `seconds` and `bonus` cover the stretch that the next roll is for."""

    spell: str
    subject: int = NOBODY
    seconds: int = 0
    bonus: int = 0
    manner: str = ""
    penalty: int = 0
    cap: int = NO_CAP
    energy: int = 0  # gathered for a ritual
    attempts: int = 0
    quirks: int = 0
    retry_on: int = 0  # the turn on which a failed ritual may be cast again
    inspired: bool = False  # the next gathering takes one second


@final
@dataclass(frozen=True)
class Missile(Value):
    """A missile spell in hand. It can grow for three seconds running (B240)."""

    spell: str
    energy: int
    seconds: int
    grown_on: int
