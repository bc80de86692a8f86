"""Waiting with MP, and moving those that could not be used or were not needed."""

import pytest
from house_rules.cast import (
    DODGE,
    HIT,
    LIGHT,
    MISS,
    RIFLE,
    SPEAR,
    TAKE_IT,
    What,
    after,
    ann,
    armed,
    blow,
    bob,
    defends,
    duel,
    mage,
)

from footwork import turns
from footwork.turns import (
    Act,
    Combo,
    Defend,
    Defense,
    Focus,
    Plan,
    Ready,
    Roll,
    Strike,
    Trigger,
    Wait,
)

UNNOTICED = (Roll.AWARENESS, 17)
WOUND = (TAKE_IT, (Roll.DAMAGE, 2))
CHARGE = Plan(path=((2, 0), (1, 0)), move=2, strikes=(Strike(0, 0),), attack=10, defense=8)


class TestWait:
    def test_interrupts_the_foe_who_sets_it_off(self):
        arena = after(blow(wait=Wait(), attack=12, defense=8), yards=3)
        turn = arena.turn(CHARGE, MISS, HIT, DODGE, (Roll.DODGE, 7))
        assert [(each.who, each.target) for each in turn.rolls(Roll.ATTACK)] == [(0, 16), (1, 14)]
        assert turn.target(Roll.DODGE) == 8 - 1

    def test_can_be_for_the_foes_attack(self):
        arena = after(blow(wait=Wait(Trigger.ATTACKS, 1), attack=10, defense=10))
        assert not arena.rest().happened(What.INTERRUPTS)
        arena.turn(blow(wait=Wait(Trigger.ATTACKS, 1), attack=10, defense=10))
        turn = arena.turn(blow(Strike(0, 0), attack=10), MISS, MISS)
        assert [each.who for each in turn.rolls(Roll.ATTACK)] == [0, 1]

    def test_for_one_foe_it_ignores_the_others(self):
        arena = duel(None, None, bob(name="Cy", at=(0, 1)))
        arena.turn(blow(wait=Wait(Trigger.ATTACKS, 2), attack=10, defense=10))
        attack = blow(Strike(0, 0), attack=10)
        assert not arena.turn(attack, MISS).happened(What.INTERRUPTS)
        assert arena.turn(attack, MISS, MISS).happened(What.INTERRUPTS)

    def test_its_deceptive_attack_must_leave_skill_at_ten(self):
        plan = blow(Strike(1, 0, deceptive=3), wait=Wait(), attack=10)
        assert "10 or more" in duel(yards=3).refusal(plan)

    def test_the_gm_can_let_the_mp_be_divided_when_it_goes_off(self):
        def waiting():
            return after(blow(wait=Wait(), attack=6, defense=8), yards=3, wait_fixes_mp=False)

        turn = waiting().turn(CHARGE, blow(attack=12, defense=8), MISS, MISS)
        assert turn.target(Roll.ATTACK, 0) == 16
        assert "keeps its Defense" in waiting().refusal(CHARGE, blow(attack=14, defense=6))

    def test_mp_divided_late_are_not_spent_twice(self):
        late = {"yards": 3, "wait_fixes_mp": False}
        arena = after(blow(wait=Wait(), attack=6, defense=10, fp=1), **late)
        answers = (blow(attack=14, defense=10, fp=1), MISS, HIT, Defense(Defend.DODGE, boost=2))
        assert "needs 4 MP" in arena.refusal(CHARGE, *answers)
        assert "Wait" in duel(**late).refusal(blow(wait=Wait(), attack=6, evaluate=6, foe=1))


class TestRedistribution:
    def test_half_of_a_blocked_attack_can_go_to_defense(self):
        hero = ann(weapon="none", skills={"Fast-Draw (Sword)": 12})
        plan = blow(Strike(1, 0, damage=2), readies=Ready(0, fast_draw=True), attack=7, defense=6)
        arena = duel(hero)
        assert arena.turn(plan, (Roll.FAST_DRAW, 13), "Defense").amounts(What.RECLAIMS) == [4]
        assert defends(arena, DODGE) == 8

    @pytest.mark.parametrize(("allowed", "dodge"), [(True, 8), (False, 7)])
    def test_a_wrench_with_no_hit_is_blocked(self, allowed, dodge):
        plan = blow(Strike(1, 0, wrench=3), attack=8, defense=9)
        choice = ["Defense"] if allowed else []
        arena = after(plan, MISS, *choice, hero=armed(SPEAR), reclaim_blocked_mp=allowed)
        assert defends(arena, DODGE) == dodge

    def test_an_aim_or_a_spell_that_a_fumbled_draw_cuts_off_is_blocked(self):
        hero = mage(weapons=[RIFLE], weapon="none", skills={"Fast-Draw (Long Arm)": 12})
        for rest in ({"aim": 10, "foe": 1, "aim_with": 0}, {"focus": LIGHT, "concentrate": 10}):
            plan = Plan(readies=Ready(0, fast_draw=True), defense=6, **rest)
            assert self.reclaimed(plan, (Roll.FAST_DRAW, 13), hero=hero) == 5

    def test_damage_for_a_blow_that_the_first_made_needless_is_blocked(self):
        strikes = (Strike(1, 0), Strike(1, 0, damage=6))
        plan = blow(*strikes, combo=Combo.RAPID_STRIKE, attack=10, defense=4)
        arena = duel(None, bob(hp=1), bob(name="Cy", at=(0, 1)))
        turn = arena.turn(plan, HIT, TAKE_IT, (Roll.DAMAGE, 12), "Defense")
        assert turn.amounts(What.RECLAIMS) == [3]

    def test_what_was_carried_out_is_not_blocked(self):
        assert self.reclaimed(Plan(aim=10, foe=1, aim_with=0), hero=armed(RIFLE)) == 0
        assert self.reclaimed(Plan(readies=Ready(0), ready=10), hero=ann(weapon="none")) == 0
        assert self.reclaimed(Plan(focus=LIGHT, concentrate=12), hero=mage(seconds=2)) == 0
        assert self.reclaimed(blow(attack=10, defense=10), MISS) == 0

    def test_a_wait_that_never_goes_off_is_blocked(self):
        arena = after(blow(wait=Wait(), attack=12, defense=8), yards=3)
        arena.rest()
        turn = arena.turn("Evaluate", Plan(defense=10))
        assert (turn.amounts(What.RECLAIMS), turn.amounts(What.EVALUATES)) == ([6], [2])

    def reclaimed(self, plan, *answers, hero=None, **settings):
        """What she is given, if she asks after these answers."""
        arena = duel(hero, **settings)
        arena.script.add(plan, *answers)

        def ask(fight):
            turns.take_turn(fight)
            if list(arena.script.answers) == ["Defense"]:
                arena.script.answers.clear()

        return sum(arena.play(ask, "Defense").amounts(What.RECLAIMS))

    @pytest.mark.parametrize(
        ("attack", "roll", "mp"),
        [(14, 12, 2), (14, 13, 1), (14, 16, 0), (14, 7, 2), (9, 7, 1), (8, 7, 0)],
    )
    def test_a_third_of_the_margin_that_mp_paid_for_can_be_moved(self, attack, roll, mp):
        assert self.reclaimed(blow(attack=attack, defense=6), (Roll.ATTACK, roll), *WOUND) == mp

    @pytest.mark.parametrize(("second", "mp"), [(10, 2), (13, 1)])
    def test_the_worst_roll_of_the_round_sets_it(self, second, mp):
        plan = blow(Strike(1, 0), Strike(1, 0), combo=Combo.RAPID_STRIKE, attack=14, cancel=4)
        rolls = ((Roll.ATTACK, second), *WOUND, HIT, *WOUND)
        assert self.reclaimed(plan, *rolls) == mp
        assert self.reclaimed(plan, HIT, *WOUND, MISS) == 0

    def test_a_spell_has_margin_to_spare_but_the_gathering_of_energy_has_none(self):
        plan = Plan(focus=LIGHT, concentrate=12, defense=8)
        assert self.reclaimed(plan, (Roll.SPELL, 10), hero=mage()) == 2
        ritual = {"name": "Light", "level": 18, "cost": 30, "kind": "ritual"}
        adept = ann(spells=[ritual], traits=["Ritual Adept"])
        plan = Plan(focus=Focus(spell="Light", hurry=4), concentrate=12)
        gathering = (Roll.GATHER_ENERGY, 8)
        assert self.reclaimed(plan, gathering, hero=adept, ritual_path_magic=True) == 0

    def test_a_blocked_attack_is_not_counted_as_surplus_too(self):
        arena = duel(mage(), bob(traits=["Invisibility"]))
        plan = blow(focus=LIGHT, concentrate=6, attack=10, defense=4)
        turn = arena.turn(plan, (Roll.SPELL, 7), (Roll.HEARING, 12), "Defense")
        assert turn.amounts(What.RECLAIMS) == [5]

    def test_a_failed_wrench_leaves_no_surplus(self):
        plan = blow(Strike(1, 0, wrench=1), attack=14)
        assert self.reclaimed(plan, HIT, *WOUND, (Roll.WRENCH, 15), hero=armed(SPEAR)) == 0

    def test_margin_that_did_work_is_no_surplus(self):
        plan = blow(attack=12, defense=8)
        assert self.reclaimed(plan, (Roll.ATTACK, 4), (Roll.DAMAGE, 2)) == 0
        feint = blow(Strike(1, 0, act=Act.FEINT), attack=10)
        assert self.reclaimed(feint, (Roll.FEINT, 7), (Roll.RESIST_FEINT, 10)) == 0
        burst, gunner = blow(Strike(1, 0, shots=2), attack=12), armed(RIFLE | {"rof": 3})
        assert self.reclaimed(burst, HIT, TAKE_IT, *[(Roll.DAMAGE, 4)] * 2, hero=gunner) == 0

    def test_the_gm_can_forbid_it(self):
        plan = blow(attack=14, defense=6)
        assert self.reclaimed(plan, HIT, *WOUND, reclaim_surplus_mp=False) == 0

    def test_the_bonus_for_not_defending_bars_it(self):
        assert self.reclaimed(blow(attack=14, move=7), HIT, *WOUND) == 0

    def test_it_raises_the_defense_at_once(self):
        plan = blow(attack=14, defense=6)
        assert defends(after(plan, HIT, *WOUND, "Defense"), DODGE) == 8 - 1
        assert defends(after(plan, HIT, *WOUND), DODGE) == 8 - 2

    def test_it_can_go_to_awareness(self):
        arena = duel(None, None, bob(name="Cy", hidden=True, at=(5, 0)), situational_awareness=True)
        arena.turn(UNNOTICED, blow(attack=14, defense=6), HIT, *WOUND, "Awareness")
        arena.rest()
        arena.rest()
        assert arena.turn(UNNOTICED, Plan()).target(Roll.AWARENESS) == 10 - 4 + 1
