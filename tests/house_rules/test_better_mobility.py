"""The Delver rules' ways to Ready, stand and Concentrate, under the book's maneuvers."""

import pytest
from arena import SWORD
from house_rules import cast
from house_rules.cast import (
    BLOCK,
    BOW,
    DODGE,
    LIGHT,
    MISS,
    PARRY,
    SHIELD,
    What,
    ann,
    armed,
    blow,
    cannot_defend,
    defends,
    east,
    is_defenseless,
    mage,
)

from footwork.turns import Defend, Defense, Effort, Maneuver, Plan, Posture, Ready, Roll

PARRY_AND_RETREAT = Defense(Defend.PARRY, 0, retreat=True)
RETREAT = Defense(Defend.DODGE, retreat=True)
SHEATHED = armed(SWORD, SHIELD | {"db": 0}, weapon="none", off_hand="Medium Shield")


def duel(hero=SHEATHED, **settings):
    return cast.duel(hero, **{"rules": "delver"} | settings)


def after(*turn, hero=SHEATHED, **settings):
    return cast.after(*turn, hero=hero, rules="delver", **settings)


def assert_off_balance(*turn, **arena):
    """No Retreat and no Parry with the sword just drawn, and the other defenses at -2."""
    assert [defends(after(*turn, **arena), each) for each in (DODGE, BLOCK)] == [6, 8]
    assert "no Retreat" in cannot_defend(after(*turn, **arena), RETREAT)
    assert "cannot parry" in cannot_defend(after(*turn, **arena), PARRY)


class TestAllOutReady:
    def test_is_free_with_no_roll_and_costs_all_defenses(self):
        arena = duel()
        turn = arena.turn(blow(maneuver=Maneuver.ATTACK, readies=Ready(0, all_out=True)), MISS)
        assert turn.target(Roll.ATTACK) == 14
        assert is_defenseless(arena)

    def test_with_a_ready_maneuver_it_loads_a_bow_in_one_turn(self):
        plan = Plan(maneuver=Maneuver.READY, readies=Ready(0, all_out=True))
        assert duel(armed(BOW, loaded=False)).turn(plan).happened(What.LOADS)

    def test_goes_with_a_full_move(self):
        plan = Plan(maneuver=Maneuver.MOVE, path=east(5), readies=Ready(0, all_out=True))
        assert duel(yards=9).turn(plan).happened(What.READIES)

    @pytest.mark.parametrize(
        "maneuver",
        [
            Maneuver.ALL_OUT_DETERMINED,
            Maneuver.COMMITTED_DETERMINED,
            Maneuver.DEFENSIVE_PARRY,
            Maneuver.DEFENSIVE_UNBALANCED,
            Maneuver.MOVE_AND_ATTACK,
            Maneuver.ALL_OUT_DODGE,
            Maneuver.DOUBLE_DEFENSE,
        ],
    )
    def test_goes_only_with_a_plain_maneuver(self, maneuver):
        make = Plan if maneuver in (Maneuver.ALL_OUT_DODGE, Maneuver.DOUBLE_DEFENSE) else blow
        plan = make(maneuver=maneuver, readies=Ready(0, all_out=True))
        assert "a plain maneuver" in duel().refusal(plan)


class TestCommittedReady:
    PLAN = blow(maneuver=Maneuver.COMMITTED_READY, readies=Ready(0), path=east(1))

    def test_readies_at_dx_plus_two_and_attacks_after_a_step(self):
        turn = duel(yards=2).turn(self.PLAN, (Roll.READY, 12), MISS)
        assert (turn.target(Roll.READY), turn.target(Roll.ATTACK)) == (12, 14)
        assert_off_balance(self.PLAN, (Roll.READY, 12), MISS, yards=2)

    def test_on_a_failure_it_is_ready_but_the_turn_ends(self):
        assert duel(yards=2).turn(self.PLAN, (Roll.READY, 13)).happened(What.READIES)
        assert_off_balance(self.PLAN, (Roll.READY, 13), yards=2)

    def test_a_shield_so_drawn_cannot_block_but_its_db_counts(self):
        turn = (Plan(maneuver=Maneuver.COMMITTED_READY, readies=Ready(1)), (Roll.READY, 12))
        hero = armed(SWORD, SHIELD, off_hand="none")
        assert "just been readied" in cannot_defend(after(*turn, hero=hero), BLOCK)
        assert defends(after(*turn, hero=hero), PARRY) == 10 - 2 + 2

    def test_allows_one_step_only(self):
        plan = blow(maneuver=Maneuver.COMMITTED_READY, readies=Ready(0), path=east(2))
        assert "Move less" in duel(yards=3).refusal(plan)


class TestMoveAndReady:
    @pytest.mark.parametrize(("roll", "ready"), [(10, True), (11, False)])
    def test_readies_on_a_dx_roll_during_a_full_move(self, roll, ready):
        plan = Plan(maneuver=Maneuver.MOVE_AND_READY, readies=Ready(0), path=east(5))
        turn = duel(yards=6).turn(plan, (Roll.READY, roll))
        assert (turn.target(Roll.READY), bool(turn.happened(What.READIES))) == (10, ready)
        assert_off_balance(plan, (Roll.READY, roll), yards=6)


class TestFastReady:
    @pytest.mark.parametrize(("roll", "attack"), [(10, [MISS]), (11, [])])
    def test_costs_one_fp_and_is_free_on_a_dx_roll_or_else_a_plain_ready(self, roll, attack):
        arena = duel()
        plan = blow(maneuver=Maneuver.ATTACK, readies=Ready(0), effort=Effort.FAST_READY)
        turn = arena.turn(plan, (Roll.READY, roll), *attack)
        assert (turn.target(Roll.READY), arena[0].fp) == (10, 9)
        assert turn.targets(Roll.ATTACK) == [14] * len(attack)
        assert defends(arena, PARRY_AND_RETREAT) == 10 + 1

    def test_a_failure_undoes_an_all_out_attack_and_its_lost_defenses(self):
        plan = blow(maneuver=Maneuver.ALL_OUT_STRONG, readies=Ready(0), effort=Effort.FAST_READY)
        assert defends(after(plan, (Roll.READY, 11)), DODGE) == 8
        assert is_defenseless(after(plan, (Roll.READY, 10), MISS))

    @pytest.mark.parametrize(("roll", "loaded"), [(10, True), (11, False)])
    def test_with_a_ready_maneuver_it_makes_two(self, roll, loaded):
        plan = Plan(maneuver=Maneuver.READY, readies=Ready(0), effort=Effort.FAST_READY)
        turn = duel(armed(BOW, loaded=False)).turn(plan, (Roll.READY, roll))
        assert bool(turn.happened(What.LOADS)) is loaded


def prone(acrobatics=None, **keys):
    return ann(posture="lying", skills={"Acrobatics": acrobatics} if acrobatics else {}, **keys)


ALL_OUT_STAND = Plan(maneuver=Maneuver.ALL_OUT_STAND, posture=Posture.STANDING)
COMMITTED_STAND = Plan(maneuver=Maneuver.COMMITTED_STAND, posture=Posture.STANDING)
QUICK_STAND = Plan(
    maneuver=Maneuver.ACROBATIC_STAND, posture=Posture.STANDING, effort=Effort.QUICK_STAND
)


class TestStanding:
    @pytest.mark.parametrize(
        ("plan", "by_skill", "by_dx"),
        [(ALL_OUT_STAND, 4, -2), (COMMITTED_STAND, 0, -6), (QUICK_STAND, -2, -8)],
    )
    def test_each_way_has_its_roll_which_encumbrance_lowers(self, plan, by_skill, by_dx):
        def target(hero):
            return duel(hero).turn(plan, (Roll.STAND, 10)).target(Roll.STAND)

        assert target(prone(13)) == 13 + by_skill
        assert target(prone(dx=14)) == 14 + by_dx
        assert target(prone(13, encumbrance=2)) == 13 + by_skill - 2

    @pytest.mark.parametrize("plan", [ALL_OUT_STAND, COMMITTED_STAND, QUICK_STAND])
    @pytest.mark.parametrize(
        ("roll", "posture"), [(8, Posture.STANDING), (15, Posture.KNEELING), (18, Posture.LYING)]
    )
    def test_a_failure_kneels_and_a_critical_failure_stays_down(self, plan, roll, posture):
        assert after(plan, (Roll.STAND, roll), hero=prone(10))[0].posture is posture

    def test_all_out_stand_leaves_no_defense(self):
        assert is_defenseless(after(ALL_OUT_STAND, (Roll.STAND, 8), hero=prone(12)))

    def test_committed_stand_leaves_no_dodge_no_retreat_and_the_rest_at_minus_two(self):
        def risen():
            return after(COMMITTED_STAND, (Roll.STAND, 8), hero=prone(12))

        assert defends(risen(), PARRY) == 8
        assert "no Dodge" in cannot_defend(risen(), DODGE)
        assert "no Retreat" in cannot_defend(risen(), PARRY_AND_RETREAT)

    def test_quick_stand_costs_one_fp_and_no_defense(self):
        arena = after(QUICK_STAND, (Roll.STAND, 8), hero=prone(12))
        assert (arena[0].fp, defends(arena, DODGE)) == (9, 8)

    def test_they_replace_the_martial_arts_rules(self):
        arena = duel(prone(12), better_mobility=False)
        turn = arena.turn(ALL_OUT_STAND, (Roll.STAND, 11))
        assert (turn.target(Roll.STAND), arena[0].posture) == (12 - 6 + 4, Posture.SITTING)


def casting(maneuver, yards=0, **plan):
    return Plan(maneuver=maneuver, focus=LIGHT, path=east(yards), **plan)


def spell_roll(*plans, hero=None, **settings):
    arena = duel(hero or mage(seconds=len(plans)), yards=30, **settings)
    for plan in plans[:-1]:
        arena.turn(plan)
        arena.rest()
    return arena.turn(plans[-1], (Roll.SPELL, 17)).target(Roll.SPELL)


def having_cast(plan):
    return after(plan, (Roll.SPELL, 17), hero=mage())


PLAIN = casting(Maneuver.CONCENTRATE)
MOVING = casting(Maneuver.MOVE_AND_CONCENTRATE)
MOBILE = casting(Maneuver.MOVE_AND_CONCENTRATE, effort=Effort.MOBILE_CONCENTRATION)


class TestConcentrating:
    def test_all_out_gives_half_move_and_plus_one_for_all_defenses(self):
        assert spell_roll(casting(Maneuver.ALL_OUT_CONCENTRATE, 3)) == 15
        assert "Move less" in duel(mage(), yards=9).refusal(
            casting(Maneuver.ALL_OUT_CONCENTRATE, 4)
        )
        assert is_defenseless(having_cast(casting(Maneuver.ALL_OUT_CONCENTRATE)))

    def test_committed_gives_two_steps_or_plus_one(self):
        committed = [casting(Maneuver.COMMITTED_CONCENTRATE, yards) for yards in range(4)]
        assert [spell_roll(plan) for plan in committed[:3]] == [15, 15, 14]
        assert "Move less" in duel(mage(), yards=9).refusal(committed[3])
        assert defends(having_cast(committed[0]), DODGE) == 6
        assert "no Retreat" in cannot_defend(having_cast(committed[0]), RETREAT)

    @pytest.mark.parametrize(
        "maneuver", [Maneuver.ALL_OUT_CONCENTRATE, Maneuver.COMMITTED_CONCENTRATE]
    )
    def test_a_long_casting_needs_it_throughout_for_the_bonus(self, maneuver):
        hard = casting(maneuver)
        assert spell_roll(hard, hard, hard) == 15
        assert spell_roll(PLAIN, hard, hard) == 14
        assert spell_roll(hard, hard, PLAIN) == 14

    def test_a_mix_of_the_two_earns_no_bonus(self):
        all_out = casting(Maneuver.ALL_OUT_CONCENTRATE)
        assert spell_roll(all_out, casting(Maneuver.COMMITTED_CONCENTRATE)) == 14

    @pytest.mark.parametrize(("level", "target"), [(13, 9), (15, 11), (18, 11)])
    def test_on_the_move_it_is_at_minus_four_and_capped_at_eleven(self, level, target):
        assert spell_roll(casting(Maneuver.MOVE_AND_CONCENTRATE, 5), hero=mage(level)) == target

    def test_the_penalty_and_the_cap_follow_a_long_casting(self):
        assert spell_roll(MOVING, PLAIN, hero=mage(18, 2)) == 11
        assert spell_roll(MOVING, PLAIN) == 10

    @pytest.mark.parametrize("plan", [MOVING, MOBILE])
    def test_on_the_move_there_is_no_dodge_and_the_rest_are_at_minus_two(self, plan):
        assert "no Dodge" in cannot_defend(having_cast(plan), DODGE)
        assert defends(having_cast(plan), PARRY_AND_RETREAT) == 10 - 2 + 1

    def test_a_heroic_evoker_takes_minus_two_and_no_cap(self):
        assert spell_roll(MOVING, hero=mage(18, traits=["Heroic Evoker"])) == 16

    def test_mobile_concentration_lifts_the_cap_for_one_fp(self):
        assert spell_roll(MOBILE, hero=mage(18)) == 14
        assert having_cast(MOBILE)[0].fp == 9

    @pytest.mark.parametrize(
        ("mp", "yards", "target"), [(6, 5, 12), (9, 5, 14), (10, 5, 14), (6, 3, 10)]
    )
    def test_under_mp_a_heroic_evoker_wins_back_two_during_a_full_move(self, mp, yards, target):
        plan = Plan(focus=LIGHT, concentrate=mp, move=10, path=east(yards))
        assert spell_roll(plan, hero=mage(traits=["Heroic Evoker"]), rules="full") == target


@pytest.mark.parametrize(
    "plan",
    [
        Plan(maneuver=Maneuver.MOVE, readies=Ready(0, all_out=True)),
        Plan(maneuver=Maneuver.COMMITTED_READY, readies=Ready(0)),
        Plan(maneuver=Maneuver.MOVE_AND_READY, readies=Ready(0)),
        Plan(maneuver=Maneuver.MOVE, readies=Ready(0), effort=Effort.FAST_READY),
        COMMITTED_STAND,
        QUICK_STAND,
        casting(Maneuver.ALL_OUT_CONCENTRATE),
        casting(Maneuver.COMMITTED_CONCENTRATE),
        MOVING,
    ],
)
def test_none_of_them_exists_without_the_rule_or_as_a_second_way_to_pay_under_mp(plan):
    hero = mage(weapon="none", posture="lying")
    assert "better_mobility" in duel(hero, better_mobility=False).refusal(plan)
    assert "Divide the MP" in duel(hero, rules="full").refusal(plan)
