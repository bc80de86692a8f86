"""The referee of simulated fights: seeded dice, and tactics for every fighter."""

from typing import Final, final

from librt.random import Random
from mypy_extensions import i64

from footwork.engine.loop import play, set_up
from footwork.engine.state.events import Event
from footwork.engine.state.fight import Fight, Referee
from footwork.engine.state.fighter import Fighter
from footwork.engine.state.plan import Plan
from footwork.engine.state.questions import Choice, Reroll, Roll
from footwork.engine.state.threat import Defense, Threat
from footwork.engine.values.checks import Check
from footwork.engine.values.encounter import Encounter
from footwork.engine.values.modifiers import Notes
from footwork.tactics.styles import tactics_for

COMPILED: Final = not __file__.endswith(".py")
SEEDS: Final = 1 << 62


@final
class Autopilot(Referee):
    """It does not pickle: make one in each worker."""

    def __init__(self, encounter: Encounter, seed: int = 0) -> None:
        self.encounter: Final = encounter
        self.tactics: Final = tactics_for(encounter)
        self.random: Final = Random(seed % SEEDS)

    def fight(
        self, seed: int, log: list[Event] | None = None, referee: Referee | None = None
    ) -> Fight:
        """Plays one fight, which depends on the seed alone. A `referee` can stand in front."""
        self.random.seed(seed % SEEDS)
        return play(set_up(self.encounter, self if referee is None else referee, log))

    def roll(self, who: Fighter, why: Roll, target: int, notes: Notes) -> int:
        ways = self.random.randrange(216)
        return 3 + ways // 36 + ways // 6 % 6 + ways % 6

    def dice(self, who: Fighter, why: Roll, count: int) -> int:
        total = i64(count)
        for _ in range(total):
            total += self.random.randrange(6)
        return total

    def draw(self, among: int) -> int:
        return self.random.randrange(among)

    def plan(self, fight: Fight, who: Fighter) -> Plan:
        return self.tactics[who.id].plan(fight, who)

    def defend(self, fight: Fight, threat: Threat) -> Defense:
        return self.tactics[threat.defender.id].defend(fight, threat)

    def choose(self, fight: Fight, who: Fighter, choice: Choice, options: tuple[str, ...]) -> str:
        return self.tactics[who.id].choose(fight, who, choice, options)

    def reroll(self, who: Fighter, why: Roll, check: Check, options: tuple[Reroll, ...]) -> Reroll:
        return self.tactics[who.id].reroll(who, why, check, options)
