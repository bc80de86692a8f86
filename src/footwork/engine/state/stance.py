"""What a turn has bought. Resolution reads it, and never asks which turn system wrote it."""

from enum import Enum, auto
from typing import Final, final

from mypy_extensions import mypyc_attr

from footwork.engine.state.plan import Plan, Upgrades
from footwork.engine.values.encounter import NOBODY
from footwork.engine.values.hexes import Hex

NO_CAP: Final = 1000
NO_ROLL: Final = -1000


@final
@mypyc_attr(acyclic=True)
class Guard:
    """How well a fighter defends until his next turn. The common ones are shared."""

    def __init__(
        self,
        name: str,
        modifier: int = 0,
        *,
        dodge: int = 0,
        parry: int = 0,
        block: int = 0,
        double: bool = False,
    ) -> None:
        self.name: Final = name
        self.modifier: Final = modifier
        self.dodge: Final = dodge
        self.parry: Final = parry
        self.block: Final = block
        self.double: Final = double


NO_GUARD: Final = Guard("no defense")
FULL_GUARD: Final = Guard("full defense")
IDLE: Final = Plan()


class Pace(Enum):
    """How much movement spoils a shot."""

    STEP = auto()
    HALF = auto()
    FULL = auto()


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Purse:
    """The MP behind a stance, which later MP can add to. Only Maneuver Points reads it."""

    def __init__(self) -> None:
        self.budget = 0
        self.entry = 0  # the price of an attack at -4
        self.spent = 0
        self.offense = 0  # everything spent on the strikes
        self.defense = 0
        self.melee_only = 0  # the parts of `defense` that came from restricted pools
        self.ranged_only = 0
        self.foe_only = 0
        self.upgrades: Upgrades | None = None
        self.desperate = False  # a budget too small for Defense, all spent on it
        self.no_defense = False  # took the bonus for not defending, and so cannot buy one
        self.change = 0  # left over from FP
        self.acrobatics = 0  # left over from Acrobatics
        self.traded = 0  # FP and AP
        self.evaluate = 0
        self.reclaimable = 0  # what is on offer, while he is asked where to move it
        self.evaluate_kept = 0  # earned earlier and not spent
        self.awareness = 0
        self.awareness_near = 0  # the part of it that came from Melee MP

    def copy(self) -> "Purse":
        """A copy of what a defense can spend."""
        twin = Purse()
        twin.defense, twin.desperate, twin.no_defense = (
            self.defense,
            self.desperate,
            self.no_defense,
        )
        twin.melee_only, twin.ranged_only = self.melee_only, self.ranged_only
        twin.foe_only, twin.upgrades = self.foe_only, self.upgrades
        twin.change, twin.acrobatics, twin.traded = self.change, self.acrobatics, self.traded
        return twin


@final
@mypyc_attr(acyclic=True)
class Extras:
    """The parts of a stance that few turns use. The rest share one, so it costs them nothing."""

    def __init__(self) -> None:
        self.extra_reach = 0
        self.pace = Pace.STEP
        self.least_bulk = 0
        self.running = False  # Move and Attack's -4 and cap
        self.attack_source = "Attack MP"
        self.evaluate = 0  # skill from the book's Evaluate
        self.flurry = False
        self.effort = False  # a fumble costs 1 HP (B357)
        self.damage_steps: tuple[int, ...] = ()  # for each strike: +1, or +1 per two dice, each
        self.damage_adds = 0
        self.held_back = False  # -2, or -1 per die
        self.swings_held_back = False
        self.weak = 0  # off each die
        self.harmless = False

        self.no_dodge = False
        self.no_parry = False
        self.limbs_busy = False  # what attacked cannot defend
        self.kick_unbalances = False  # no Dodge after a kick
        self.balanced = False  # an unbalanced weapon may parry after all
        self.readied_is_busy = False

        self.aiming = False
        self.aim_bonus = 0  # to the roll, under Take Aim
        self.ready_bonus = 0
        self.ready_roll = NO_ROLL  # the modifier to a DX roll that a hurried Ready needs
        self.ready_anyway = False  # if that roll fails, the item is ready but the turn ends
        self.stand_roll = NO_ROLL  # the modifier to an Acrobatics roll that rising needs
        self.concentrate_bonus = 0  # averaged over a long task
        self.concentrate_penalty = 0  # the worst follows a long task to its roll
        self.concentrate_cap = NO_CAP
        self.recovery_roll = NO_ROLL  # the modifier to HT, to regain Action Points
        self.ap_cost = 0
        self.ap_traded = 0
        self.fp_cost = 0


NO_EXTRAS: Final = Extras()


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Stance:
    """It holds from the start of a fighter's turn until the start of his next."""

    def __init__(self, plan: Plan = IDLE) -> None:
        self.plan = plan
        self.extras = NO_EXTRAS
        self.purse = Purse()
        self.idle = False  # no roll to stay conscious
        self.resting = False  # no Will roll to keep going at 0 FP

        self.facing = 0  # at the end of the plan's path
        self.melee_bonus = 0
        self.ranged_bonus = 0
        self.cancel = 0  # points of penalty
        self.aimed = False

        self.melee = NO_GUARD
        self.ranged = NO_GUARD
        self.studied = NOBODY  # the foe that the next two guards are for
        self.melee_studied = NO_GUARD
        self.ranged_studied = NO_GUARD
        self.watching = NOBODY  # the foe whose Feints and Deceptive Attacks he sees through
        self.insight = 0
        self.may_retreat = False
        self.retreats = 0  # paid for
        self.awareness = -4
        self.awareness_far = -4  # beyond Per yards

        # What has happened since.
        self.waiting = False
        self.interrupted = False
        self.yards = 0
        self.start: Hex = (0, 0)  # once he has moved: where he began, and the last hex he left
        self.came_from: Hex = (0, 0)
        self.struck = 0  # how many strikes he has made
        self.skipped: tuple[int, ...] = ()  # strikes that could not be made
        self.unwrenched = 0
        self.spare_margin = NO_CAP  # the least that any attack roll had to spare
        self.retreated_from = NOBODY
        self.blocked = False
        self.warded = False  # cast a Blocking spell
        self.next_dodge = 0
        self.free_ap = 0  # for defenses only
        self.used_effort = False  # the one defensive Extra Effort

    def copy(self) -> "Stance":
        """A copy of everything that a defense reads or pays with, for trying one out."""
        twin = Stance(self.plan)
        twin.extras, twin.purse = self.extras, self.purse.copy()
        twin.melee, twin.ranged, twin.studied = self.melee, self.ranged, self.studied
        twin.melee_studied, twin.ranged_studied = self.melee_studied, self.ranged_studied
        twin.watching, twin.insight = self.watching, self.insight
        twin.may_retreat, twin.retreats = self.may_retreat, self.retreats
        twin.retreated_from, twin.next_dodge = self.retreated_from, self.next_dodge
        twin.blocked, twin.warded, twin.used_effort = self.blocked, self.warded, self.used_effort
        return twin

    def more(self) -> Extras:
        """Its own extras, to write in."""
        if self.extras is NO_EXTRAS:
            self.extras = Extras()
        return self.extras

    def guard_all(self, guard: Guard) -> None:
        self.melee = guard
        self.ranged = guard
        self.studied = NOBODY

    def guard(self, attacker: int, ranged: bool) -> Guard:
        if attacker == self.studied:
            return self.ranged_studied if ranged else self.melee_studied
        return self.ranged if ranged else self.melee
