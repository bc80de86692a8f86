"""The prices of defending: the base, the upgrades, and what is bought in mid-defense."""

from typing import Final

from mypy_extensions import i64

from footwork.engine.state.fight import Fight
from footwork.engine.state.fighter import Fighter
from footwork.engine.state.plan import Upgrades
from footwork.engine.state.stance import FULL_GUARD, NO_GUARD, Guard, Purse, Stance
from footwork.engine.state.threat import Defend, Defense, Threat
from footwork.engine.turns.points.budget import trade
from footwork.engine.values.encounter import NOBODY
from footwork.engine.values.errors import IllegalPlan
from footwork.engine.values.modifiers import Notes, note
from footwork.engine.values.rounding import round_up
from footwork.engine.values.rules import Rules

_NAME: Final = "Defense MP"
_NEARLY: Final = Guard(_NAME, -1)
_BARELY: Final = Guard(_NAME, -2)
_DESPERATE: Final = Guard("desperate defense", -4)


def full_defense_cost(rules: Rules) -> i64:
    return i64(rules.defense_cost) + 2 * i64(rules.defense_step_cost)


def upgrade_cost(upgrades: Upgrades | None, rules: Rules) -> i64:
    if upgrades is None:
        return 0
    cost = rules.raise_one_cost * (upgrades.dodge + upgrades.parry + upgrades.block)
    cost += rules.raise_all_cost * upgrades.every
    return cost + (rules.double_round_cost if upgrades.double else 0)


def check_upgrades(upgrades: Upgrades, defense: i64, rules: Rules) -> None:
    if (upgrades.dodge | upgrades.parry | upgrades.block | upgrades.every) < 0:
        raise IllegalPlan("A defense cannot be lowered to gain MP. Use upgrades of 0 or more.")
    full, cost = full_defense_cost(rules), upgrade_cost(upgrades, rules)
    if cost > 0 and defense < full + cost:
        raise IllegalPlan(
            f"Upgrades come after a full defense of {full} MP, and these cost {cost} more. "
            f"Put {full + cost} MP into Defense, or drop them."
        )


def guard_bought(purse: Purse, mp: i64, rules: Rules) -> Guard:
    full = full_defense_cost(rules)
    if mp >= full:
        more = purse.upgrades
        if more is None or mp < full + upgrade_cost(more, rules):
            return FULL_GUARD
        return Guard(
            _NAME,
            more.every,
            dodge=more.dodge,
            parry=more.parry,
            block=more.block,
            double=more.double,
        )
    if mp >= rules.defense_cost:
        return _NEARLY if mp >= full - rules.defense_step_cost else _BARELY
    return _DESPERATE if purse.desperate else NO_GUARD


def defense_mp(purse: Purse, ranged: bool, studied: bool) -> i64:
    """The Defense MP that count against one kind of attack."""
    mp = purse.defense - (purse.melee_only if ranged else purse.ranged_only)
    return mp if studied else mp - purse.foe_only


def reserve(purse: Purse, ranged: bool, studied: bool, rules: Rules) -> i64:
    """Defense MP past the base and the round's upgrades, which buy things for single rolls."""
    past = defense_mp(purse, ranged, studied) - full_defense_cost(rules)
    cost = upgrade_cost(purse.upgrades, rules)
    return max(0, past - cost if past >= cost else past)


def raise_guards(who: Fighter, stance: Stance, rules: Rules) -> None:
    purse = stance.purse
    stance.melee = stance.ranged = guard_bought(purse, defense_mp(purse, False, False), rules)
    if purse.melee_only != purse.ranged_only:
        stance.ranged = guard_bought(purse, defense_mp(purse, True, False), rules)
    if purse.foe_only == 0:
        stance.studied = NOBODY
        return
    if stance.studied == NOBODY:
        stance.studied = who.studied
    stance.melee_studied = guard_bought(purse, defense_mp(purse, False, True), rules)
    stance.ranged_studied = guard_bought(purse, defense_mp(purse, True, True), rules)


def cut_defense(purse: Purse, mp: i64, ranged: bool, studied: bool) -> None:
    """Takes MP out of Defense, first those that only serve against this kind of attack."""
    purse.defense -= mp
    foe = min(mp, purse.foe_only) if studied else 0
    purse.foe_only -= foe
    if ranged:
        purse.ranged_only -= min(mp - foe, purse.ranged_only)
    else:
        purse.melee_only -= min(mp - foe, purse.melee_only)


def pay_for_defense(
    fight: Fight, threat: Threat, defense: Defense, stance: Stance, notes: Notes
) -> i64:
    """New MP go to the Retreat, then to completing the base, and only then to bonuses."""
    rules, who, purse = fight.rules, threat.defender, stance.purse
    if defense.feverish or defense.rapid_recovery:
        raise IllegalPlan("Maneuver Points have no Extra Effort. Spend FP for MP instead.")
    if defense.fp != 0 or defense.ap != 0:
        if purse.no_defense:
            raise IllegalPlan(f"{who.name} took Bonus MP for not defending, and cannot defend now.")
        if threat.tried is not Defend.NONE:
            raise IllegalPlan("FP are spent before a defense is rolled, not after. Do without.")
        purse.change += trade(fight, who, purse, defense.fp, defense.ap)
    if defense.retreat and stance.retreated_from == NOBODY and stance.retreats == 0:
        _draw(fight, who, purse, rules.step_cost, True, "A Retreat after a Step")
        stance.retreats = 1
    if purse.change == 0 and defense.boost == 0 and not defense.double:
        return 0
    studied = threat.attacker.id == stance.studied
    missing = full_defense_cost(rules) - defense_mp(purse, threat.ranged, studied)
    if missing > 0 and purse.change > 0 and not purse.no_defense:
        topped = min(missing, purse.change)
        purse.change -= topped
        purse.defense += topped
        missing -= topped
        raise_guards(who, stance, rules)
    if defense.boost == 0 and not defense.double:
        return 0
    if defense.boost < 0 or missing > 0:
        raise IllegalPlan(
            f"Bonuses and Double Defense come after a full defense, and {who.name} is "
            f"{max(0, missing)} MP short of one. Spend FP to make it up, or do without."
        )
    boosts = defense.boost * rules.boost_cost
    tumbled = min(boosts, purse.acrobatics) if defense.kind is Defend.DODGE else 0
    purse.acrobatics -= tumbled
    owed = boosts - tumbled + (rules.double_once_cost if defense.double else 0)
    held = min(owed, reserve(purse, threat.ranged, studied, rules))
    cut_defense(purse, held, threat.ranged, studied)
    _draw(fight, who, purse, owed - held, False, "That defense")
    raise_guards(who, stance, rules)
    return note(notes, "MP for this roll", defense.boost)


def _draw(fight: Fight, who: Fighter, purse: Purse, mp: i64, moving: bool, what: str) -> None:
    tumbled = min(mp, purse.acrobatics) if moving else 0
    short = mp - tumbled - purse.change
    if short > 0:
        fp = round_up(short, fight.rules.mp_per_fp)
        raise IllegalPlan(
            f"{what} needs {short} MP more than {who.name} has. Spend {fp} FP more, or do without."
        )
    purse.acrobatics -= tumbled
    purse.change -= mp - tumbled
