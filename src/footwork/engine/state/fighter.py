"""A character in a fight."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from footwork.engine.state.conditions import (
    Casting,
    Crippling,
    Effect,
    Fright,
    Missile,
    Status,
    Stun,
)
from footwork.engine.state.gear import Gear
from footwork.engine.state.stance import Stance
from footwork.engine.values.encounter import NOBODY, NOTHING, Entrant


@final
@mypyc_attr(acyclic=True)
class Fighter:
    """Other fighters are named by id, so that state has no cycles and is simple to store."""

    def __init__(self, id: int, entrant: Entrant, side: int) -> None:
        character = entrant.character
        self.id: Final = id
        self.name: Final = entrant.name
        self.side: Final = side
        self.character: Final = character
        self.traits: Final = character.traits
        self.gear: Final = [Gear(weapon) for weapon in character.gear]

        self.status = Status.FIGHTING
        self.on_field = True  # until he flees or is carried off
        self.turn = 0  # how many he has begun
        self.stance = Stance()
        self.at = entrant.at
        self.facing = entrant.facing
        self.posture = entrant.posture
        self.main_hand = NOTHING  # an index into `gear`
        self.off_hand = NOTHING
        self.db = 0  # of the shield in hand

        self.hp = character.hp - entrant.injury
        self.fp = character.fp - entrant.fatigue
        self.ap = character.ht
        self.fp_spent = 0
        self.fp_owed = False  # half a point, for the Very Fit
        self.shock = 0  # this turn's penalty, as a positive number
        self.hurt = 0  # HP toward next turn's shock
        self.shock_cap = 4
        self.stun = Stun.NONE
        self.stun_modifier = 0  # to the roll that ends it
        self.frozen = 0  # turns in which he can do nothing
        self.effects: tuple[Effect, ...] = ()
        self.crippled: tuple[Crippling, ...] = ()
        self.right_arm = True
        self.left_arm = True
        self.can_stand = True
        self.eyes_lost = 0
        self.frights: tuple[Fright, ...] = ()
        self.fright = 0  # the worst of them
        self.invisible = character.traits.invisible
        self.unnoticed: tuple[int, ...] = ()  # foes that he does not know are there

        self.aim_at = NOBODY
        self.aim_with = NOTHING
        self.aim_seconds = 0
        self.aim_bonus = 0
        self.studied = NOBODY  # whom he has evaluated
        self.study = 0  # what that is worth now: skill, or MP
        self.studied_on = -2
        self.feinted = NOBODY
        self.feint = 0
        self.feint_until = 0
        self.set_up = NOBODY
        self.setup = 0
        self.setup_on = 0
        self.ran_on = -2  # the last turn spent on a full Move
        self.acrobatics_on = -1
        self.acrobatics = 0  # MP won or lost before this turn's plan
        self.luck_used = False
        self.rested = 0  # seconds since the fight
        self.breather = 0  # seconds of rest toward the next FP

        self.holding = NOBODY  # the foe he has grappled
        self.held_by: tuple[int, ...] = ()
        self.pinned = False
        self.struggle_on = 0  # the next turn on which a pinned fighter may try to break free
        self.snagged_by = NOBODY  # whose weapon is stuck in him
        self.carrying = NOBODY
        self.casting: Casting | None = None
        self.missile: Missile | None = None
        self.spells_on = 0

    @property
    def active(self) -> bool:
        return self.status is Status.FIGHTING

    def study_now(self) -> int:
        """What last turn's Evaluate is worth this turn."""
        return self.study if self.studied_on == self.turn - 1 else 0

    def gear_of(self, weapon: int) -> Gear:
        return self.gear[self.character.items[weapon]]
