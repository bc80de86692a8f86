"""The advisor at the table."""

from footwork.engine.state.fighter import Fighter
from footwork.engine.state.threat import Threat
from footwork.table.draft import DefenseDraft, Draft, from_defense
from footwork.table.planning import Bench
from footwork.table.play import Play
from footwork.table.records import Habits
from footwork.tactics.plain import Plain


def advised_plan(play: Play, who: Fighter, habits: Habits) -> Draft:
    return Bench(play.fight, who, play.marks, habits).usual()


def advised_defense(play: Play, threat: Threat) -> DefenseDraft:
    return from_defense(Plain(threat.defender.character).defend(play.fight, threat))
