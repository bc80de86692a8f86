"""The switches for the published rules that the house rules lean on."""

import pytest
from house_rules.cast import (
    BOW,
    DODGE,
    HIT,
    MISS,
    RIFLE,
    TAKE_IT,
    What,
    after,
    ann,
    armed,
    blow,
    bob,
    defends,
    duel,
    east,
    to_hit,
)

from footwork.turns import Maneuver, Plan, Posture, Ready, Roll, Strike


@pytest.mark.parametrize(
    ("setting", "plan"),
    [
        ("martial_arts_attacks", blow(maneuver=Maneuver.COMMITTED_STRONG)),
        ("acrobatic_stand", Plan(maneuver=Maneuver.ACROBATIC_STAND, posture=Posture.STANDING)),
        ("setup_attack", blow(Strike(1, 0, setup=1), maneuver=Maneuver.ATTACK)),
    ],
)
def test_an_option_that_is_off_is_refused_by_name(setting, plan):
    assert setting in duel(ann(posture="lying"), rules="basic", **{setting: False}).refusal(plan)


def test_shots_need_their_switches_too():
    archer = armed(BOW, loaded=False, skills={"Fast-Draw (Arrow)": 14})
    quick = blow(readies=Ready(0, quick_shot=True), attack=10)
    assert "quick_shooting" in duel(archer, quick_shooting=False).refusal(quick)
    leading = blow(Strike(1, 0, deceptive=1), attack=10)
    assert "prediction_shot" in duel(armed(RIFLE)).refusal(leading)


@pytest.mark.parametrize(("roll", "dodge"), [(10, 10), (11, 6)])
def test_an_acrobatic_attack_helps_or_spoils_the_next_dodge(roll, dodge):
    hero = ann(skills={"Acrobatics": 12})
    plan = blow(maneuver=Maneuver.MOVE_AND_ATTACK, path=east(1), stunt=True)
    arena = after(plan, (Roll.ACROBATICS, roll), MISS, hero=hero, yards=2, rules="basic")
    assert defends(arena, DODGE) == dodge
    forbidden = duel(hero, yards=2, rules="basic", acrobatic_attack=False)
    assert "acrobatic_attack" in forbidden.refusal(plan)


@pytest.mark.parametrize(
    ("answers", "dodge"),
    [
        pytest.param([HIT, TAKE_IT, (Roll.DAMAGE, 2)], 6, id="it lands"),
        pytest.param([HIT, DODGE, (Roll.DODGE, 7)], 7, id="dodged by 1"),
        pytest.param([MISS], 8, id="it misses"),
    ],
)
def test_a_setup_attack_lowers_the_defense_against_the_next(answers, dodge):
    arena = after(blow(Strike(1, 0, setup=2), attack=10), *answers, setup_attack=True)
    arena.rest()
    assert arena.turn(blow(attack=10), HIT, DODGE, (Roll.DODGE, 4)).target(Roll.DODGE) == dodge


@pytest.mark.parametrize(("muzzleloaders", "seconds"), [(False, 10), (True, 15)])
def test_a_muzzleloader_is_slower_to_load_when_kneeling(muzzleloaders, seconds):
    hero = armed(RIFLE | {"shots": "1(10)"}, loaded=False, posture="kneeling")
    arena = duel(hero, muzzleloaders=muzzleloaders)
    while not arena.turn(Plan(readies=Ready(0), ready=10)).happened(What.LOADS):
        arena.rest()
    assert arena.fight.round == seconds


def test_long_term_fatigue_makes_traded_fp_cost_skill():
    for on, target in ((False, 14), (True, 12)):
        arena = after(Plan(defense=10, fp=4), long_term_fatigue=on)
        arena.rest()
        assert arena.turn(blow(attack=10), MISS).target(Roll.ATTACK) == target


def test_mp_cancel_the_penalty_for_a_long_weapon_in_close_combat():
    assert to_hit(blow(path=east(1), attack=10, cancel=2), long_weapons_in_close=True) == [14 - 1]


def test_mp_do_not_cancel_a_difference_in_size():
    assert to_hit(blow(attack=10, cancel=2), ann(sm=2), bob(sm=1), relative_size=True) == [14 - 1]


def test_attack_mp_do_not_save_a_gun_from_jamming():
    arena = duel(armed(RIFLE | {"malfunction": 16}), malfunctions=True)
    assert arena.turn(blow(attack=12), (Roll.ATTACK, 16), (Roll.MALFUNCTION, 7)).happened(What.JAMS)
