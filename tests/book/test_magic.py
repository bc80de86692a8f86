"""Spells (B235-241), Ritual Path Magic (Monster Hunters 1, pp. 35-37) and Luck (B66)."""

import pytest
from arena import SWORD
from book.bout import (
    BLOCK,
    DODGE,
    GIANT,
    PARRY,
    SHIELDED,
    TAKE_IT,
    aim,
    allowed,
    cases,
    do,
    duel,
    hit,
    level,
    next_roll,
)

from footwork import events, turns
from footwork.turns import Defend, Defense, Focus, Maneuver, Plan, Reroll, Roll, Strike

What = events.What
FIREBALL = {"name": "Fireball", "level": 14, "damage": "1d burn", "acc": 1, "range": "25/50"}
MAGE = {
    "traits": ["Magery 2"],
    "weapons": [FIREBALL],
    "spells": [{"name": "Fireball", "kind": "missile", "level": 15}],
}


def knows(**spell):
    return {"spells": [{"name": "Spell", "level": 14, "cost": 4} | spell]}


def cast(spell="Spell", **keys):
    return do(Maneuver.CONCENTRATE, focus=Focus(spell=spell, **keys))


def concentrate(arena, seconds, *dice, plan=None):
    """Ann casts while Bob waits. Returns her last turn, which alone has rolls."""
    for _ in range(seconds - 1):
        arena.turn(plan or cast())
        arena.rest()
    turn = arena.turn(plan or cast(), *dice)
    arena.rest()
    return turn


@pytest.mark.parametrize(
    ("skill", "seconds", "cost"),
    [
        (9, 10, 4),
        (10, 5, 4),
        (14, 5, 4),
        (15, 5, 3),
        (19, 5, 3),
        (20, 3, 2),
        (25, 2, 1),
        (30, 1, 0),
    ],
)
def test_skill_sets_time_and_cost(skill, seconds, cost):
    arena = duel(knows(level=skill, seconds=5))
    assert concentrate(arena, seconds, 8).happened(What.CASTS)
    assert arena[0].fp == 10 - cost


@pytest.mark.parametrize(
    ("roll", "paid", "what"),
    [(4, 0, What.CASTS), (14, 4, What.CASTS), (15, 1, What.LOSES_SPELL), (17, 4, What.MISHAP)],
)
def test_energy_paid(roll, paid, what):
    arena = duel(knows())
    assert arena.turn(cast(), roll).happened(what)
    assert arena[0].fp == 10 - paid


def test_burning_hp():
    arena = duel(knows())
    assert arena.turn(cast(burn_hp=3), 10).target(Roll.SPELL) == 11
    assert (arena[0].hp, arena[0].fp) == (7, 9)


@cases(
    ("bob", "ground", "skill"),
    a_point_a_yard=({}, {}, 11),
    invisible=({"traits": ["Invisibility"]}, {}, 6),
    behind_a_wall=({}, {"walls": [(2, 0)]}, 6),
)
def test_a_spell_at_a_distance(bob, ground, skill):
    assert level(duel(knows(), bob, yards=3, ground=ground), cast(subject=1)) == skill


@pytest.mark.parametrize(("ht", "skill"), [(12, 16), (18, 18)])
@pytest.mark.parametrize(("margin", "what"), [(1, What.CASTS), (2, What.RESISTS)])
def test_a_resisted_spell_must_win_and_obeys_the_rule_of_16(ht, skill, margin, what):
    arena = duel(knows(level=22, resisted_by="HT"), {"ht": ht})
    turn = arena.turn(cast(subject=1), skill - 4, ht - margin - 2)
    assert (turn.target(Roll.SPELL), turn.target(Roll.RESIST)) == (skill, ht)
    assert turn.happened(what)


@cases(
    ("answers", "goes_on"),
    defending=((DODGE, 7, (Roll.KEEP_CONCENTRATING, 7)), True),
    defending_badly=((DODGE, 7, (Roll.KEEP_CONCENTRATING, 8)), False),
    hurt=((TAKE_IT, 2, (Roll.KEEP_CONCENTRATING, 8)), False),
    stunned=((TAKE_IT, 4, (Roll.KNOCKDOWN, 12)), False),
)
def test_distraction_is_will_minus_3(answers, goes_on):
    arena = duel(knows(seconds=2))
    arena.turn(cast())
    assert bool(arena.turn(hit(0), 10, *answers).happened(What.LOSES_SPELL)) != goes_on
    if goes_on:
        assert next_roll(arena, cast()) == (Roll.SPELL, 14)


@pytest.mark.parametrize(("roll", "paid"), [(4, 0), (10, 2), (17, 1), (18, 2)])
def test_a_blocking_spell_is_a_defense_at_its_full_cost(roll, paid):
    arena = duel(None, knows(kind="blocking", level=20, cost=2) | GIANT, critical_tables=False)
    turn = arena.turn(hit(), 10, Defense(Defend.SPELL, spell="Spell"), roll, *[5] * (roll > 16))
    assert (turn.target(Roll.SPELL), len(turn.wounds), arena[1].fp) == (20, roll > 16, 10 - paid)


@pytest.mark.parametrize("rules", ["basic", "points"])
def test_a_fireball_is_cast_grown_aimed_and_thrown(rules):
    arena = duel(MAGE, SHIELDED | {"hp": 50, "dr": 2}, yards=10, rules=rules)
    grow, sight, throw = cast("Fireball", energy=2), aim(), hit()
    if rules == "points":
        grow = Plan(concentrate=10, defense=10, focus=grow.focus)
        sight = Plan(aim=10, defense=10, foe=1, aim_with=0)
        throw = Plan(attack=10, aimed=True, defense=8, strikes=(Strike(1, 0),))
    assert not allowed(arena, throw)

    assert concentrate(arena, 1, 12, plan=grow).target(Roll.SPELL) == 15
    assert concentrate(arena, 2, plan=grow).amounts(What.HOLDS_MISSILE) == [6]
    assert arena[0].fp == 5  # six energy, less one for skill 15
    assert not allowed(arena, grow)

    arena.turn(sight)
    arena.rest()
    turn = arena.turn(throw, 11, BLOCK, 13, (Roll.DAMAGE, 21))
    assert (turn.target(Roll.ATTACK), turn.target(Roll.BLOCK)) == (11, 12)
    assert [(each.damage, each.injury) for each in turn.wounds] == [("6d burn", 19)]
    assert not allowed(arena, throw)


def test_a_missile_takes_magery_a_second_and_cannot_be_parried():
    arena = duel(MAGE)
    assert not allowed(arena, cast("Fireball", energy=3))
    concentrate(arena, 1, 12, plan=cast("Fireball"))
    assert level(arena, hit(), 10, PARRY) is None


def test_a_wounded_caster_may_drop_the_missile_on_herself():
    arena = duel(MAGE | GIANT)
    arena.turn(cast("Fireball", energy=2), 12)
    turn = arena.turn(hit(0), 10, TAKE_IT, 2, (Roll.KEEP_MISSILE, 11), 7)
    assert (turn.target(Roll.KEEP_MISSILE), turn.wounds[1].damage) == (10, "2d burn")


def ritual(traits=("Ritual Adept",), cost=30, **keys):
    ann = knows(kind="ritual", level=14, cost=cost) | {"traits": list(traits)}
    return duel(ann, ritual_path_magic=True, **keys)


def test_rituals_are_a_switch():
    assert allowed(ritual(), cast())
    assert not allowed(duel(knows(kind="ritual")), cast())


def test_every_third_gathering_is_harder():
    arena = ritual()
    turns = [concentrate(arena, 5, roll) for roll in (10, 14, 14, 9, 13, 10)]
    assert [turn.target(Roll.GATHER_ENERGY) for turn in turns] == [14, 14, 13, 13, 13, 12]
    assert [turn.amounts(What.GATHERS)[0] for turn in turns] == [4, 5, 6, 10, 11, 13]
    assert [len(turn.happened(What.QUIRK)) for turn in turns] == [0, 0, 1, 0, 0, 0]


def test_the_pace_of_gathering():
    assert concentrate(ritual(), 2, 9, plan=cast(hurry=3)).target(Roll.GATHER_ENERGY) == 11
    inspired = ritual()
    concentrate(inspired, 5, 4)
    assert next_roll(inspired, cast()) == (Roll.GATHER_ENERGY, 14)
    assert not allowed(ritual(()), cast(hurry=1))
    assert concentrate(ritual((), draw_after=400), 300, 9).amounts(What.GATHERS) == [5]


@pytest.mark.parametrize(("gatherings", "backfire"), [(1, 20), (2, 28)])
def test_a_botched_ritual_backfires(gatherings, backfire):
    arena = ritual()
    for _ in range(gatherings):
        concentrate(arena, 5, 7)
    assert concentrate(arena, 5, 18).amounts(What.MISHAP) == [backfire]


def test_a_powered_ritual_is_cast_again_after_its_margin_of_failure():
    arena, at_bob = ritual(cost=5), cast(subject=1)
    concentrate(arena, 5, 9)
    assert concentrate(arena, 1, 16, plan=at_bob).target(Roll.SPELL) == 14
    turn = concentrate(arena, 2, 9, 10, plan=at_bob)
    assert (turn.target(Roll.RESIST), len(turn.happened(What.CASTS)), arena[0].fp) == (10, 1, 10)


def test_ritual_mastery_adds_2():
    ann = {
        "traits": ["Ritual Adept", "Ritual Mastery (Spell)"],
        "skills": {"Path of Energy": 14},
        "spells": [{"name": "Spell", "kind": "ritual", "skill": "Path of Energy", "cost": 9}],
    }
    assert concentrate(duel(ann, ritual_path_magic=True), 5, 9).target(Roll.GATHER_ENERGY) == 16


def test_luck_keeps_the_best_of_three_or_the_foes_worst():
    assert level(duel({"traits": ["Luck"]}), hit(), 16, Reroll.LUCK, 12, 15, DODGE) == 8
    assert next_roll(duel(None, {"traits": ["Luck"]}), hit(), 9, Reroll.LUCK, 15, 8) is None


@pytest.mark.parametrize(
    ("trait", "minutes"), [("Luck", 60), ("Extraordinary Luck", 30), ("Ridiculous Luck", 10)]
)
def test_luck_comes_back_with_time(trait, minutes):
    arena = duel({"traits": [trait], "weapons": [SWORD]})
    arena.turn(hit(), 16, Reroll.LUCK, 16, 15)
    for seconds, spent in ((60 * minutes - 1, True), (1, False)):
        arena.play(lambda fight, s=seconds: turns.time_passes(fight, fight.fighters, s))
        assert arena[0].luck_used == spent
