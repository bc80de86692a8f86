"""The map: axial hexes a yard across, and the six facings (B384)."""

from enum import Enum, auto
from typing import Final, TypeAlias

Hex: TypeAlias = tuple[int, int]

# Facings run clockwise: 0 east, 1 south-east, 2 south-west, 3 west, 4 north-west, 5 north-east.
EAST: Final = 0
WEST: Final = 3


class Arc(Enum):
    FRONT = auto()
    RIGHT = auto()
    LEFT = auto()
    BACK = auto()


def distance(a: Hex, b: Hex) -> int:
    q, r = a[0] - b[0], a[1] - b[1]
    return max(max(abs(q), abs(r)), abs(q + r))


def neighbor(at: Hex, facing: int) -> Hex:
    q = 1 if facing in (0, 5) else -1 if facing in (2, 3) else 0
    r = 1 if facing in (1, 2) else -1 if facing in (4, 5) else 0
    return at[0] + q, at[1] + r


def direction(start: Hex, end: Hex) -> int:
    """The facing that points most nearly from one hex to another."""
    q, r = end[0] - start[0], end[1] - start[1]
    east, southeast, southwest = 2 * q + r, q + 2 * r, r - q
    if abs(east) >= abs(southeast) and abs(east) >= abs(southwest):
        return 0 if east >= 0 else 3
    if abs(southeast) >= abs(southwest):
        return 1 if southeast > 0 else 4
    return 2 if southwest > 0 else 5


def turns_between(facing: int, other: int) -> int:
    """Hex sides to turn, the short way round."""
    sides = abs(facing - other)
    return min(sides, 6 - sides)


def arc(at: Hex, facing: int, other: Hex) -> Arc:
    """Where `other` lies for someone at `at`. His own hex, and any tie, counts toward the front."""
    q, r = other[0] - at[0], other[1] - at[1]
    for _ in range(facing):
        q, r = q + r, -q
    ahead = 2 * q + r
    if ahead >= 0:
        return Arc.FRONT
    if 3 * abs(r) < -ahead:
        return Arc.BACK
    return Arc.RIGHT if r > 0 else Arc.LEFT


def between(start: Hex, end: Hex) -> list[Hex]:
    """The hexes that a straight line crosses, without its two ends. The same both ways."""
    yards = distance(start, end)
    line: list[Hex] = []
    for step in range(1, yards):
        # The nudge keeps a line along a hex edge on one side of it.
        q = start[0] + (end[0] - start[0]) * step / yards + 1e-6
        r = start[1] + (end[1] - start[1]) * step / yards + 2e-6
        near_q, near_r, near_s = round(q), round(r), round(-q - r)
        off_q, off_r, off_s = abs(near_q - q), abs(near_r - r), abs(near_s + q + r)
        if off_q > off_r and off_q > off_s:
            near_q = -near_r - near_s
        elif off_r > off_s:
            near_r = -near_q - near_s
        line.append((near_q, near_r))
    return line
