"""The fighters of an encounter, listed before a fight and after it."""

from collections.abc import Iterable, Iterator

from footwork.engine.state.fighter import Fighter
from footwork.engine.values.encounter import Encounter


def unmodelled_in(encounter: Encounter) -> dict[str, list[str]]:
    """By character, for those that have anything."""
    found: dict[str, list[str]] = {}
    for entrant in encounter.entrants:
        listed = found.get(entrant.character.name, [])
        if entrant.character.unmodelled:
            found[entrant.character.name] = list(
                dict.fromkeys([*listed, *entrant.character.unmodelled])
            )
    return found


def line_up(encounter: Encounter) -> Iterator[str]:
    for side in encounter.sides:
        yield f"  {side}: " + ", ".join(
            each.name for each in encounter.entrants if each.side == side
        )
    if encounter.light:
        yield f"  light: {encounter.light}"
    for name, things in unmodelled_in(encounter).items():
        yield f"  not modelled for {name}: " + "; ".join(things)


def aftermath(fighters: Iterable[Fighter]) -> Iterator[str]:
    for who in fighters:
        state = [] if who.active else [who.status.name.lower()]
        state += [f"{each.name} crippled" for each in who.crippled]
        yield ", ".join([f"  {who.name}: HP {who.hp}/{who.character.hp}", *state])
