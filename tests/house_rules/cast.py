"""The fighters, weapons and stock answers that the tests of the house rules share.

Ann is fighter 0 and acts first: Dodge 8, Move 5, Sword 14, Parry 10. Bob is fighter 1, a yard to
the east. Both have 100 HP, so that a wound calls for no more rolls.
"""

import pytest
from arena import SWORD, Arena, fighter

import footwork
from footwork import IllegalPlan, Rules, events
from footwork.turns import Defend, Defense, Focus, Maneuver, Plan, Roll, Strike

What = events.What

SPEAR = {"name": "Spear", "level": 14, "damage": "1d+3 imp", "reach": 1, "hands": 1}
KNIFE = {"name": "Knife", "level": 14, "damage": "1d cut", "reach": 1, "parry": 0}
SHIELD = {"name": "Medium Shield", "level": 14, "damage": "1d cut", "db": 2}  # Block 10
RIFLE = {
    "name": "Rifle", "level": 14, "damage": "4d pi", "acc": 4, "range": "500/2000",
    "shots": "5(3)", "bulk": -5,
}  # fmt: skip
BOW = {
    "name": "Longbow", "level": 14, "damage": "1d imp", "acc": 3, "range": "150/200", "bulk": -8,
}  # fmt: skip
SPIT = {"name": "Spit", "level": 14, "damage": "1d pi", "range": "50/100", "hands": 0}

HIT = (Roll.ATTACK, 7)  # never critical
MISS = (Roll.ATTACK, 17)
TAKE_IT = Defense(Defend.NONE)
DODGE = Defense(Defend.DODGE)
PARRY = Defense(Defend.PARRY, 0)
BLOCK = Defense(Defend.BLOCK, 1)  # for someone with SWORD and SHIELD
LIGHT = Focus(spell="Light")


def ann(**keys):
    return fighter("Ann", hp=100) | keys


def bob(**keys):
    return fighter("Bob", hp=100, weapons=[SWORD, SPIT]) | keys


def armed(*weapons, **keys):
    return ann(weapons=list(weapons), **keys)


def mage(level=14, seconds=1, **keys):
    return ann(spells=[{"name": "Light", "level": level, "cost": 0, "seconds": seconds}], **keys)


def duel(hero=None, foe=None, *others, **settings):
    """The critical tables are off, so that any roll can be scripted with no further dice."""
    return Arena(hero or ann(), foe or bob(), *others, **{"critical_tables": False} | settings)


def east(yards):
    return tuple((q, 0) for q in range(1, yards + 1))


def blow(*strikes, **plan):
    """Ann's plan to strike, by default once at Bob with her first weapon."""
    return Plan(strikes=strikes or (Strike(1, 0),), **plan)


def to_hit(plan, hero=None, foe=None, **settings):
    """The target of each of the plan's attack rolls."""
    return duel(hero, foe, **settings).turn(plan, *[MISS] * len(plan.strikes)).targets(Roll.ATTACK)


def onslaught(arena, *answers, shot=False, **strike):
    """The next fighter hits Ann, and `answers` say what comes of it."""
    strikes = (Strike(0, 1 if shot else 0, **strike),)
    if arena.fight.rules.maneuver_points:
        return arena.turn(Plan(strikes=strikes, attack=10, defense=10), HIT, *answers)
    return arena.turn(Plan(strikes=strikes, maneuver=Maneuver.ATTACK), HIT, *answers)


def defends(arena, defense, **attack):
    """The target of Ann's defense against the next fighter's attack. She makes the roll."""
    why = Roll[defense.kind.name]
    return onslaught(arena, defense, (why, 4), **attack).target(why)


def cannot_defend(arena, defense, **attack):
    """Why that defense is refused."""
    with pytest.raises(IllegalPlan) as refused:
        onslaught(arena, defense, **attack)
    arena.script.finish()
    return str(refused.value)


def is_defenseless(arena):
    """Whether Ann is hit without being asked how she defends."""
    return bool(onslaught(arena, (Roll.DAMAGE, 2)).happened(What.NO_DEFENSE))


def after(*turn, hero=None, foe=None, **settings):
    """A duel in which Ann has taken this turn."""
    arena = duel(hero, foe, **settings)
    arena.turn(*turn)
    return arena


def priced(hero=None, rules=None, **turn):
    """What `footwork.plan` makes of a turn."""
    return footwork.plan(
        footwork.character_from_dict(hero or ann()), rules=rules or Rules(), **turn
    )
