"""A character in a fight."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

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

    def __init__(self, id: i64, entrant: Entrant, side: i64) -> None:
        character = entrant.character
        self.id: Final = id
        self.entrant: Final = entrant
        self.name: Final = entrant.name
        self.side: Final = side
        self.character: Final = character
        self.traits: Final = character.traits
        self.weapons: Final = character.arms
        gear = [Gear(item, weapon) for item, weapon in enumerate(character.gear)]
        self.gear: Final = gear
        # The same again for each weapon, as several can be modes of one item.
        same = len(gear) == len(character.items)
        self._gear_of: Final = gear if same else [gear[item] for item in character.items]

        self.status = Status.FIGHTING
        self.on_field = True  # until he flees or is carried off
        self.turn: i64 = 0  # how many he has begun
        self.stance = Stance()
        self.at = entrant.at
        self.facing: i64 = entrant.facing
        self.posture = entrant.posture
        self.main_hand: i64 = NOTHING  # an index into `gear`
        self.off_hand: i64 = NOTHING
        self.db: i64 = 0  # of the shield in hand

        self.hp = character.hp - entrant.injury
        self.fp = character.fp - entrant.fatigue
        self.ap: i64 = character.ht
        self.fp_spent: i64 = 0
        self.fp_owed = False  # half a point, for the Very Fit
        self.shock: i64 = 0  # this turn's penalty, as a positive number
        self.hurt: i64 = 0  # HP toward next turn's shock
        self.shock_cap: i64 = 4
        self.stun = Stun.NONE
        self.stun_modifier: i64 = 0  # to the roll that ends it
        self.frozen: i64 = 0  # turns in which he can do nothing
        self.effects: tuple[Effect, ...] = ()
        self.crippled: tuple[Crippling, ...] = ()
        self.right_arm = True
        self.left_arm = True
        self.can_stand = True
        self.eyes_lost: i64 = 0
        self.frights: tuple[Fright, ...] = ()
        self.fright: i64 = 0  # the worst of them
        self.invisible = character.traits.invisible
        self.unnoticed: tuple[int, ...] = ()  # foes that he does not know are there

        self.aim_at: i64 = NOBODY
        self.aim_with: i64 = NOTHING
        self.aim_seconds: i64 = 0
        self.aim_bonus: i64 = 0
        self.studied: i64 = NOBODY  # whom he has evaluated
        self.study: i64 = 0  # what that is worth now: skill, or MP
        self.studied_on: i64 = -2
        self.feinted: i64 = NOBODY
        self.feint: i64 = 0
        self.feint_until: i64 = 0
        self.set_up: i64 = NOBODY
        self.setup: i64 = 0
        self.setup_on: i64 = 0
        self.ran_on: i64 = -2  # the last turn spent on a full Move
        self.acrobatics_on: i64 = -1
        self.acrobatics: i64 = 0  # MP won or lost before this turn's plan
        self.luck_used = False
        self.rested: i64 = 0  # seconds since the fight
        self.breather: i64 = 0  # seconds of rest toward the next FP

        self.holding: i64 = NOBODY  # the foe he has grappled
        self.held_by: tuple[int, ...] = ()
        self.pinned = False
        self.struggle_on: i64 = 0  # the next turn on which a pinned fighter may try to break free
        self.snagged_by: i64 = NOBODY  # whose weapon is stuck in him
        self.carrying: i64 = NOBODY
        self.casting: Casting | None = None
        self.missile: Missile | None = None
        self.spells_on: i64 = 0

    @property
    def active(self) -> bool:
        return self.status is Status.FIGHTING

    def study_now(self) -> i64:
        """What last turn's Evaluate is worth this turn."""
        if self.studied_on != self.turn - 1:
            return 0
        return self.study

    def gear_of(self, weapon: i64) -> Gear:
        return self._gear_of[weapon]
