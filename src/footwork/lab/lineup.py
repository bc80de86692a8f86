"""Changing who is in an encounter, so that it is set out as an edited file would set it out."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any, Final

from footwork.engine.values.character import Character
from footwork.engine.values.encounter import Encounter, Entrant
from footwork.engine.values.errors import FootworkError
from footwork.engine.values.hexes import Hex, distance
from footwork.engine.values.rules import Rules
from footwork.formats.encounters import FURTHEST, MOST_FIGHTERS, encounter_from_dict
from footwork.lab.groups import unnumbered

_ANY: Final = -2  # in place of a weapon: whatever suits the new encounter


class Lineup:
    """`yards` is between the battle lines, or None if the fighters were placed one by one."""

    def __init__(self, encounter: Encounter) -> None:
        self.original = encounter
        self.yards: int | None = None
        self.swapped = False
        given = list(encounter.entrants)
        apart = distance(given[0].at, given[encounter.side_of.index(1)].at)
        # Three or more sides stand in a ring, only about that far apart.
        for yards in sorted(range(max(1, apart - 2), apart + 3), key=lambda y: abs(y - apart)):
            usual = self._set_out(given, encounter.rules, min(yards, FURTHEST))
            if [each.at for each in usual] == [each.at for each in given]:
                self.yards = yards
                break
        else:
            usual = self._set_out(given, encounter.rules, None)
        self.entrants = [
            replace(his, weapon=_ANY) if _arms(his) == _arms(default) else his
            for his, default in zip(given, usual, strict=True)
        ]

    def recount(self, ids: list[int], wanted: int) -> None:
        """The last copies go, or new ones stand beside them."""
        entrants = self.entrants
        kinds = dict.fromkeys(f"{entrants[i].side} {unnumbered(entrants[i])}" for i in ids)
        if len(kinds) > 1:
            raise FootworkError(f"name one kind of fighter: {' or '.join(kinds)}.")
        if len(entrants) - len(ids) + wanted > MOST_FIGHTERS:
            raise FootworkError(f"an encounter holds at most {MOST_FIGHTERS} fighters.")
        if wanted == len(ids):
            return
        for index in ids:
            entrants[index] = replace(entrants[index], name=unnumbered(entrants[index]))
        model, taken = entrants[ids[-1]], {each.at for each in entrants} | self.original.walls
        free = (at for at in _around(model.at) if at not in taken)
        more = [replace(model, at=next(free), leader=False) for _ in range(wanted - len(ids))]
        entrants[ids[-1] + 1 : ids[-1] + 1] = more
        for index in reversed(ids[wanted:]):
            del entrants[index]
        if not any(each.side == model.side for each in entrants):
            raise FootworkError(f"that leaves nobody in {model.side}. Keep at least one.")

    def recast(self, index: int, character: Character) -> None:
        self.entrants[index] = replace(
            self.entrants[index], character=character, name=character.name, weapon=_ANY
        )

    def move_apart(self, yards: int) -> None:
        self._require_lines()
        self.yards = yards

    def swap(self) -> None:
        """The sides change ends, and their order in the list."""
        self._require_lines()
        sides = list(dict.fromkeys(each.side for each in self.entrants))
        self.entrants.sort(key=lambda each: -sides.index(each.side))
        self.swapped = not self.swapped

    def _require_lines(self) -> None:
        if self.yards is None:
            raise FootworkError("these fighters have hexes of their own. Move them in the file.")

    def encounter(self, rules: Rules, light: int) -> Encounter:
        entrants = []
        placed = self._set_out(self.entrants, rules, self.yards)
        for his, usual in zip(self.entrants, placed, strict=True):
            weapon, off_hand = _arms(usual if his.weapon == _ANY else his)
            facing = usual.facing if self.swapped else his.facing
            place: dict[str, Any] = {"name": usual.name, "at": usual.at, "facing": facing}
            entrants.append(replace(his, weapon=weapon, off_hand=off_hand, **place))
        return replace(self.original, entrants=tuple(entrants), rules=rules, light=light)

    def _set_out(
        self, entrants: list[Entrant], rules: Rules, yards: int | None
    ) -> tuple[Entrant, ...]:
        """Numbered, placed and armed as the file reader does it."""
        rows = [
            {"sheet": each.character, "side": each.side, "name": each.name}
            | ({"at": each.at} if yards is None else {})
            for each in entrants
        ]
        table = {"fighters": rows, "distance": yards or 1, "walls": list(self.original.walls)}
        return encounter_from_dict(table, source=self.original.name, rules=rules).entrants


def _arms(entrant: Entrant) -> tuple[int, int]:
    return entrant.weapon, entrant.off_hand


def _around(center: Hex) -> Iterator[Hex]:
    for yards in count(1):
        across = range(-yards, yards + 1)
        ring = ((center[0] + q, center[1] + r) for q in across for r in across)
        yield from (at for at in ring if distance(center, at) == yards)
