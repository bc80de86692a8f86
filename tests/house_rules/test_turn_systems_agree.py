"""Where 20 MP buy just what a maneuver gives, both turn systems must give the same numbers.

Each side of a row is played as a turn, and then Ann is attacked once for each of her defenses.
"""

import pytest
from arena import SWORD
from house_rules.cast import (
    BLOCK,
    DODGE,
    HIT,
    LIGHT,
    MISS,
    PARRY,
    RIFLE,
    SHIELD,
    SPIT,
    TAKE_IT,
    What,
    after,
    armed,
    bob,
    defends,
    duel,
    east,
    mage,
    onslaught,
    priced,
)

from footwork import IllegalPlan, events
from footwork.turns import (
    Act,
    Combo,
    Defend,
    Defense,
    Maneuver,
    OffScript,
    Plan,
    Posture,
    Ready,
    Roll,
    Strike,
    Upgrades,
)

ONE, HALF_MOVE = (Strike(1, 0),), {"path": east(4)}
FEINT_FIRST = (Strike(1, 0, act=Act.FEINT), Strike(1, 0))
TWO_BLOWS = {"combo": Combo.RAPID_STRIKE, "attack": 10, "cancel": 4, "move": 6}
LANDS = [HIT, TAKE_IT, (Roll.DAMAGE, 9)]
FULL, NONE = [8, 10, 10], [None, None, None]
HERO = mage(weapons=[SWORD | {"damage": "3d cut"}, SHIELD | {"db": 0}, RIFLE], move=7)


def row(name, maneuver, mp, both, dice=(), *, rolls=(), damage=(), guard=FULL, yards=1, **hero):
    """`both` is what the two plans share. The expected numbers are the book's."""
    plans = {"basic": Plan(maneuver=maneuver, **both), "points": Plan(**both | mp)}
    expected = (list(rolls), list(damage), guard)
    return pytest.param(plans, dice, HERO | hero, yards, expected, id=name)


# fmt: off
ROWS = [
    row("Attack", Maneuver.ATTACK, {"attack": 10, "defense": 10}, {"strikes": ONE}, LANDS,
        rolls=[14], damage=[9]),
    row("All-Out Attack (Determined)", Maneuver.ALL_OUT_DETERMINED, {"attack": 14, "move": 6},
        {"strikes": ONE} | HALF_MOVE, LANDS, rolls=[18], damage=[9], guard=NONE, yards=5),
    row("All-Out Attack (Strong)", Maneuver.ALL_OUT_STRONG,
        {"attack": 10, "move": 6, "strikes": (Strike(1, 0, damage=4),)},
        {"strikes": ONE} | HALF_MOVE, LANDS, rolls=[14], damage=[9 + 3], guard=NONE, yards=5),
    row("All-Out Attack (Strong), with one die", Maneuver.ALL_OUT_STRONG,
        {"attack": 10, "move": 6, "strikes": (Strike(1, 0, damage=4),)},
        {"strikes": ONE} | HALF_MOVE, [HIT, TAKE_IT, (Roll.DAMAGE, 3)], rolls=[14], damage=[3 + 2],
        guard=NONE, yards=5, weapons=[SWORD | {"damage": "1d cut"}, SHIELD]),
    row("All-Out Attack (Double)", Maneuver.ALL_OUT_DOUBLE, TWO_BLOWS,
        {"strikes": ONE * 2} | HALF_MOVE, LANDS * 2, rolls=[14, 14], damage=[9, 9], guard=NONE,
        yards=5),
    row("All-Out Attack (Feint)", Maneuver.ALL_OUT_FEINT, TWO_BLOWS,
        {"strikes": FEINT_FIRST} | HALF_MOVE,
        [(Roll.FEINT, 11), (Roll.RESIST_FEINT, 15), HIT, DODGE, (Roll.DODGE, 5)],
        rolls=[14, 14, 14, 8 - 3], guard=NONE, yards=5),
    row("All-Out Defense (Parry)", Maneuver.ALL_OUT_PARRY,
        {"defense": 18, "upgrades": Upgrades(parry=2)}, {}, guard=[8, 12, 10]),
    row("All-Out Defense (Block)", Maneuver.ALL_OUT_BLOCK,
        {"defense": 18, "upgrades": Upgrades(block=2)}, {}, guard=[8, 10, 12]),
    row("All-Out Defense (Double)", Maneuver.DOUBLE_DEFENSE,
        {"defense": 18, "upgrades": Upgrades(double=True)}, {}),
    row("Aim", Maneuver.AIM, {"aim": 10, "defense": 10}, {"foe": 1, "aim_with": 2},
        guard=[8, None, None], weapon="Rifle"),
    row("Concentrate", Maneuver.CONCENTRATE, {"concentrate": 10, "defense": 10}, {"focus": LIGHT},
        [(Roll.SPELL, 14)], rolls=[14]),
    row("Ready", Maneuver.READY, {"ready": 10, "defense": 10}, {"readies": Ready(0)},
        weapon="none", off_hand="Medium Shield"),
    row("Change Posture", Maneuver.CHANGE_POSTURE, {"defense": 10}, {"posture": Posture.KNEELING},
        guard=[6, 8, 8], posture="lying"),
    row("Move", Maneuver.MOVE, {"move": 10, "defense": 10}, {"path": east(7)}, yards=8),
]
# fmt: on


def defense_or_none(arena, defense):
    try:
        return defends(arena, defense)
    except (IllegalPlan, OffScript):  # refused, or never asked
        return None


@pytest.mark.parametrize("rules", ["basic", "points"])
@pytest.mark.parametrize(("plans", "dice", "hero", "yards", "expected"), ROWS)
def test_the_maneuver_and_its_split_of_mp(rules, plans, dice, hero, yards, expected):
    guard = []
    for defense in (DODGE, PARRY, BLOCK):
        arena = duel(hero, yards=yards, rules=rules)
        turn = arena.turn(plans[rules], *dice)
        guard.append(defense_or_none(arena, defense))
    rolls = [each.target for each in turn.of(events.Rolled)]
    assert (rolls, [wound.basic for wound in turn.wounds], guard) == expected
    assert turn.planned.spent <= 20


BOTH = pytest.mark.parametrize("rules", ["basic", "points"])


def paid(rules, maneuver, both=None, **mp):
    return Plan(**both or {}, **({"maneuver": maneuver} if rules == "basic" else mp))


@BOTH
def test_a_double_defense_gives_the_same_second_roll(rules):
    plan = paid(rules, Maneuver.DOUBLE_DEFENSE, defense=18, upgrades=Upgrades(double=True))
    turn = onslaught(after(plan, rules=rules), DODGE, (Roll.DODGE, 12), PARRY, (Roll.PARRY, 10))
    assert (turn.target(Roll.DODGE), turn.target(Roll.PARRY)) == (8, 10)


@BOTH
def test_an_aim_is_worth_the_same(rules):
    plan = paid(rules, Maneuver.AIM, {"foe": 1, "aim_with": 0}, aim=10, defense=10)
    arena = duel(armed(RIFLE), yards=10, rules=rules)
    assert arena.turn(plan).amounts(What.AIMS) == [4]
    arena.rest()
    shot = paid(rules, Maneuver.ATTACK, {"strikes": ONE}, attack=10, aimed=True, defense=8)
    assert arena.turn(shot, MISS).target(Roll.ATTACK) == 14 + 4 - 4


@BOTH
def test_the_stunned_defend_at_minus_four(rules):
    arena = after(
        paid(rules, Maneuver.DO_NOTHING, defense=10),
        foe=bob(weapons=[SWORD, SPIT | {"damage": "HT aff"}]),
        rules=rules,
    )
    onslaught(arena, TAKE_IT, (Roll.RESIST, 12), shot=True)
    arena.turn(paid(rules, Maneuver.DO_NOTHING, defense=5), (Roll.SHAKE_OFF_STUN, 12))
    assert defends(arena, PARRY) == 10 - 4


def test_rising_from_the_knees_is_the_books_step_but_costs_ten_mp():
    hero, rise = armed(SWORD, posture="kneeling"), {"strikes": ONE, "posture": Posture.STANDING}
    book = Plan(maneuver=Maneuver.ATTACK, **rise)
    assert duel(hero, rules="basic").turn(book, MISS).target(Roll.ATTACK) == 14
    and_a_step = Plan(maneuver=Maneuver.ATTACK, path=east(1), **rise)
    assert "Move less" in duel(hero, yards=2, rules="basic").refusal(and_a_step)
    assert "costs 30" in duel(hero, rules="points").refusal(Plan(attack=10, defense=10, **rise))


@BOTH
def test_only_the_book_gives_both_a_step_and_a_retreat(rules):
    plan = paid(rules, Maneuver.ATTACK, {"strikes": ONE, "path": east(1)}, attack=10, defense=10)
    arena = after(plan, MISS, yards=2, rules=rules)
    retreat = defense_or_none(arena, Defense(Defend.DODGE, retreat=True))
    assert retreat == (11 if rules == "basic" else None)


@pytest.mark.parametrize(
    ("name", "split"),
    [
        ("All-Out Ready", {"Ready": 10, "Attack": 10}),
        ("Committed Ready", {"Ready": 10, "Attack": 10, "Defense": 6}),
        ("Move and Ready", {"Move": 10, "Ready": 10, "Defense": 6}),
        ("All-Out Stand", {"rising": 20}),
        ("Committed Stand", {"rising": 20, "Defense": 6}),
        ("All-Out Concentrate", {"Concentrate": 11, "Move": 6}),
        ("Committed Concentrate", {"Concentrate": 11, "Defense": 6}),
        ("Move and Concentrate", {"Concentrate": 6, "Move": 10, "Defense": 6}),
    ],
)
def test_under_mp_a_delver_maneuver_is_the_name_of_a_split(name, split):
    assert dict(priced(maneuver=name, fp=2).spends) == split
