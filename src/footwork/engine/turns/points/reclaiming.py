"""Redistribution: moving MP that could not be used, or that were not needed."""

from typing import Final

from footwork.engine.state.conditions import Stun
from footwork.engine.state.events import What
from footwork.engine.state.fight import Fight
from footwork.engine.state.fighter import Fighter
from footwork.engine.state.questions import Choice
from footwork.engine.state.stance import NO_CAP, Stance
from footwork.engine.turns.points.guards import raise_guards
from footwork.engine.turns.points.tasks import evaluate, look_out
from footwork.engine.values.encounter import NOBODY

_ANYWHERE: Final = ("nothing", "Defense", "Evaluate", "Awareness")


def blocked_mp(stance: Stance) -> int:
    """What was spent on strikes that could not be made, and on wrenches that never came."""
    strikes = stance.plan.strikes
    if stance.struck == 0:
        return stance.purse.offense
    unused = stance.unwrenched
    for index in stance.skipped:
        unused += strikes[index].damage
    return unused


def surplus(stance: Stance) -> int:
    """The margin that every attack roll had to spare, as far as MP paid for it."""
    if stance.spare_margin == NO_CAP:
        return 0
    return min(stance.spare_margin, stance.plan.attack - stance.purse.entry)


def offer_to_reclaim(fight: Fight, who: Fighter) -> None:
    """Once a turn. Someone who took the bonus for not defending is held to its limits."""
    rules, stance = fight.rules, who.stance
    if stance.purse.no_defense or stance.purse.offense == 0 or who.stun is not Stun.NONE:
        return
    excess = surplus(stance) if rules.reclaim_surplus_mp else 0
    mp = excess // 3 + (blocked_mp(stance) // 2 if rules.reclaim_blocked_mp else 0)
    if mp == 0:
        return
    stance.purse.reclaimable = mp
    choice = fight.referee.choose(fight, who, Choice.RECLAIM, _ANYWHERE)
    if choice == "nothing":
        return
    fight.tell(who, What.RECLAIMS, choice, mp)
    stance.melee_bonus -= excess // 3 * 3
    stance.ranged_bonus = stance.melee_bonus
    if choice == "Defense":
        stance.purse.defense += mp
        raise_guards(who, stance, rules)
    elif choice == "Evaluate":
        foe = stance.plan.strikes[0].target if stance.watching == NOBODY else stance.watching
        evaluate(stance, foe, mp, rules)
    else:
        stance.purse.awareness += mp
        look_out(who, stance, rules)
