"""Success rolls, derived scores and the order of turns (B15-17, B343-349, B362, B393)."""

from itertools import product

import pytest
from arena import SWORD, fighter
from book.bout import (
    BLOCK,
    BOW,
    DODGE,
    RAPIER,
    SHIELD,
    armed,
    cases,
    duel,
    hit,
    level,
    next_roll,
)

import footwork
from footwork import events
from footwork.engine.values.checks import Check
from footwork.turns import Roll, Stun

What = events.What


def sheet(**keys):
    return footwork.character_from_dict({"name": "Ann"} | keys, "test")


@pytest.mark.parametrize(
    ("skill", "roll", "success", "critical"),
    [
        (12, 12, True, False),
        (12, 13, False, False),
        (3, 4, True, True),
        (14, 5, True, False),
        (15, 5, True, True),
        (15, 6, True, False),
        (16, 6, True, True),
        (25, 7, True, False),
        (20, 17, False, False),
        (20, 18, False, True),
        (16, 17, False, False),
        (15, 17, False, True),
        (6, 15, False, False),
        (6, 16, False, True),
    ],
)
def test_success_and_criticals(skill, roll, success, critical):
    arena = duel(armed(SWORD, level=skill))
    # Whatever follows the attack roll is not needed.
    next_roll(arena, hit(), roll, *([DODGE] if success and not critical else []))
    (rolled,) = [each for each in arena.log if isinstance(each, events.Rolled)]
    assert (rolled.success, rolled.critical) == (success, critical)


def test_high_skill_succeeds_212_times_in_216_and_critically_20():
    checks = [Check(sum(dice), 19, 19) for dice in product(range(1, 7), repeat=3)]
    assert (sum(c.success for c in checks), sum(c.critical for c in checks)) == (212, 20)


def test_missing_by_ten_is_critical_in_melee_but_not_with_a_bow():
    assert next_roll(duel(armed(SWORD, level=4)), hit(), 14) == (Roll.CRITICAL_MISS, 3)
    assert next_roll(duel(armed(BOW, level=4)), hit(), 14) is None


def test_under_3_only_a_defense_can_be_tried():
    assert duel(armed(SWORD, level=2)).turn(hit()).happened(What.CANNOT)
    assert duel(None, {"dodge": 1}).turn(hit(), 10, DODGE, 4, 8).roll(Roll.DODGE).success


def test_secondary_scores():
    ann = sheet(st=13, dx=12, iq=9, ht=11)
    assert (ann.hp, ann.fp, ann.will, ann.per) == (13, 11, 9, 9)
    assert (ann.speed, ann.move, ann.dodge, ann.basic_lift) == (5.75, 5, 8, 34)
    assert sheet(st=7).basic_lift == 9.8


@pytest.mark.parametrize(("load", "move", "dodge"), [(1, 4, 8), (2, 3, 7), (3, 2, 6), (4, 1, 5)])
def test_encumbrance(load, move, dodge):
    ann = sheet(speed=6, encumbrance=load)
    assert (ann.move, ann.dodge) == (move, dodge)


def damage(text, st, traits=(), **keys):
    row = {"name": "Broadsword", "level": 14, "damage": text} | keys
    return str(sheet(st=st, traits=list(traits), weapons=[row]).weapons[0].damage)


@pytest.mark.parametrize(
    ("st", "thrust", "swing"),
    [
        (1, "1d-6", "1d-5"), (8, "1d-3", "1d-2"), (9, "1d-2", "1d-1"), (10, "1d-2", "1d"),
        (11, "1d-1", "1d+1"), (13, "1d", "2d-1"), (18, "1d+2", "3d"), (19, "2d-1", "3d+1"),
        (26, "2d+2", "5d"), (27, "3d-1", "5d+1"), (31, "3d+1", "6d-1"), (40, "4d+1", "7d-1"),
    ],
)  # fmt: skip
def test_damage_from_st(st, thrust, swing):
    assert (damage("thr cr", st), damage("sw cr", st)) == (f"{thrust} cr", f"{swing} cr")


def test_weapon_damage_with_mastery_and_minimum_st():
    master = ["Weapon Master (Broadsword)"]
    assert [damage("sw+1 cut", st) for st in (13, 19)] == ["2d cut", "3d+2 cut"]
    assert damage("sw+1 cut", 19, master) == "3d+8 cut"
    assert damage("sw+1 cut", 19, master, level=11) == "3d+5 cut"
    assert damage("sw+1 cut", 19, min_st=6) == "3d+1 cut"


def test_too_little_st_costs_skill():
    row = {"name": "Broadsword", "damage": "sw+1 cut", "min_st": 12}
    assert level(duel({"skills": {"Broadsword": 14}, "weapons": [row]}), hit()) == 12


def test_encumbrance_comes_off_a_fencers_attack_and_parry():
    row = {key: value for key, value in RAPIER.items() if key != "level"}
    rapier = sheet(skills={"Rapier": 14}, encumbrance=2, weapons=[row]).weapons[0]
    assert (rapier.level, rapier.parry) == (12, 8)


@cases(
    ("traits", "block", "expected"),
    plain=([], None, 12),
    combat_reflexes=(["Combat Reflexes"], None, 13),
    enhanced=(["Enhanced Block"], None, 13),
    a_total_from_a_sheet=(["Combat Reflexes"], 11, 13),
)
def test_block_has_db_and_reflexes_once(traits, block, expected):
    bob = {"traits": traits, "weapons": [SWORD, SHIELD | {"level": 15, "block": block}]}
    assert level(duel(None, bob), hit(), 10, BLOCK) == expected


def test_turns_go_by_speed_then_dx():
    others = fighter("Cy", speed=5, dx=12), fighter("Di", speed=5.25, dx=8)
    arena = duel(None, {"speed": 4.75, "dx": 15}, *others, by_speed=True)
    order = [arena.rest().of(events.TurnBegan)[0].who for _ in range(8)]
    assert order == [3, 2, 0, 1] * 2


def test_equals_draw_for_their_order():
    encounter = duel(draw_after=1).encounter
    stories = [footwork.fight(encounter, seed).events for seed in range(20)]
    firsts = {next(e.who for e in story if isinstance(e, events.TurnBegan)) for story in stories}
    assert firsts == {0, 1}


def test_partial_surprise_wears_off_by_one_a_turn():
    arena = duel({"surprise": "partial", "iq": 9})
    for target in (9, 10, 11):
        assert arena.rest(11).target(Roll.SHAKE_OFF_STUN) == target
        arena.rest()
    assert arena[0].stun is Stun.NONE


def test_total_surprise_freezes_first():
    arena = duel({"surprise": "total"}, opening=[(Roll.FREEZE, 2)])
    for _ in range(2):
        assert arena.turn().happened(What.FROZEN)
        arena.rest()
    assert "stunned" in arena.refusal(hit())


def test_combat_reflexes_never_freeze_and_recover_at_plus_6():
    arena = duel({"surprise": "total", "traits": ["Combat Reflexes"]})
    assert arena.rest(12).target(Roll.SHAKE_OFF_STUN) == 16


@cases(
    ("ann", "modifier", "target"),
    plain=({}, -2, 8),
    rule_of_14=({"will": 12}, 5, 13),
    fearless=({"traits": ["Fearlessness 2"]}, 0, 12),
    fearful=({"traits": ["Fearfulness 2"]}, 0, 8),
    reflexes=({"traits": ["Combat Reflexes"]}, -4, 8),
)
def test_a_failed_fright_check_gives_the_total_to_look_up(ann, modifier, target):
    start = duel(ann, {"fright": modifier}, opening=[14, (Roll.FRIGHT_TABLE, 9)]).opening
    assert start.target(Roll.FRIGHT_CHECK) == target
    assert start.amounts(What.FRIGHT_TABLE) == [9 + 14 - target]


def test_the_unfazeable_never_roll():
    assert not duel({"traits": ["Unfazeable"]}, {"fright": -5}).opening.of(events.Rolled)


def test_three_sides_fight_until_one_is_left():
    third = fighter("Cy", side="third", at=(0, 1))
    arena = duel(armed(SWORD, damage="60 burn"), None, third)
    arena.turn(hit(), 10, DODGE, 12)
    assert not arena.fight.over
    assert arena.rest().of(events.TurnBegan)[0].who == 2
    arena.turn(hit(2), 10, DODGE, 12)
    assert arena.fight.winner == "ours"
