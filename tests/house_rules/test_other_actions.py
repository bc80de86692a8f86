"""MP for Awareness, Recovery, Concentrate, Ready and Evaluate."""

import pytest
from arena import SWORD
from house_rules.cast import (
    BOW,
    DODGE,
    HIT,
    LIGHT,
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
    is_defenseless,
    mage,
    onslaught,
)

from footwork.turns import Act, Defend, Defense, Focus, Plan, Ready, Roll, Strike, Task, Wait

UNNOTICED = (Roll.AWARENESS, 17)
WOUND = (TAKE_IT, (Roll.DAMAGE, 2))


def watching(hero=None, **settings):
    return duel(hero, bob(hidden=True), yards=5, situational_awareness=True, **settings)


def noticing(mp, hero=None, **settings):
    """The roll that these MP give, which comes as her next turn begins."""
    arena = watching(hero, **settings)
    arena.turn(UNNOTICED, Plan(awareness=mp))
    arena.rest()
    return arena.turn(UNNOTICED, Plan()).target(Roll.AWARENESS)


class TestAwareness:
    @pytest.mark.parametrize(("mp", "target"), [(0, 6), (1, 6), (2, 7), (8, 10), (16, 14)])
    def test_a_glance_is_at_minus_four_and_two_mp_add_one(self, mp, target):
        assert noticing(mp) == target

    @pytest.mark.parametrize(("per", "most"), [(10, 16), (15, 16), (16, 18), (18, 20)])
    def test_the_cap_is_eight_or_half_the_skill_plus_one(self, per, most):
        assert noticing(most, ann(per=per)) == per - 4 + most // 2
        refusal = watching(ann(per=per)).refusal(UNNOTICED, Plan(awareness=most + 2, fp=1))
        assert f"at most {most} MP" in refusal

    @pytest.mark.parametrize(
        ("skills", "best"),
        [({}, 12), ({"Observation": 13}, 13), ({"Soldier": 12}, 14), ({"Tactics": 13}, 15)],
    )
    def test_uses_the_best_of_per_observation_soldier_and_tactics(self, skills, best):
        assert noticing(8, ann(per=12, skills=skills)) == best

    def test_combat_reflexes_help_and_darkness_hinders(self):
        assert noticing(8, ann(traits=["Combat Reflexes"])) == 12
        assert noticing(8, ground={"light": -3}) == 7

    @pytest.mark.parametrize(("roll", "surprised"), [(6, False), (7, True)])
    def test_a_foe_who_is_not_noticed_allows_no_defense(self, roll, surprised):
        arena = duel(None, bob(hidden=True), situational_awareness=True)
        arena.turn((Roll.AWARENESS, roll), Plan(defense=10))
        assert is_defenseless(arena) if surprised else defends(arena, DODGE) == 8

    def test_without_the_rule_nobody_is_hidden(self):
        assert defends(after(Plan(defense=10), foe=bob(hidden=True)), DODGE) == 8


class TestRecovery:
    @pytest.mark.parametrize(("mp", "target"), [(2, 6), (3, 7), (14, 18)])
    def test_two_mp_roll_at_ht_minus_four_and_each_more_adds_one(self, mp, target):
        arena = duel(last_gasp=True)
        turn = arena.turn(blow(attack=6, recovery=mp), MISS, (Roll.REGAIN_AP, 6))
        assert (turn.target(Roll.REGAIN_AP), turn.amounts(What.REGAINS_AP)) == (target, [1])
        assert turn.planned.spent == 6 + mp

    def test_needs_two_mp_and_the_last_gasp(self):
        assert "at least 2 MP" in duel(last_gasp=True).refusal(Plan(recovery=1))
        assert "Turn last_gasp on" in duel().refusal(Plan(recovery=2))

    @pytest.mark.parametrize(("settings", "ap"), [({}, 8), ({"retreat_ap": 3}, 6)])
    def test_a_retreat_costs_action_points(self, settings, ap):
        arena = after(Plan(defense=10), last_gasp=True, **settings)
        defends(arena, Defense(Defend.DODGE, retreat=True))
        assert arena[0].ap == ap

    @pytest.mark.parametrize(("settings", "ap"), [({}, 10), ({"quiet_action_ap": 2}, 8)])
    def test_quiet_actions_cost_none_unless_the_gm_says_so(self, settings, ap):
        aim, ready = Plan(aim=10, foe=1, aim_with=0), Plan(readies=Ready(1), ready=10)
        ponder = Plan(focus=Focus(Task.OTHER), concentrate=10)
        for turn in ([aim], [ready], [ponder], [blow(attack=10), MISS]):
            assert after(*turn, hero=armed(RIFLE, SWORD), last_gasp=True, **settings)[0].ap == ap


def cast_over(*mps, **settings):
    arena = duel(mage(seconds=len(mps)), **settings)
    for mp in mps[:-1]:
        arena.turn(Plan(focus=LIGHT, concentrate=mp))
        arena.rest()
    return arena.turn(Plan(focus=LIGHT, concentrate=mps[-1]), (Roll.SPELL, 17)).target(Roll.SPELL)


class TestConcentrate:
    @pytest.mark.parametrize(("mp", "target"), [(6, 10), (7, 11), (10, 14), (12, 16)])
    def test_with_a_roll_it_is_priced_as_an_attack(self, mp, target):
        assert cast_over(mp) == target

    @pytest.mark.parametrize("mp", [5, 13])
    def test_takes_six_to_twelve_mp(self, mp):
        assert "6 MP for a roll" in duel(mage()).refusal(Plan(focus=LIGHT, concentrate=mp))

    def test_the_gm_can_raise_the_cap(self):
        assert cast_over(14, action_cap=4) == 18

    def test_with_no_roll_it_costs_ten(self):
        assert (
            duel().turn(Plan(focus=Focus(Task.OTHER), concentrate=10)).happened(What.CONCENTRATES)
        )
        assert "costs 10 MP" in duel().refusal(Plan(focus=Focus(Task.OTHER), concentrate=9))

    @pytest.mark.parametrize(
        ("mps", "target"), [((6, 12), 13), ((12, 6, 6), 12), ((6, 6, 8), 10), ((10, 11), 14)]
    )
    def test_over_several_rounds_it_rolls_at_the_average_rounded_down(self, mps, target):
        assert cast_over(*mps) == target

    def test_a_round_without_it_breaks_it(self):
        arena = after(Plan(focus=LIGHT, concentrate=10), hero=mage(seconds=2))
        arena.rest()
        assert arena.rest().happened(What.LOSES_SPELL)
        arena.rest()
        assert not arena.turn(Plan(focus=LIGHT, concentrate=10)).happened(What.CASTS)

    def test_can_share_a_turn_with_an_attack(self):
        plan = blow(focus=LIGHT, concentrate=10, attack=10)
        turn = duel(mage()).turn(plan, (Roll.SPELL, 14), MISS)
        assert (turn.target(Roll.SPELL), turn.target(Roll.ATTACK)) == (14, 14)

    def test_defending_calls_for_a_will_roll_to_keep_it(self):
        arena = after(Plan(focus=LIGHT, concentrate=10, defense=10), hero=mage(seconds=2))
        turn = onslaught(arena, DODGE, (Roll.DODGE, 8), (Roll.KEEP_CONCENTRATING, 8))
        assert turn.target(Roll.KEEP_CONCENTRATING) == 10 - 3
        assert turn.happened(What.LOSES_SPELL)

    @pytest.mark.parametrize(("cost", "held"), [(4, True), (5, False)])
    def test_a_ritual_with_all_its_energy_can_be_held(self, cost, held):
        ritual = {"name": "Light", "level": 18, "cost": cost, "kind": "ritual"}
        arena = duel(ann(spells=[ritual], traits=["Ritual Adept"]), ritual_path_magic=True)
        hurried = Plan(focus=Focus(spell="Light", hurry=4), concentrate=10)
        assert arena.turn(hurried, (Roll.GATHER_ENERGY, 10)).amounts(What.GATHERS) == [4]
        for _ in range(3):
            arena.rest()
        casting = [(Roll.SPELL, 10)] if held else []
        turn = arena.turn(Plan(focus=LIGHT, concentrate=10), *casting)
        assert bool(turn.happened(What.CASTS)) is held


class TestReady:
    def test_with_no_roll_it_costs_ten_and_can_share_a_turn_with_an_attack(self):
        hero = ann(weapon="none")
        turn = duel(hero).turn(blow(readies=Ready(0), ready=10, attack=10), MISS)
        assert turn.target(Roll.ATTACK) == 14
        assert "costs 10 MP" in duel(hero).refusal(Plan(readies=Ready(0), ready=9))

    def test_fast_draw_makes_it_free(self):
        hero = ann(weapon="none", skills={"Fast-Draw (Sword)": 12})
        plan = blow(readies=Ready(0, fast_draw=True), attack=10, defense=10)
        turn = duel(hero).turn(plan, (Roll.FAST_DRAW, 12), MISS)
        assert (turn.planned.spent, turn.target(Roll.ATTACK)) == (20, 14)

    def test_a_long_one_rolls_at_the_average_and_a_pause_is_left_out(self):
        arena = duel(armed(RIFLE, loaded=False, skills={"Fast-Draw (Ammo)": 14}))
        load = Ready(0, fast_draw=True)
        arena.turn(Plan(readies=load, ready=6))
        for _ in range(3):
            arena.rest()
        turn = arena.turn(Plan(readies=load, ready=11), (Roll.FAST_DRAW, 12))
        assert turn.target(Roll.FAST_DRAW) == 14 - 2  # 8.5 MP
        assert turn.happened(What.LOADS)

    def test_a_failed_fast_draw_loses_its_second_and_the_saving(self):
        arena = duel(armed(RIFLE, loaded=False, skills={"Fast-Draw (Ammo)": 14}))
        load, loaded = Plan(readies=Ready(0, fast_draw=True), ready=10), []
        for dice in ([], [(Roll.FAST_DRAW, 15)], [], []):  # 3 seconds, or 2 with Fast-Draw
            loaded.append(bool(arena.turn(load, *dice).happened(What.LOADS)))
            arena.rest()
        assert loaded == [False, False, False, True]

    def test_a_quick_shot_is_a_free_ready(self):
        hero = armed(BOW, loaded=False, skills={"Fast-Draw (Arrow)": 14})
        plan = blow(readies=Ready(0, quick_shot=True), attack=10, defense=10)
        turn = duel(hero).turn(plan, (Roll.FAST_DRAW, 10), (Roll.QUICK_SHOT, 8), MISS)
        assert (turn.target(Roll.QUICK_SHOT), turn.target(Roll.ATTACK)) == (14 - 6, 14 - 6)


def studying(mp, hero=None, **settings):
    """Ann has spent this on evaluating Bob, and it is her turn again. Cy stands by."""
    arena = duel(hero, None, bob(name="Cy", at=(0, 1)), **settings)
    arena.turn(Plan(evaluate=mp, foe=1))
    arena.rest()
    arena.rest()
    return arena


class TestEvaluate:
    @pytest.mark.parametrize(("mp", "dodge"), [(2, 6), (3, 7), (5, 7), (6, 8), (9, 8)])
    def test_three_mp_cancel_a_point_of_that_foes_deceptive_attack(self, mp, dodge):
        arena = duel(None, None, bob(name="Cy", at=(0, 1)))
        arena.turn(Plan(evaluate=mp, foe=1, defense=10))
        assert [defends(arena, DODGE, deceptive=2) for _ in range(2)] == [dodge, 6]

    def test_cancels_a_feint_too(self):
        arena = after(Plan(defense=10))
        feint = Plan(strikes=(Strike(0, 0, act=Act.FEINT),), attack=7)
        arena.turn(feint, (Roll.FEINT, 11), (Roll.RESIST_FEINT, 15))
        arena.turn(Plan(evaluate=6, foe=1, defense=10))
        assert defends(arena, DODGE) == 8 - 3 + 2

    def test_three_mp_give_one_next_turn_to_attack_that_foe(self):
        plan = blow(attack=13, defense=10)
        assert studying(9).turn(plan, MISS).target(Roll.ATTACK) == 17
        assert "has 22 MP" in studying(8).refusal(plan)

    def test_they_buy_damage_too(self):
        plan = blow(Strike(1, 0, damage=2), attack=10, defense=10)
        assert studying(6).turn(plan, HIT, *WOUND).wounds[0].basic == 3

    def test_they_buy_nothing_against_anyone_else(self):
        assert "restricted" in studying(9).refusal(blow(Strike(2, 0), attack=12, move=10))
        assert "restricted" in studying(9).refusal(Plan(move=12, awareness=10))

    def test_those_spent_on_the_attack_cannot_also_defend(self):
        harmless = {"attack": 3, "awareness": 12}
        assert studying(12).turn(blow(defense=9, **harmless), MISS).planned.spent == 24
        assert "Drop 1 MP" in studying(12).refusal(blow(defense=10, **harmless))

    def test_they_defend_against_that_foe_alone(self):
        arena = studying(6)
        arena.turn(Plan(move=12, defense=10))
        assert [defends(arena, DODGE), defends(arena, DODGE)] == [8, 7]

    @pytest.mark.parametrize("rules", ["points", "full"])
    def test_they_last_one_turn(self, rules):
        arena = studying(9, ann(dodge=11), rules=rules)
        for _ in range(3):
            arena.rest()
        assert "has 20 MP" in arena.refusal(blow(attack=11, defense=10))

    @pytest.mark.parametrize(
        ("hero", "floor", "carried"),
        [
            pytest.param(ann(), 0, 0, id="nobody much"),
            pytest.param(ann(), 3, 3, id="the GM's floor"),
            pytest.param(armed(SWORD | {"level": 20}), 0, 3, id="melee skill"),
            pytest.param(armed(RIFLE | {"level": 18}), 0, 2, id="ranged skill"),
            pytest.param(armed(RIFLE | {"level": 18}, dodge=11), 0, 4, id="Dodge"),
        ],
    )
    def test_they_are_capped_by_the_best_of_the_bonuses(self, hero, floor, carried):
        arena = duel(hero, rules="points", evaluate_floor=floor)
        assert arena.turn(Plan(evaluate=18, foe=1)).amounts(What.EVALUATES) == [carried]

    def test_the_cap_does_not_limit_what_is_cancelled(self):
        arena = after(Plan(evaluate=6, foe=1, defense=10), rules="points")
        assert defends(arena, DODGE, deceptive=2) == 8

    @pytest.mark.parametrize(("improved", "carried"), [(True, [3, 6, 6]), (False, [3, 3, 3])])
    def test_improved_evaluate_lets_them_build_up_to_six(self, improved, carried):
        arena, seen = duel(ann(dodge=11), improved_evaluate=improved), []
        for _ in range(3):
            seen += arena.turn(Plan(evaluate=9, foe=1, defense=10)).amounts(What.EVALUATES)
            arena.rest()
        assert seen == carried

    def test_turning_to_another_foe_starts_afresh(self):
        assert studying(9).turn(Plan(evaluate=3, foe=2)).amounts(What.EVALUATES) == [1]

    def test_in_a_wait_they_are_for_that_foe_alone(self):
        def waiting(foe):
            return blow(wait=Wait(foe=foe), attack=13, awareness=10)

        assert studying(9).turn(waiting(1)).happened(What.WAITS)
        assert "restricted" in studying(9).refusal(waiting(Wait().foe))

    def test_they_buy_no_skill_for_a_telegraphic_attack(self):
        plan = blow(Strike(1, 0, telegraphic=True), attack=13, move=10)
        assert "restricted" in studying(9).refusal(plan)
