"""A spell or a ritual, as far as a fight needs it: how long, how dear, and against what."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import final

from footwork.engine.values.value import Value


class SpellKind(Enum):
    REGULAR = auto()
    MISSILE = auto()  # thrown with the character's weapon whose `spell` is this name
    BLOCKING = auto()
    RITUAL = auto()  # Ritual Path Magic: `cost` is the energy to gather


@final
@dataclass(frozen=True)
class Spell(Value):
    """`cost` and `seconds` are as listed, before high skill lowers them (B237)."""

    name: str
    level: int
    cost: int = 1
    seconds: int = 1
    kind: SpellKind = SpellKind.REGULAR
    resisted_by: str = ""  # "st", "dx", "iq", "ht", "will" or "per"
