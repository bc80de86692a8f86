import pytest

import footwork
from footwork import events, turns
from footwork.engine.values.checks import WAYS
from footwork.tactics.autopilot import Autopilot

SWORD = {"name": "Sword", "level": 14, "damage": "1d+2 cut"}
BOW = {"name": "Bow", "skill": "Bow", "level": 18, "damage": "1d imp", "range": "150/200"}
POST = {"name": "Post", "hp": 500, "speed": 1, "move": 0, "weapons": []}


def doings(fighter, distance=1, rules="full", rounds=6, **encounter):
    """What a plain fighter does about a foe who stands there, one word or two for each event."""
    fighters = [
        {"side": "a", "tactics": "plain"} | fighter,
        {"side": "b", "tactics": "plain", "sheet": POST},
    ]
    table = {"fighters": fighters, "distance": distance, **encounter}
    chosen = footwork.Rules.preset(rules, draw_after=rounds, critical_tables=False)
    words = []
    for event in footwork.fight(footwork.encounter_from_dict(table, rules=chosen), 1).events:
        if isinstance(event, events.Attacked) and event.who == 0:
            words.append(event.weapon)
        elif isinstance(event, events.Moved) and event.who == 0:
            words.append(f"{len(event.path)} yd")
        elif isinstance(event, events.Happened) and event.who == 0:
            words.append(event.thing if event.what.name == "POSTURE" else event.what.name)
    return words


def armed(*weapons, **more):
    return {"sheet": {"name": "Ann", "hp": 100, "weapons": list(weapons)}, **more}


@pytest.mark.parametrize("rules", ["full", "basic"])
class TestUnderBothTurnSystems:
    def test_closes_in(self, rules):
        assert doings(armed(SWORD), 12, rules)[:4] == ["5 yd", "5 yd", "1 yd", "Sword"]

    def test_stands_up_a_posture_at_a_time(self, rules):
        assert doings(armed(SWORD, posture="lying"), 1, rules)[:3] == [
            "kneeling",
            "standing",
            "Sword",
        ]

    def test_draws_a_weapon(self, rules):
        assert doings(armed(SWORD, weapon="none"), 1, rules)[:2] == ["READIES", "Sword"]

    def test_reloads(self, rules):
        archer = armed(BOW | {"shots": "1(2)"})
        assert doings(archer, 30, rules)[:4] == ["Bow", "LOADING", "LOADS", "Bow"]

    def test_goes_round_a_wall(self, rules):
        walls = [[2, -1], [2, 0], [1, 1]]
        assert "Sword" in doings(armed(SWORD), 4, rules, walls=walls)


def test_picks_the_weapon_for_the_range():
    both = armed(SWORD, BOW | {"shots": "1(2)"})
    assert doings(both, 1)[0] == "Sword"
    assert doings(both, 50)[0] == "Bow"


def test_spends_ten_on_attack_and_ten_on_defense():
    fighters = [armed(SWORD, side=side, tactics="plain") for side in "ab"]
    story = footwork.fight(footwork.encounter_from_dict({"fighters": fighters, "distance": 1}), 0)
    first = next(event for event in story.events if isinstance(event, events.Planned))
    assert first.spends == (("Attack", 10), ("Defense", 10))


def test_the_dice_are_three_fair_ones():
    pilot = Autopilot(footwork.load_encounter("duel"), seed=5)
    who = turns.set_up(pilot.encounter, pilot).fighters[0]
    rolls = [pilot.roll(who, turns.Roll.OTHER, 10, None) for _ in range(21600)]
    spread = sum((rolls.count(n) - 100 * WAYS[n]) ** 2 / (100 * WAYS[n]) for n in range(3, 19))
    assert spread < 37.7  # chi-squared with 15 degrees of freedom, at 0.1%
