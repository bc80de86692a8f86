"""The plain form of each turn, in whichever turn system is in force: one action and a defense."""

from footwork.engine.resolution.vigor import current_move
from footwork.engine.state.fight import Fight
from footwork.engine.state.fighter import Fighter
from footwork.engine.state.maneuver import Maneuver
from footwork.engine.state.plan import Focus, Plan, Ready, Strike
from footwork.engine.turns.points.bonus import base_mp, dazed
from footwork.engine.turns.points.guards import full_defense_cost
from footwork.engine.turns.points.movement import furthest
from footwork.engine.turns.points.splits import full_attack_cost
from footwork.engine.values.encounter import NOBODY
from footwork.engine.values.hexes import Hex
from footwork.engine.values.posture import Posture, tier


def _budget(fight: Fight, who: Fighter) -> int:
    mp = dazed(who, base_mp(who.character, fight.rules), fight.rules)
    return max(0, mp + min(0, who.acrobatics))


def _defense(fight: Fight, who: Fighter, spent: int) -> int:
    return min(full_defense_cost(fight.rules), _budget(fight, who) - spent)


def defending(fight: Fight, who: Fighter, foe: int = NOBODY, let_go: bool = False) -> Plan:
    if not fight.rules.maneuver_points:
        return Plan(maneuver=Maneuver.DO_NOTHING, let_go=let_go)
    return Plan(defense=_defense(fight, who, 0), foe=foe, let_go=let_go)


def attacking(
    fight: Fight, who: Fighter, strikes: tuple[Strike, ...], path: tuple[Hex, ...]
) -> Plan:
    """On a small budget, he splits it evenly."""
    rules = fight.rules
    if not rules.maneuver_points:
        return Plan(maneuver=Maneuver.ATTACK, strikes=strikes, path=path)
    budget = _budget(fight, who)
    mp = min(full_attack_cost(rules), max(rules.attack_cost, budget - budget // 2))
    if mp > budget:
        return defending(fight, who, strikes[0].target)
    return Plan(strikes=strikes, path=path, attack=mp, defense=_defense(fight, who, mp))


def movement_allowed(fight: Fight, who: Fighter) -> int:
    """The movement points that `moving` can pay for."""
    move = current_move(fight, who)
    if not fight.rules.maneuver_points:
        return move
    return min(move, furthest(fight, who, min(_budget(fight, who), fight.rules.full_move_cost)))


def moving(fight: Fight, who: Fighter, path: tuple[Hex, ...], foe: int, flee: bool = False) -> Plan:
    if not fight.rules.maneuver_points:
        return Plan(maneuver=Maneuver.MOVE, path=path, foe=foe, flee=flee)
    mp = min(_budget(fight, who), fight.rules.full_move_cost)
    return Plan(path=path, foe=foe, flee=flee, move=mp, defense=_defense(fight, who, mp))


def short_of_a_chase(fight: Fight, who: Fighter, foe: Fighter, plan: Plan) -> Plan:
    """He lets a foe go who has run, unless he can strike him now."""
    if plan.path and not plan.strikes and plan.readies is None and foe.stance.plan.flee:
        return defending(fight, who, foe.id)
    return plan


def readying(
    fight: Fight, who: Fighter, readies: Ready, foe: int, path: tuple[Hex, ...] = ()
) -> Plan:
    mp = fight.rules.action_cost
    if not fight.rules.maneuver_points:
        return Plan(maneuver=Maneuver.READY, readies=readies, foe=foe, path=path)
    if mp > _budget(fight, who):
        return defending(fight, who, foe)
    return Plan(readies=readies, foe=foe, path=path, ready=mp, defense=_defense(fight, who, mp))


def concentrating(fight: Fight, who: Fighter, focus: Focus, foe: int) -> Plan:
    mp = fight.rules.action_cost
    if not fight.rules.maneuver_points:
        return Plan(maneuver=Maneuver.CONCENTRATE, focus=focus, foe=foe)
    if mp > _budget(fight, who):
        return defending(fight, who, foe)
    return Plan(focus=focus, foe=foe, concentrate=mp, defense=_defense(fight, who, mp))


def rising(fight: Fight, who: Fighter, foe: int) -> Plan:
    """One posture at a time, so as to keep a defense."""
    posture = Posture.KNEELING if tier(who.posture) == 0 else Posture.STANDING
    mp = fight.rules.posture_cost
    if not fight.rules.maneuver_points:
        return Plan(maneuver=Maneuver.CHANGE_POSTURE, posture=posture)
    if mp > _budget(fight, who):
        return defending(fight, who, foe)
    return Plan(posture=posture, foe=foe, defense=_defense(fight, who, mp))
