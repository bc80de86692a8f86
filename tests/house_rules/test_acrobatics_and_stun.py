"""Gambling on Acrobatics for MP, and what is left to someone who is stunned."""

import pytest
from arena import SWORD
from house_rules.cast import (
    DODGE,
    MISS,
    PARRY,
    TAKE_IT,
    What,
    after,
    ann,
    armed,
    blow,
    bob,
    cannot_defend,
    defends,
    duel,
    east,
    onslaught,
)

from footwork.turns import Defend, Defense, Plan, Posture, Roll, Status, Stun, Upgrades

TUMBLE = Plan(acrobatics=True)
TUMBLE_AWAY = Defense(Defend.DODGE, acrobatics=True)
STILL_STUNNED = (Roll.SHAKE_OFF_STUN, 15)
DAZE = {"name": "Daze", "level": 14, "damage": "HT aff", "range": "50/100", "hands": 0}


def acrobat(level=12, **keys):
    return ann(skills={"Acrobatics": level}, **keys)


def stunned(hero=None, plan=None, **settings):
    """A duel in which Bob has stunned Ann, and Cy is about to act."""
    arena = duel(hero, bob(weapons=[SWORD, DAZE]), bob(name="Cy", at=(0, 1)), **settings)
    arena.turn(plan or Plan(defense=10))
    onslaught(arena, TAKE_IT, (Roll.RESIST, 12), shot=True)
    assert arena[0].stun is Stun.PHYSICAL
    return arena


def stunned_on_her_turn(hero=None, **settings):
    arena = stunned(hero, **settings)
    arena.rest()
    return arena


class TestAcrobatics:
    @pytest.mark.parametrize(("roll", "budget"), [(12, 21), (11, 22), (7, 30), (13, 18), (16, 12)])
    def test_wins_or_loses_two_mp_per_point_of_margin(self, roll, budget):
        turn = duel(acrobat()).turn(TUMBLE, (Roll.ACROBATICS, roll), Plan(defense=10))
        assert (turn.target(Roll.ACROBATICS), turn.planned.budget) == (12, budget)

    def test_a_17_fails_by_at_least_one_at_any_skill(self):
        turn = duel(acrobat(20)).turn(TUMBLE, (Roll.ACROBATICS, 17), Plan(defense=10))
        assert turn.planned.budget == 18

    def test_the_gm_can_cap_the_winnings_or_forbid_the_roll(self):
        turn = duel(acrobat(), acrobatics_mp_limit=4).turn(TUMBLE, (Roll.ACROBATICS, 7), Plan())
        assert turn.amounts(What.BUYS_MP) == [4]
        assert "acrobatics_mp is off" in duel(acrobat(), acrobatics_mp=False).refusal(TUMBLE)

    def test_is_rolled_once_a_turn(self):
        first = (TUMBLE, (Roll.ACROBATICS, 10))
        assert "once a turn" in duel(acrobat()).refusal(*first, TUMBLE)
        arena = after(*first, Plan(defense=10), hero=acrobat())
        assert "once a turn" in cannot_defend(arena, TUMBLE_AWAY)

    @pytest.mark.parametrize("roll", [7, 16])
    def test_nothing_of_it_is_left_next_turn(self, roll):
        arena = after(TUMBLE, (Roll.ACROBATICS, roll), Plan(defense=10), hero=acrobat())
        arena.rest()
        assert arena.rest().planned.budget == 20

    def test_its_mp_buy_movement(self):
        plan = blow(path=east(5), move=10, attack=10, defense=10)
        arena = after(TUMBLE, (Roll.ACROBATICS, 7), plan, MISS, hero=acrobat(), yards=6)
        assert arena[0].at == (5, 0)

    def test_its_mp_pay_for_rising(self):
        plan = Plan(posture=Posture.STANDING, defense=10)
        arena = after(TUMBLE, (Roll.ACROBATICS, 7), plan, hero=acrobat(posture="lying"))
        assert arena[0].posture is Posture.STANDING

    def test_its_mp_cancel_the_penalty_for_an_acrobatic_attack(self):
        def target(cancel):
            plan = blow(path=east(1), stunt=True, cancel=cancel, attack=10, defense=10)
            turn = duel(acrobat(), yards=2).turn(TUMBLE, (Roll.ACROBATICS, 11), plan, MISS)
            return turn.target(Roll.ATTACK)

        assert (target(0), target(2)) == (12, 14)

    @pytest.mark.parametrize(
        "spend",
        [
            {"attack": 11, "defense": 10},
            {"attack": 10, "defense": 10, "cancel": 2},
            {"attack": 10, "defense": 14, "upgrades": Upgrades(dodge=1)},
        ],
    )
    def test_its_mp_buy_no_attack_and_no_lasting_defense(self, spend):
        assert "restricted" in duel(acrobat()).refusal(TUMBLE, (Roll.ACROBATICS, 7), blow(**spend))

    def test_its_mp_raise_one_dodge_but_no_parry(self):
        def arena():
            return after(TUMBLE, (Roll.ACROBATICS, 10), Plan(defense=10), hero=acrobat())

        assert defends(arena(), Defense(Defend.DODGE, boost=2)) == 8 + 2
        assert "needs 2 MP more" in cannot_defend(arena(), Defense(Defend.DODGE, boost=3))
        assert "needs 2 MP more" in cannot_defend(arena(), Defense(Defend.PARRY, 0, boost=1))

    def test_can_be_rolled_in_the_face_of_an_attack(self):
        arena = after(Plan(defense=10), hero=acrobat())
        boosted = Defense(Defend.DODGE, boost=2)
        turn = onslaught(arena, TUMBLE_AWAY, (Roll.ACROBATICS, 10), boosted, (Roll.DODGE, 9))
        assert turn.target(Roll.DODGE) == 8 + 2

    def test_its_mp_never_buy_the_base_defense(self):
        arena = after(Plan(defense=6), hero=acrobat())
        turn = onslaught(arena, TUMBLE_AWAY, (Roll.ACROBATICS, 7), DODGE, (Roll.DODGE, 6))
        assert turn.target(Roll.DODGE) == 8 - 2

    @pytest.mark.parametrize(
        ("roll", "drop", "posture", "budget"),
        [
            (16, "kneel", Posture.KNEELING, 16),
            (16, "lie down", Posture.LYING, 20),
            pytest.param(13, "lie down", Posture.LYING, 20, id="no profit"),
        ],
    )
    def test_dropping_a_posture_repays_four_mp(self, roll, drop, posture, budget):
        arena = duel(acrobat())
        turn = arena.turn(TUMBLE, (Roll.ACROBATICS, roll), drop, Plan(defense=10))
        assert (arena[0].posture, turn.planned.budget) == (posture, budget)

    def test_from_her_knees_she_has_one_posture_to_drop(self):
        arena = duel(acrobat(posture="kneeling"))
        turn = arena.turn(TUMBLE, (Roll.ACROBATICS, 16), "lie down", Plan(defense=10))
        assert turn.planned.budget == 16

    @pytest.mark.parametrize(("roll", "dodge"), [(13, 7), (14, 6)])
    def test_a_loss_after_the_turn_comes_out_of_defense(self, roll, dodge):
        arena = after(Plan(defense=10), hero=acrobat())
        turn = onslaught(arena, TUMBLE_AWAY, (Roll.ACROBATICS, roll), DODGE, (Roll.DODGE, 4))
        assert turn.target(Roll.DODGE) == dodge

    def test_a_debt_that_the_floor_just_covers_is_no_pratfall(self):
        arena = after(Plan(defense=6), hero=acrobat(9))  # loses 14: 6 of Defense and 8 of posture
        onslaught(arena, TUMBLE_AWAY, (Roll.ACROBATICS, 16), TAKE_IT, (Roll.DAMAGE, 2))
        assert (arena[0].posture, arena[0].stun) == (Posture.LYING, Stun.NONE)

    @pytest.mark.parametrize(
        ("roll", "status", "stun"),
        [(15, Status.FIGHTING, Stun.PHYSICAL), (16, Status.UNCONSCIOUS, Stun.NONE)],
    )
    def test_a_pratfall_stuns_or_knocks_out(self, roll, status, stun):
        arena = after(Plan(defense=6), hero=acrobat(8))
        awake = [TAKE_IT] if status is Status.FIGHTING else []
        tumble = (TUMBLE_AWAY, (Roll.ACROBATICS, 16), (Roll.PRATFALL, roll))
        turn = onslaught(arena, *tumble, *awake, (Roll.DAMAGE, 2))
        assert turn.target(Roll.PRATFALL) == 10 + 5
        assert (arena[0].status, arena[0].stun, arena[0].posture) == (status, stun, Posture.LYING)

    def test_a_pratfall_knocks_out_the_stunned_with_no_roll(self):
        arena = stunned_on_her_turn(acrobat(9))  # loses 14, against 5 MP and 8 of posture
        arena.turn(TUMBLE, (Roll.ACROBATICS, 16))
        assert arena[0].status is Status.UNCONSCIOUS


class TestStun:
    def test_leaves_a_quarter_of_the_budget(self):
        assert "has 5 MP" in stunned_on_her_turn().refusal(blow(attack=6))

    def test_quarters_the_budget_and_the_bonus_together(self):
        hero = armed(SWORD | {"level": 16}, mp=23)  # 23 and 1 make 6; apart they would make 5
        turn = stunned_on_her_turn(hero).turn(Plan(defense=6), STILL_STUNNED)
        assert turn.planned.budget == 6

    def test_quarters_the_bonus_for_not_defending(self):
        turn = stunned_on_her_turn(ann(dodge=13)).turn(blow(attack=7), MISS, STILL_STUNNED)
        assert turn.planned.budget == (20 + 8) // 4

    @pytest.mark.parametrize(("roll", "budget"), [(7, 5 + 2), (14, 5 - 4)])
    def test_quarters_what_acrobatics_wins_but_not_what_it_loses(self, roll, budget):
        arena = stunned_on_her_turn(acrobat())
        turn = arena.turn(TUMBLE, (Roll.ACROBATICS, roll), Plan(defense=1), STILL_STUNNED)
        assert turn.planned.budget == budget

    def test_does_not_touch_mp_from_fp(self):
        arena = stunned_on_her_turn()
        assert arena.turn(Plan(defense=9, fp=1), STILL_STUNNED).planned.budget == 9
        assert defends(arena, DODGE) == 8 - 1

    def test_still_allows_a_weak_attack_or_a_stumble(self):
        turn = stunned_on_her_turn().turn(blow(attack=5), MISS, STILL_STUNNED)
        assert turn.target(Roll.ATTACK) == 10
        arena = stunned_on_her_turn()
        arena.turn(Plan(path=((-1, 0), (-2, 0), (-3, 0)), move=4), STILL_STUNNED)
        assert arena[0].at == (-3, 0)

    def test_all_five_mp_buy_a_defense_at_minus_four(self):
        arena = stunned_on_her_turn()
        arena.turn(Plan(defense=5), STILL_STUNNED)
        assert [defends(arena, DODGE), defends(arena, PARRY)] == [8 - 4, 10 - 4]

    def test_four_of_the_five_buy_nothing(self):
        arena = stunned_on_her_turn()
        arena.turn(Plan(defense=4), STILL_STUNNED)
        assert "no defense" in cannot_defend(arena, DODGE)

    def test_by_the_letter_five_mp_are_too_many_for_a_desperate_defense(self):
        arena = stunned_on_her_turn(desperate_defense_mp=4)
        arena.turn(Plan(defense=5), STILL_STUNNED)
        assert "no defense" in cannot_defend(arena, DODGE)

    def test_any_small_budget_buys_a_desperate_defense(self):
        assert defends(after(Plan(defense=1), hero=ann(mp=1)), DODGE) == 8 - 4
        assert "no defense" in cannot_defend(after(Plan(defense=5), hero=ann(mp=6)), DODGE)

    def test_between_turns_it_drops_any_defense_to_minus_four_at_once(self):
        braced = Plan(defense=18, upgrades=Upgrades(every=1))
        assert defends(stunned(plan=braced), DODGE) == 8 - 4
        assert defends(stunned(plan=Plan(defense=6)), DODGE) == 8 - 4
        assert defends(stunned(), Defense(Defend.DODGE, fp=1)) == 8 - 1

    def test_between_turns_it_gives_no_defense_to_someone_who_had_none(self):
        assert "no defense" in cannot_defend(stunned(plan=Plan(move=10)), DODGE)

    def test_between_turns_a_defense_against_one_kind_of_attack_is_a_defense(self):
        hero = armed(SWORD | {"level": 18})
        arena = duel(hero, None, split_bonus_mp=True)
        arena.turn(Plan(move=16, defense=6))  # two of the six are Melee MP
        assert "no defense" in cannot_defend(arena, DODGE, shot=True)
        assert defends(stunned(hero, Plan(move=16, defense=6), split_bonus_mp=True), DODGE) == 4

    def test_allows_no_retreat(self):
        assert "stunned" in cannot_defend(stunned(), Defense(Defend.DODGE, retreat=True, fp=1))

    def test_is_shaken_off_at_the_end_of_a_turn_whatever_was_spent(self):
        arena = stunned_on_her_turn()
        turn = arena.turn(blow(attack=5), MISS, (Roll.SHAKE_OFF_STUN, 10))
        assert (turn.target(Roll.SHAKE_OFF_STUN), arena[0].stun) == (10, Stun.NONE)

    def test_the_divisor_is_a_setting(self):
        turn = stunned_on_her_turn(stun_divisor=2).turn(Plan(defense=10), STILL_STUNNED)
        assert turn.planned.budget == 10
