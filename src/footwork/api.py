"""What the commands do, as functions."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from footwork.engine.resolution.wounds import Wound
from footwork.engine.state.events import Event
from footwork.engine.state.fighter import Fighter
from footwork.engine.values.character import Character
from footwork.engine.values.encounter import Encounter
from footwork.engine.values.rules import Rules
from footwork.formats.hit_report import typed_blow, wound_from
from footwork.formats.narration import narrate
from footwork.formats.typed_attack import attack_odds as attack_odds
from footwork.formats.typed_position import Counsel, Position, counsel
from footwork.formats.typed_turn import Turn, spar
from footwork.tactics.autopilot import Autopilot
from footwork.tactics.preview import Preview


@dataclass(frozen=True)
class Story:
    """One fight, played out. `winner` is None for a draw."""

    encounter: Encounter
    seed: int
    winner: str | None
    rounds: int
    turns: int
    events: list[Event]
    fighters: list[Fighter]

    def __str__(self) -> str:
        return "\n".join(narrate(self.encounter, self.events)).lstrip("\n")

    def __repr__(self) -> str:
        return f"Story(seed={self.seed}, winner={self.winner!r}, rounds={self.rounds})"


def fight(encounter: Encounter, seed: int | None = None) -> Story:
    """Plays one fight with each fighter's tactics. With no seed, it picks one."""
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    log: list[Event] = []
    played = Autopilot(encounter).fight(seed, log)
    return Story(encounter, seed, played.winner, played.round, played.turns, log, played.fighters)


def plan(
    character: Character,
    *,
    rules: Rules | None = None,
    against: Character | None = None,
    **turn: Any,
) -> Preview:
    """Prices one turn, given as the fields of `Turn`: `plan(jack, attack=10, defense=10)`."""
    return spar(character, Turn(**turn), rules, against).preview()


def injury(victim: Character, damage: str, at: str = "torso", rules: Rules | None = None) -> Wound:
    """What one rolled hit, such as "9 cut", does to an unhurt target."""
    return wound_from(victim, typed_blow(victim, damage, at), rules or Rules())


def advise(
    character: Character,
    against: Character | Sequence[Character],
    *,
    rules: Rules | None = None,
    **position: Any,
) -> Counsel:
    """The best plans, given the fields of `Position`: `advise(jack, orc, lean="cautious")`."""
    foes = [against] if isinstance(against, Character) else against
    return counsel(character, foes, Position(**position), rules)
