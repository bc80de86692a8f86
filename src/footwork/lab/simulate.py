"""Playing an encounter many times."""

import time
from collections import Counter
from dataclasses import dataclass

from footwork.engine.values.encounter import Encounter
from footwork.tactics.autopilot import COMPILED, Autopilot, play_batch


@dataclass(frozen=True)
class Simulation:
    fights: int
    turns: int
    draws: int
    wins: dict[str, int]
    seconds: float
    compiled: bool


def simulate(encounter: Encounter, fights: int = 1000, seed: int = 0) -> Simulation:
    start = time.perf_counter()
    wins, turns = play_batch(Autopilot(encounter), seed << 32, fights)
    by_side = Counter(dict(zip(encounter.sides, wins, strict=False)))
    seconds = time.perf_counter() - start
    return Simulation(fights, turns, wins[-1], dict(by_side), seconds, COMPILED)
