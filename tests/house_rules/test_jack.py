"""The worked example of Maneuver Points: Jack's 22 seconds.

The dice are the example's, except those marked as made up. Where its sums disagree with its own
rules, the rules win; docs/rulings.md lists the places.
"""

import pytest
from arena import Arena

import footwork
from footwork import Rules, events, turns
from footwork.turns import Defend, Defense, Focus, Plan, Ready, Roll, Status, Strike

What = events.What

# DX, IQ and the rifle's damage are made up.
JACK = {
    "name": "Jack", "st": 13, "dx": 14, "iq": 14, "ht": 12, "speed": 7,
    "traits": ["Combat Reflexes", "Ritual Adept", "Ritual Mastery (MTC Shot)"],
    "skills": {"Acrobatics": 14, "Fast-Draw (Ammo)": 18, "Path of Energy": 20, "Soldier": 14},
    "weapons": [
        {"name": "Bayonet", "item": "Rifle", "hands": 2, "skill": "Spear", "level": 16,
         "damage": "thr+3 imp", "reach": "1,2"},
        {"name": "Rifle", "skill": "Guns (Longarm)", "level": 18, "damage": "4d pi+", "acc": 4,
         "range": "700/2100", "shots": "1(15)", "bulk": -6},
    ],
    "spells": [{"name": "MTC Shot", "kind": "ritual", "skill": "Path of Energy", "cost": 30}],
}  # fmt: skip
HUSK = {
    "name": "Husk", "st": 14,
    "weapons": [{"name": "Greatsword", "level": 12, "damage": "sw+3 cut", "reach": 1}],
}  # fmt: skip
OPTIONS = {
    "split_bonus_mp": True,
    "parry_mp_melee_only": True,
    "skill_raises_caps": True,
    "situational_awareness": True,
    "last_gasp": True,
    "take_aim": True,
    "ritual_path_magic": True,
    "muzzleloaders": True,
    "distraction": False,  # the example makes no Will roll to keep concentrating
}
BAYONET, RIFLE = 0, 1
THE_HUSK, THE_MAGE = 1, 2
RITUAL = Focus(spell="MTC Shot")
LOADING = Plan(
    focus=RITUAL, concentrate=6, readies=Ready(RIFLE, fast_draw=True), ready=8, defense=8
)
PARRY = Defense(Defend.PARRY, 0)
SEES_NOTHING = (Roll.AWARENESS, 15)  # made up


def charge(defense=9, attack=7, fp=0):
    return Plan(
        focus=RITUAL,
        concentrate=6,
        path=((1, 0), (2, 0)),
        move=2,
        defense=defense,
        strikes=(Strike(THE_HUSK, BAYONET),),
        attack=attack,
        fp=fp,
    )


def neck_stab(attack):
    stab = Strike(THE_HUSK, BAYONET, at="neck", deceptive=2, damage=2, wrench=2)
    return Plan(
        focus=RITUAL, concentrate=6, strikes=(stab,), attack=attack, cancel=2, path_after=((0, 0),)
    )


def defenses(preview):
    return preview.ranged.dodge.level, preview.melee.dodge.level, preview.melee.parry.level


class Battle(Arena):
    """The husk and the mage start behind walls, and nobody has noticed anybody."""

    def __init__(self, yards=100):
        self.yards = yards
        super().__init__(
            JACK | {"loaded": False, "hidden": True},
            HUSK | {"at": (6, 0), "hidden": True},
            {"name": "Mage", "at": (0, yards), "hidden": True},
            ground={"walls": [(5, 0), (0, yards - 1)]},
            **OPTIONS,
        )

    def second(self, *jack, husk=(), mage=()):
        """One round. It gives Jack's turn, and keeps the husk's."""
        turn = self.turn(*jack)
        if self["Husk"].active:
            self.husks_turn = self.turn(*husk) if husk else self.rest()
        if self["Mage"].active:
            self.turn(*mage) if mage else self.rest()
        return turn

    def preview(self, plan):
        return turns.preview(self.fight, self["Jack"], plan)

    def seconds_1_to_5(self):
        for _ in range(3):
            turn = self.second(LOADING)
        assert (turn.planned.spent, turn.planned.budget) == (22, 22)
        self.second(LOADING, husk=[Plan(path=((5, 1),), defense=10)])
        rush = Plan(path=((4, 1), (4, 0)), move=2, foe=0, defense=10)
        turn = self.second(
            SEES_NOTHING, LOADING, (Roll.GATHER_ENERGY, 10), husk=[(Roll.AWARENESS, 6), rush]
        )
        assert (turn.target(Roll.GATHER_ENERGY), turn.amounts(What.GATHERS)) == (18, [8])

    def second_6(self, plan):
        """Gives his roll to hit and his Dodge. Only the 8 is the example's."""
        swing = Plan(path=((3, 0),), strikes=(Strike(0, 0),), attack=10, defense=10)
        leap = Defense(Defend.DODGE, retreat=True, fp=1)
        turn = self.second(
            (Roll.AWARENESS, 8),
            plan,
            (Roll.ATTACK, 10),
            PARRY,
            (Roll.PARRY, 8),
            husk=[swing, (Roll.ATTACK, 10), leap, (Roll.DODGE, 11)],
        )
        assert turn.target(Roll.AWARENESS) == 12
        assert (self["Jack"].at, self["Jack"].hp) == ((1, 0), 13)
        return turn.target(Roll.ATTACK), self.husks_turn.target(Roll.DODGE)

    def second_7(self, attack, *then):
        made_up = [(Roll.KNOCKDOWN, 9), (Roll.KEEP_AP, 10)]
        stab = [(Roll.ATTACK, 7), PARRY, (Roll.PARRY, 12), (Roll.DAMAGE, 6), *made_up]
        return self.turn(neck_stab(attack), *stab, (Roll.WRENCH, 11), *then)

    def seconds_6_and_7_repaired(self):
        assert self.second_6(charge(fp=1)) == (13, 14)
        turn = self.second_7(12, Defense(Defend.DODGE), (Roll.DODGE, 9), (Roll.DEATH, 16))
        assert (turn.planned.spent, turn.planned.budget) == (24, 25)
        assert (turn.target(Roll.ATTACK), turn.target(Roll.PARRY)) == (16 - 4, 9 - 2)
        assert (turn.wounds[0].damage, turn.wounds[0].basic) == ("1d+4 imp", 10)
        assert (turn.target(Roll.WRENCH), turn.target(Roll.DODGE)) == (12, 4 - 4)  # reeling
        assert turn.injuries == [20, 8]
        assert (self["Husk"].status, self["Jack"].at, self["Jack"].fp) == (Status.DEAD, (0, 0), 10)
        self.rest()

    def seconds_8_to_15(self):
        self.second(LOADING)
        self.second(LOADING)
        turn = self.second(LOADING, (Roll.GATHER_ENERGY, 9))
        assert (turn.target(Roll.GATHER_ENERGY), turn.amounts(What.GATHERS)) == (18, [17])
        for _ in range(3):
            self.second(LOADING)
        turn = self.second(LOADING, (Roll.FAST_DRAW, 11))  # made up
        assert (turn.target(Roll.FAST_DRAW), len(turn.happened(What.LOADS))) == (16, 1)
        assert self.fight.round == 14
        plan = Plan(focus=RITUAL, concentrate=12, defense=10)
        assert defenses(self.preview(plan)) == (11, 10, 11)
        turn = self.second(plan, (Roll.GATHER_ENERGY, 12))
        assert (turn.target(Roll.GATHER_ENERGY), turn.amounts(What.GATHERS)) == (19 - 1, [23])

    def seconds_16_to_20(self):
        plan = Plan(focus=RITUAL, concentrate=8, defense=10, awareness=4)
        assert self.preview(plan).spent == 22
        self.second(plan, mage=[Plan(path=((1, self.yards - 1),), defense=10)])
        self.looking = [SEES_NOTHING, Plan(defense=10)]
        for _ in range(3):
            assert self.second(SEES_NOTHING, plan, mage=self.looking).target(Roll.AWARENESS) == 14
        turn = self.second((Roll.AWARENESS, 10), plan, (Roll.GATHER_ENERGY, 10), mage=self.looking)
        assert turn.happened(What.NOTICES)
        assert (turn.target(Roll.GATHER_ENERGY), turn.amounts(What.GATHERS)) == (20 - 1, [32])

    def seconds_21_and_22(self):
        """Gives the rolls to aim and to hit. The aim, damage and death rolls are made up."""
        aim = Plan(aim=10, foe=THE_MAGE, aim_with=RIFLE, defense=10)
        aiming = self.second(aim, (Roll.AIM, 9), mage=self.looking)
        assert (aiming.planned.budget, aiming.amounts(What.AIMS)) == (20, [4])
        shot = (Strike(THE_MAGE, RIFLE, at="vitals"),)
        plan = Plan(focus=RITUAL, concentrate=6, strikes=shot, attack=12, cancel=2, aimed=True)
        dice = [(Roll.SPELL, 15), (Roll.ATTACK, 11), (Roll.DAMAGE, 12), (Roll.DEATH, 14)]
        turn = self.turn(plan, *dice)
        assert (turn.planned.spent, turn.planned.budget) == (22, 24)
        assert (turn.target(Roll.SPELL), len(turn.happened(What.CASTS))) == (18, 1)
        assert (self.fight.round, self.fight.winner) == (22, "ours")
        return aiming.target(Roll.AIM), turn.target(Roll.ATTACK)

    def all_of_it(self):
        self.seconds_1_to_5()
        self.seconds_6_and_7_repaired()
        self.seconds_8_to_15()
        self.seconds_16_to_20()
        return self.seconds_21_and_22()


def test_jacks_22_seconds():
    assert Battle(yards=100).all_of_it() == (18 - 5, 13)


def test_second_6_as_printed_is_refused():
    battle = Battle()
    battle.seconds_1_to_5()
    assert battle.refusal((Roll.AWARENESS, 8), charge()) == (
        "Jack has 20 MP and this plan costs 24. Drop 4 MP, or spend 1 FP for 4 more."
    )


def test_second_6_within_20_mp():
    battle = Battle()
    battle.seconds_1_to_5()
    assert battle.second_6(charge(defense=6, attack=6)) == (12, 13)


def test_second_7_as_printed_stabs_at_10_and_misses_the_wrench():
    battle = Battle()
    battle.seconds_1_to_5()
    battle.second_6(charge(fp=1))
    turn = battle.second_7(10)
    assert (turn.planned.spent, turn.target(Roll.ATTACK), turn.target(Roll.WRENCH)) == (22, 10, 10)
    assert (turn.injuries, battle["Husk"].status) == ([20], Status.FIGHTING)


def test_second_22_as_printed_shoots_at_17():
    assert Battle(yards=20).all_of_it() == (18 - 3, 17)


class TestJacksSheet:
    def priced(self, rules=None, **turn):
        jack = footwork.character_from_dict(JACK)
        return footwork.plan(jack, rules=rules or Rules(**OPTIONS), **turn)

    def test_his_bonus_mp(self):
        assert self.priced(defense=10).pools[1:] == (("not attacking", 1), ("Ranged MP", 1))
        assert [mp for _, mp in self.priced(weapon="Bayonet", attack=10).pools] == [20, 4, 1]
        assert self.priced(weapon="Rifle", attack=10).budget == 24

    def test_the_examples_own_rate_for_dodge_is_a_setting(self):
        printed = Rules(**OPTIONS, dodge_bonus_mp=1)
        assert [mp for _, mp in self.priced(printed, weapon="Bayonet", attack=10).pools] == [
            20,
            2,
            1,
        ]

    @pytest.mark.parametrize(("weapon", "least", "cap"), [("Bayonet", 12, 5), ("Rifle", 14, 3)])
    def test_his_attacks(self, weapon, least, cap):
        assert self.priced(weapon=weapon, attack=6).strikes[0].level == least
        assert self.priced(weapon=weapon, attack=10 + cap).strikes[0].level == least + 4 + cap
        with pytest.raises(footwork.IllegalPlan, match=rf"at most \+{cap}"):
            self.priced(weapon=weapon, attack=11 + cap)

    @pytest.mark.parametrize(("mp", "dodge", "parry"), [(6, 9, 10), (8, 10, 11), (10, 11, 12)])
    def test_his_defenses(self, mp, dodge, parry):
        assert defenses(self.priced(weapon="Bayonet", defense=mp)) == (dodge, dodge, parry)

    def test_his_half_move_his_recovery_and_his_evaluate_cap(self):
        arena = Arena(JACK, HUSK, yards=9, rules="points", **OPTIONS)
        path = tuple((q, 0) for q in range(1, 5))
        plan = Plan(path=path, move=6, recovery=2, evaluate=15, foe=1, fp=1)
        turn = arena.turn(plan, (Roll.REGAIN_AP, 10))
        assert (arena["Jack"].at, turn.target(Roll.REGAIN_AP)) == ((4, 0), 8)
        assert turn.amounts(What.EVALUATES) == [4]
