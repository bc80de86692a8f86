"""The Delver rules for the party: Tactics and Leadership, and the two ways to run."""

import pytest
from house_rules.cast import DODGE, HIT, MISS, TAKE_IT, What, ann, blow, bob, duel, east

from footwork import IllegalPlan, turns
from footwork.turns import Delve, Plan, Reroll, Roll, Status, Strike

SECOND_CHANCE = (MISS, Reroll.LEADERSHIP)
STRIKE = blow(attack=10, defense=10)
CRYPT = {"name": "Crypt", "award": 3}


def friend(name="Cy", at=(-1, 0), **keys):
    return ann(name=name, side="ours", at=at, **keys)


def led(*friends, roll=10, leader=None, **settings):
    leader = leader or ann(leader=True, skills={"Tactics": 12, "Leadership": 13})
    return duel(leader, None, *friends, opening=[(Roll.TACTICS, roll)], **settings)


class TestBetterLeadership:
    @pytest.mark.parametrize(
        ("skills", "target"),
        [
            pytest.param([], 12, id="alone"),
            pytest.param([{}, {}], 10, id="two untrained"),
            pytest.param([{"Soldier": 10}, {}], 11, id="one soldier"),
            pytest.param([{"Tactics": 18}], 12, id="the leader rolls, not the best"),
            pytest.param([{"Tactics": 10, "Soldier": 10}], 12, id="each counts once"),
        ],
    )
    def test_tactics_is_rolled_at_plus_the_trained_and_minus_the_party(self, skills, target):
        friends = [friend(f"Cy {n}", (-1, n), skills=each) for n, each in enumerate(skills)]
        assert led(*friends).opening.target(Roll.TACTICS, 0) == target

    @pytest.mark.parametrize(("roll", "rerolls"), [(12, 1), (9, 4), (13, 0)])
    def test_success_banks_one_reroll_and_one_for_each_point_of_margin(self, roll, rerolls):
        assert led(roll=roll).fight.delve.rerolls == rerolls

    def test_it_is_rolled_once_a_session_and_the_pool_ends_with_it(self):
        arena = led()
        delve = arena.fight.delve
        with pytest.raises(IllegalPlan, match="new session"):
            turns.make_plans(arena.fight)
        assert duel(delve=delve).opening.events == []
        assert delve.rerolls == 3
        delve.new_session()
        assert delve.rerolls == 0
        assert duel(delve=delve, opening=[(Roll.TACTICS, 10)]).opening.rolls(Roll.TACTICS)

    def test_a_reroll_takes_a_leadership_roll_and_then_stands(self):
        arena = led()
        turn = arena.turn(
            STRIKE, *SECOND_CHANCE, (Roll.LEADERSHIP, 13), HIT, DODGE, (Roll.DODGE, 8)
        )
        assert (turn.target(Roll.LEADERSHIP), turn.targets(Roll.ATTACK)) == (13, [14, 14])
        assert arena.fight.delve.rerolls == 2
        worse = led().turn(STRIKE, HIT, Reroll.LEADERSHIP, (Roll.LEADERSHIP, 10), MISS)
        assert not worse.wounds

    def test_a_failed_leadership_roll_wastes_it(self):
        arena = led(friend(skills={"Leadership": 18}))
        turn = arena.turn(STRIKE, *SECOND_CHANCE, (Roll.LEADERSHIP, 14))
        assert (turn.roll(Roll.LEADERSHIP).who, turn.amounts(What.REROLLS_LEFT)) == (0, [1])
        assert len(turn.rolls(Roll.ATTACK)) == 1

    def test_any_member_can_use_one_on_any_roll(self):
        arena = led(friend(at=(2, 0)))
        arena.rest()
        again = ((Roll.DODGE, 12), Reroll.LEADERSHIP, (Roll.LEADERSHIP, 10), (Roll.DODGE, 8))
        assert not arena.turn(blow(Strike(2, 0), attack=10), HIT, DODGE, *again).wounds

    def test_with_the_leader_down_another_tries_at_minus_two(self):
        leader = ann(leader=True, skills={"Tactics": 12, "Leadership": 18}, injury=100)
        arena = led(friend(at=(2, 0), skills={"Leadership": 13}), leader=leader)
        arena.rest((Roll.CONSCIOUSNESS, 12))
        arena.rest()
        roll = arena.turn(STRIKE, *SECOND_CHANCE, (Roll.LEADERSHIP, 12)).roll(Roll.LEADERSHIP)
        assert (roll.who, roll.target) == (2, 13 - 2)

    def test_foes_and_an_empty_pool_get_none_and_no_roll_gets_two(self):
        def refused(arena, *answers):
            with pytest.raises(turns.OffScript, match=r"never asked.*LEADERSHIP"):
                arena.turn(*answers)

        refused(led(roll=13), STRIKE, *SECOND_CHANCE)
        refused(led(), STRIKE, *SECOND_CHANCE, (Roll.LEADERSHIP, 10), *SECOND_CHANCE)
        arena = led()
        arena.rest()
        refused(arena, blow(Strike(0, 0), attack=10), *SECOND_CHANCE)

    def test_they_are_for_combat_only(self):
        arena = duel(ann(leader=True), bob(hp=1), opening=[(Roll.TACTICS, 4)])
        arena.turn(STRIKE, HIT, TAKE_IT, (Roll.DAMAGE, 12))
        assert (arena.fight.over, arena.fight.delve.rerolls) == (True, 1)
        with pytest.raises(turns.OffScript, match="never asked"):
            arena.play(
                lambda fight: turns.first_aid(fight, arena[0], arena[0]),
                (Roll.FIRST_AID, 16),
                Reroll.LEADERSHIP,
            )

    def test_without_the_rule_there_is_no_roll(self):
        arena = duel(ann(leader=True), better_leadership=False)
        with pytest.raises(IllegalPlan, match="better_leadership"):
            turns.make_plans(arena.fight)


def win(delve):
    arena = duel(None, bob(hp=1), delve=delve, ground=CRYPT)
    arena.turn(STRIKE, HIT, TAKE_IT, (Roll.DAMAGE, 12))
    assert arena.fight.winner == "ours"


def with_a_friend_down(delve, **settings):
    """Cy has passed out beside Ann, whose turn it is."""
    arena = duel(None, None, friend(injury=100), delve=delve, ground=CRYPT, **settings)
    arena.rest()
    arena.rest()
    arena.rest((Roll.CONSCIOUSNESS, 12))
    return arena


class TestFightingWithdrawal:
    @pytest.mark.parametrize(
        ("yards", "settings", "fled"),
        [(19, {}, True), (18, {}, False), (4, {"escape_yards": 5}, True)],
    )
    def test_is_played_out_until_she_is_clear(self, yards, settings, fled):
        arena = duel(yards=yards, **settings)
        arena.turn(Plan(path=((-1, 0),), flee=True))
        assert (arena[0].status is Status.FLED) is fled

    def test_costs_nothing_and_a_later_win_earns_the_award(self):
        delve = Delve("ours")
        duel(yards=20, delve=delve, ground=CRYPT).turn(Plan(flee=True))
        assert delve.award() == 0
        win(delve)
        assert delve.award() == 3

    def test_the_unconscious_are_left_unless_carried(self):
        arena = with_a_friend_down(Delve("ours"), yards=20)
        arena.turn(Plan(flee=True))
        assert arena[2].on_field
        with pytest.raises(IllegalPlan, match="carried nobody"):
            turns.reward_rescue(arena.fight, arena[0], 1)

    def test_a_rescue_can_earn_points(self):
        delve = Delve("ours")
        arena = with_a_friend_down(delve, yards=20)
        arena.turn(Plan(carry=2, ready=10, flee=True))
        turns.reward_rescue(arena.fight, arena[0], 2)
        assert (arena[2].on_field, delve.award()) == (False, 2)

    def test_a_burden_halves_her_move(self):
        arena = with_a_friend_down(Delve("ours"), yards=9)
        arena.turn(Plan(carry=2, ready=10))
        arena.rest()
        assert "10 MP buy 3" in arena.refusal(Plan(path=east(4), move=10))


class TestPanickedRetreat:
    def test_takes_everyone_away_at_once_and_costs_a_point(self):
        delve = Delve("ours", awards={"Gate": 5})
        arena = with_a_friend_down(delve)
        arena.play(turns.panicked_retreat, "flee")
        assert [arena[0].on_field, arena[2].on_field, delve.award()] == [False, False, 4]
        arena.turn()
        assert arena.fight.over

    def test_needs_everyone_to_agree(self):
        delve = Delve("ours")
        arena = duel(None, None, friend(), delve=delve)
        arena.play(turns.panicked_retreat, "flee", "stay")
        assert (arena[0].status, delve.award()) == (Status.FIGHTING, 0)

    def test_the_encounter_is_worth_nothing_even_if_won_later(self):
        delve = Delve("ours")
        duel(delve=delve, ground=CRYPT).play(turns.panicked_retreat)
        win(delve)
        assert delve.award() == -1

    def test_comes_too_late_once_everyone_is_down(self):
        arena = duel(ann(injury=100), delve=Delve("ours"))
        arena.rest((Roll.CONSCIOUSNESS, 12))
        with pytest.raises(IllegalPlan, match="too late"):
            turns.panicked_retreat(arena.fight)

    def test_is_a_rule_that_can_be_off(self):
        with pytest.raises(IllegalPlan, match="panicked_retreat"):
            turns.panicked_retreat(duel(delve=Delve("ours"), panicked_retreat=False).fight)
