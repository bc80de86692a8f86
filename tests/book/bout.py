"""Ann (0) against Bob (1) under the book's maneuvers, and short ways to say what they do."""

import pytest
from arena import SWORD, Arena, fighter

from footwork import IllegalPlan, turns
from footwork.turns import Defend, Defense, Maneuver, Plan, Ready, Script, Strike

SPEAR = {"name": "Spear", "level": 14, "damage": "1d+2 imp", "reach": "1,2"}
AXE = {"name": "Axe", "level": 14, "damage": "2d cut", "parry": "0U"}
KNIFE = {"name": "Knife", "level": 14, "damage": "1d imp", "reach": "C,1", "parry": "-1"}
RAPIER = {"name": "Rapier", "level": 14, "damage": "1d imp", "parry": "0F"}
PICK = {"name": "Pick", "level": 14, "damage": "1d+1 imp", "swung": True}
SHIELD = {"name": "Medium Shield", "level": 14, "damage": "1d cr", "db": 2}
BOW = {"name": "Bow", "level": 14, "damage": "1d imp", "acc": 2, "range": "100/150", "bulk": -6}
BOW |= {"shots": "1(2)"}
PISTOL = {"name": "Pistol", "level": 14, "damage": "2d pi", "acc": 2, "range": "100/1000"}
PISTOL |= {"rof": 3, "rcl": 2, "shots": "8(3)", "bulk": -1}

DODGE, PARRY, TAKE_IT = Defense(Defend.DODGE), Defense(Defend.PARRY, 0), Defense(Defend.NONE)
BLOCK = Defense(Defend.BLOCK, 1)
SHIELDED = {"weapons": [SWORD, SHIELD]}
# Too big for a blow to shock, shift or fell him, so that a script can stop at the damage.
GIANT = {"st": 200, "hp": 1000}


def armed(weapon, **keys):
    return {"weapons": [weapon | keys]}


def duel(ann=None, bob=None, *others, rules="basic", **keys):
    pair = fighter("Ann", **ann or {}), fighter("Bob", **bob or {})
    return Arena(*pair, *others, rules=rules, **keys)


def do(maneuver, *strikes, **keys):
    return Plan(maneuver=maneuver, strikes=strikes, **keys)


def hit(target=1, weapon=0, maneuver=Maneuver.ATTACK, **keys):
    return do(maneuver, Strike(target, weapon, **keys))


def ready(weapon=0, **keys):
    return do(Maneuver.READY, readies=Ready(weapon, **keys))


def aim(**keys):
    return do(Maneuver.AIM, foe=1, aim_with=0, **keys)


def east(yards, start=0):
    return tuple((start + step, 0) for step in range(1, yards + 1))


class _Asked(Exception):
    pass


class _Peek(Script):
    def roll(self, who, why, target, notes):
        if not self.answers:
            raise _Asked(why, target)
        return super().roll(who, why, target, notes)

    def dice(self, who, why, count):
        if not self.answers:
            raise _Asked(why, count)
        return super().dice(who, why, count)


def next_roll(arena, *answers):
    """What the next turn asks for after these answers: a roll and its target, or its dice.

    None if the turn ends there. The arena is of no use afterwards.
    """
    arena.fight.referee = peek = _Peek(*answers)
    try:
        turns.take_turn(arena.fight)
    except _Asked as question:
        return question.args
    peek.finish()
    return None


def level(arena, *answers):
    """The target of that roll, or None if the rules refuse the last answer."""
    try:
        return next_roll(arena, *answers)[1]
    except IllegalPlan:
        arena.fight.referee.finish()
        return None


def allowed(arena, plan):
    """Whether Ann could declare this as her next turn."""
    try:
        turns.preview(arena.fight, arena[0], plan)
    except IllegalPlan:
        return False
    return True


def cases(names, /, **rows):
    """A table of cases, each under its name."""
    return pytest.mark.parametrize(names, list(rows.values()), ids=list(rows))
