"""The exact odds: their speed beside icepool's, and how well they agree with it and with play.

    python benchmarks/odds.py [speed] [sampled]

The icepool model comes from ../shared. Run it on the compiled wheel.
"""

import random
import runpy
import statistics
import sys
import time
from pathlib import Path

from footwork import Rules
from footwork.api import attack_odds

ROOT = Path(__file__).resolve().parents[1]
RULES = Rules.preset("basic", critical_tables=False)


def grid(kinds, count, bursts):
    rng = random.Random(count)
    return [
        (rng.randint(6, 20), rng.choice([None, *range(6, 16)]), rng.randint(1, 6))
        + (rng.randint(-2, 3), rng.randint(0, 10), rng.choice(kinds))
        + ((rng.choice([3, 3, 5, 8, 10, 15, 20]), rng.randint(1, 4)) if bursts else ())
        for _ in range(count)
    ]


def ours(skill, defense, dice, adds, dr, kind, shots=1, recoil=1):
    damage = f"{dice}d{adds:+d} {kind}"
    return attack_odds(
        skill=skill, defense=defense, damage=damage, dr=dr, shots=shots, recoil=recoil, rules=RULES
    ).injury


def timed(model, cases):
    began = time.process_time()
    for case in cases:
        model(*case)
    return (time.process_time() - began) / len(cases)


def speed():
    """Neither side keeps results. Both keep their tables of dice, and ours its parsed damage."""
    oracle = runpy.run_path(str(ROOT.parent / "shared" / "bench" / "icepool_odds.py"))
    kinds = list(oracle["WOUNDING"])
    for name, theirs, cases, target in (
        ("single attacks", oracle["injury_distribution"], grid(kinds, 5000, False), 5),
        ("bursts", oracle["rapid_fire_distribution"], grid(kinds, 300, True), 20),
    ):
        pairs = [(ours(*case), theirs(*case)) for case in cases]
        error = max(abs(a.get(n, 0) - b.get(n, 0)) for a, b in pairs for n in {*a, *b})
        runs = [(timed(theirs, cases), timed(ours, cases)) for _ in range(5)]
        ratio = statistics.median(slow / fast for slow, fast in runs)
        slow, fast = (1e6 * min(times) for times in zip(*runs, strict=True))
        print(
            f"{name}: {ratio:.1f} times icepool (target {target}), {fast:.1f} and {slow:.0f} µs a "
            f"case; greatest difference in {len(cases):,} cases {float(error):.1e}"
        )


def sampled(times=50_000):
    sys.path.insert(0, str(ROOT / "tests"))
    test = runpy.run_path(str(ROOT / "tests" / "tactics" / "test_odds.py"))
    for name in test["CASES"]:
        worst = test["surprise"](*test["staged"](name), times)
        print(f"{name}: the worst count in {times:,} turns is {worst:.1f} standard deviations out")


if __name__ == "__main__":
    for part in sys.argv[1:] or ["speed", "sampled"]:
        {"speed": speed, "sampled": sampled}[part]()
