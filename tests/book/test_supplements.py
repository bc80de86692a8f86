"""The supplements' rules, each with its switch on and off."""

import pytest
from arena import SWORD
from book.bout import (
    BLOCK,
    BOW,
    DODGE,
    GIANT,
    PARRY,
    PISTOL,
    SHIELDED,
    TAKE_IT,
    aim,
    allowed,
    armed,
    cases,
    do,
    duel,
    east,
    hit,
    level,
    next_roll,
    ready,
)

from footwork import events, turns
from footwork.turns import Act, Defend, Defense, Posture, Ready, Roll, Strike, Wait
from footwork.turns import Maneuver as M

What = events.What
BLOW = Strike(1, 0)
RETREAT = Defense(Defend.DODGE, retreat=True)
KNEEL, STAND = {"posture": Posture.KNEELING}, {"posture": Posture.STANDING}


@cases(
    ("ann", "answers", "spent"),
    attack=({}, (hit(), 15), 1),
    feint=({}, (do(M.FEINT, Strike(1, 0, act=Act.FEINT)), 15), 1),
    defensive_attack=({}, (hit(maneuver=M.DEFENSIVE_PARRY), 15), 1),
    all_out_attack=({}, (hit(maneuver=M.ALL_OUT_STRONG), 15), 2),
    committed_attack=({}, (hit(maneuver=M.COMMITTED_STRONG), 15), 2),
    a_gun=(armed(PISTOL), (hit(), 15), 0),
    aiming=(armed(PISTOL), (aim(),), 0),
    one_step=({}, (do(M.MOVE, path=((0, 1),)),), 0),
    a_full_move=({}, (do(M.MOVE, path=tuple((0, r) for r in range(1, 6))),), 8),
    turning_about=({}, (do(M.MOVE, facing=3),), 3),
    rising=({"posture": "lying"}, (do(M.CHANGE_POSTURE, **KNEEL),), 1),
    lying_down=({}, (do(M.CHANGE_POSTURE, posture=Posture.LYING),), 1),
    fast_draw=(
        {"weapon": "none", "skills": {"Fast-Draw (Sword)": 12}},
        (do(M.MOVE, readies=Ready(0, fast_draw=True)), 10),
        1,
    ),
)
def test_the_last_gasp_prices_actions(ann, answers, spent):
    for switch in (False, True):
        arena = duel(ann | {"ht": 11}, last_gasp=switch)
        arena.turn(*answers)
        assert arena[0].ap == 11 - spent * switch


def test_drawing_a_bow_costs_1_ap():
    arena = duel(armed(BOW) | {"loaded": False}, last_gasp=True)
    for answers in ((ready(),), (ready(),), (hit(), 15)):
        arena.turn(*answers)
        arena.rest()
    assert arena[0].ap == 9


@cases(
    ("maneuver", "defense", "settings", "spent"),
    a_dodge=(M.MOVE, DODGE, {}, 1),
    a_retreat=(M.MOVE, RETREAT, {}, 2),
    a_free_retreat=(M.MOVE, RETREAT, {"retreat_ap": 0}, 1),
    all_out_defense=(M.ALL_OUT_DODGE, RETREAT, {}, 0),
)
def test_the_last_gasp_prices_defenses(maneuver, defense, settings, spent):
    arena = duel(last_gasp=True, **settings)
    arena.turn(do(maneuver))
    arena.turn(hit(0), 10, defense, 7)
    assert arena[0].ap == 10 - spent


def winded(ann=None):
    """Ann has run, and has 2 AP left."""
    arena = duel(ann, yards=9, last_gasp=True)
    arena.turn(do(M.MOVE, path=east(5)))
    arena.rest()
    return arena


@cases(
    ("maneuver", "traits", "roll", "target", "ap"),
    doing_nothing=(M.DO_NOTHING, [], 6, 14, 5),
    just_made=(M.DO_NOTHING, [], 11, 14, 3),
    failed=(M.DO_NOTHING, [], 15, 14, 2),
    evaluating=(M.EVALUATE, [], 6, 10, 4),
    very_fit=(M.EVALUATE, ["Very Fit"], 12, 12, 3),
)
def test_getting_ones_breath_back(maneuver, traits, roll, target, ap):
    arena = winded({"traits": traits})
    assert arena.turn(do(maneuver, foe=1), roll).target(Roll.REGAIN_AP) == target
    assert arena[0].ap == ap


def test_a_wait_that_is_never_set_off_is_a_rest():
    arena = winded()
    arena.turn(do(M.ATTACK, BLOW, wait=Wait()))
    arena.rest()
    assert next_roll(arena) == (Roll.REGAIN_AP, 10)


def test_running_out_of_ap_burns_fp():
    arena = winded()
    arena.turn(do(M.MOVE, path=east(3, 5)))  # 4 AP
    assert (arena[0].ap, arena[0].fp) == (3, 9)


@pytest.mark.parametrize(("roll", "ap"), [(12, 6), (7, 9), (5, 10)])
def test_injury_knocks_the_wind_out(roll, ap):
    arena = duel(last_gasp=True)
    arena.turn(hit(), 10, TAKE_IT, 3, (Roll.KEEP_AP, roll))
    assert arena[1].ap == ap


def test_long_term_fatigue():
    def weary(**settings):
        return duel({"fatigue": 4}, **settings)

    assert [level(weary(long_term_fatigue=on), hit()) for on in (False, True)] == [14, 12]
    for fatigue, hours in ((5, 2), (6, 8), (11, 24)):
        arena = duel({"fatigue": fatigue}, long_term_fatigue=True)
        for seconds, gained in ((hours * 3600 - 1, []), (1, [1])):
            rest = arena.play(lambda f, s=seconds: turns.time_passes(f, f.fighters, s))
            assert rest.amounts(What.REGAINS_FP) == gained


@cases(
    ("rolls", "bonus"),
    just_made=((11,), 1),
    by_2=((9,), 3),
    no_more_than_acc=((5,), 4),
    failed=((12,), 0),
    adding_up=((9, 12, 10), 5),
    to_acc_plus_2=((7, 7), 6),
    botched=((7, 18), 0),
)
def test_take_aim(rolls, bonus):
    """At 30 yards the range penalty is -7, and half of it is -3."""
    arena = duel(armed(PISTOL, acc=4), yards=30, take_aim=True)
    for roll in rolls:
        assert arena.turn(aim(), roll).target(Roll.AIM) == 11
        arena.rest()
    assert level(arena, hit()) == 7 + bonus


def test_a_critical_aim_wins_all_of_acc_and_without_take_aim_there_is_no_roll():
    ann = armed(PISTOL, acc=4, level=5)
    assert duel(ann, take_aim=True).turn(aim(), 4).amounts(What.AIMS) == [4]
    assert duel(ann).turn(aim()).amounts(What.AIMS) == [4]


def test_take_aim_never_costs_a_heroic_archer_her_acc():
    arena = duel(armed(BOW) | {"traits": ["Heroic Archer"]}, take_aim=True)
    arena.turn(aim(), 15)
    arena.rest()
    assert level(arena, hit()) == 16


@cases(
    ("ann", "light", "target"),
    a_glance=({}, 0, 6),
    observation=({"skills": {"Observation": 13}}, 0, 9),
    soldier_on_per=({"iq": 9, "per": 12, "skills": {"Soldier": 11}}, 0, 10),
    combat_reflexes=({"traits": ["Combat Reflexes"]}, 0, 8),
    at_dusk=({}, -2, 4),
)
def test_noticing_a_hidden_foe(ann, light, target):
    arena = duel(ann, {"hidden": True}, ground={"light": light}, situational_awareness=True)
    assert next_roll(arena) == (Roll.AWARENESS, target)


def test_an_unnoticed_foe_allows_no_defense_and_cannot_be_attacked():
    def ambush(switch=True):
        return duel(GIANT, {"hidden": True}, situational_awareness=switch)

    assert level(ambush(False), hit()) == level(ambush(), 6, hit()) == 14
    assert level(ambush(), 7, hit()) is None
    arena = ambush()
    arena.turn(7, do(M.MOVE))
    turn = arena.turn(hit(0), 10, (Roll.DAMAGE, 4))
    assert turn.happened(What.NO_DEFENSE)
    assert turn.happened(What.NOTICES, 0)


@cases(
    ("answers", "deceptive", "parry"),
    parried_by_2=((PARRY, 8), 0, 10),
    parried_by_1=((PARRY, 9), 0, 9),
    it_lands=((PARRY, 12, 2), 0, 8),
    with_a_deceptive_attack=((PARRY, 10), 1, 7),
    it_misses=((), 0, 10),
)
def test_setup_attack(answers, deceptive, parry):
    arena = duel(armed(SWORD, level=16), GIANT, setup_attack=True)
    turn = arena.turn(hit(setup=2), 12 if answers else 13, *answers)
    assert (turn.target(Roll.ATTACK), turn.targets(Roll.PARRY)) == (12, [10] * bool(answers))
    arena.rest()
    assert level(arena, hit(deceptive=deceptive), 10, PARRY) == parry


def test_a_setup_serves_one_attack_on_the_next_turn():
    def set_up():
        arena = duel(armed(SWORD, level=16), setup_attack=True)
        arena.turn(hit(setup=2), 12, PARRY, 10)
        arena.rest()
        return arena

    twice = set_up().turn(do(M.ALL_OUT_DOUBLE, BLOW, BLOW), 10, DODGE, 6, 10, DODGE, 6)
    assert twice.targets(Roll.DODGE) == [6, 8]
    late = set_up()
    late.rest()
    late.rest()
    assert level(late, hit(), 10, DODGE) == 8


def test_setup_attacks_are_a_switch_and_keep_skill_10():
    assert not allowed(duel(), hit(setup=1))
    assert [allowed(duel(setup_attack=True), hit(setup=n)) for n in (2, 3)] == [True, False]


def test_a_prediction_shot_fools_only_a_dodge():
    def shoot(*answers, deceptive=2, switch=True):
        arena = duel(armed(BOW), SHIELDED, prediction_shot=switch)
        return level(arena, hit(deceptive=deceptive), *answers)

    assert (shoot(), shoot(9, DODGE), shoot(9, BLOCK)) == (10, 8, 12)
    assert (shoot(deceptive=3), shoot(switch=False)) == (None, None)


ACROBAT = {"skills": {"Acrobatics": 16}}


@pytest.mark.parametrize(
    ("start", "roll", "end"),
    [
        ("lying", 10, Posture.STANDING),
        ("lying", 11, Posture.SITTING),
        ("lying", 18, Posture.LYING),
        ("sitting", 11, Posture.STANDING),
        ("crawling", 11, Posture.STANDING),
        ("sitting", 18, Posture.LYING),
    ],
)
def test_acrobatic_stand(start, roll, end):
    arena = duel(ACROBAT | {"posture": start})
    assert arena.turn(do(M.ACROBATIC_STAND, **STAND), roll).target(Roll.STAND) == 10
    assert arena[0].posture is end


@pytest.mark.parametrize(
    ("start", "roll", "strikes"),
    [("lying", 4, True), ("lying", 10, False), ("sitting", 10, True), ("sitting", 11, False)],
)
def test_a_good_acrobatic_stand_takes_only_a_step(start, roll, strikes):
    then = next_roll(duel(ACROBAT | {"posture": start}), do(M.ACROBATIC_STAND, BLOW, **STAND), roll)
    assert then == ((Roll.ATTACK, 14) if strikes else None)


@cases(
    ("ann", "maneuver", "settings", "target"),
    encumbered=(ACROBAT | {"encumbrance": 2}, M.ACROBATIC_STAND, {}, 8),
    all_out=(ACROBAT, M.ALL_OUT_STAND, {}, 14),
    from_dx=({"dx": 16}, M.ACROBATIC_STAND, {}, 4),
    switched_off=(ACROBAT, M.ACROBATIC_STAND, {"acrobatic_stand": False}, None),
)
def test_the_roll_for_an_acrobatic_stand(ann, maneuver, settings, target):
    assert level(duel(ann | {"posture": "lying"}, **settings), do(maneuver, **STAND)) == target


@pytest.mark.parametrize(("roll", "dodge"), [(14, 10), (15, 6)])
def test_acrobatic_attack(roll, dodge):
    stunt = do(M.MOVE_AND_ATTACK, BLOW, path=east(3), stunt=True)
    assert not allowed(duel(ACROBAT, yards=4, acrobatic_attack=False), stunt)
    arena = duel(ACROBAT, yards=4)
    turn = arena.turn(stunt, roll, 12)
    assert (turn.target(Roll.ACROBATICS), turn.target(Roll.ATTACK)) == (14, 8)
    twice = do(M.ALL_OUT_DOUBLE, Strike(0, 0), Strike(0, 0))
    assert arena.turn(twice, 10, DODGE, 6, 10, DODGE, 6).targets(Roll.DODGE) == [dodge, 8]


def archer(*traits, **settings):
    ann = {"loaded": False, "skills": {"Fast-Draw (Arrow)": 13}, "traits": list(traits)}
    return duel(armed(BOW, acc=0) | ann, **settings)


def quick(maneuver=M.ATTACK):
    return do(maneuver, BLOW, readies=Ready(0, quick_shot=True))


@cases(
    ("traits", "maneuver", "skill"),
    anyone=([], M.ATTACK, 8),
    all_out=([], M.ALL_OUT_DETERMINED, 9),
    heroic_archer=(["Heroic Archer"], M.ATTACK, 11),
    weapon_master=(["Weapon Master (Bow)"], M.ATTACK, 11),
    both=(["Heroic Archer", "Weapon Master (Bow)"], M.ATTACK, 13),
    a_heroic_archer_running=(["Heroic Archer"], M.MOVE_AND_ATTACK, 11),
)
def test_quick_shooting(traits, maneuver, skill):
    turn = archer(*traits).turn(quick(maneuver), 13, 8, 15)
    rolls = [(each.why, each.target) for each in turn.of(events.Rolled)]
    assert rolls == [(Roll.FAST_DRAW, 13), (Roll.QUICK_SHOT, skill), (Roll.ATTACK, skill)]


@pytest.mark.parametrize(
    ("rolls", "loaded", "dropped"),
    [((14,), False, False), ((9, 9), True, False), ((9, 18), False, True)],
)  # fmt: skip
def test_a_quick_shot_gone_wrong(rolls, loaded, dropped):
    arena = archer()
    turn = arena.turn(quick(), *rolls)
    assert (allowed(arena, hit()), bool(turn.happened(What.DROPS))) == (loaded, dropped)


def test_quick_shooting_is_a_switch_and_not_for_running():
    assert not allowed(archer(quick_shooting=False), quick())
    assert not allowed(archer(), quick(M.MOVE_AND_ATTACK))
