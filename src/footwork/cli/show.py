"""`footwork show`: a character as we understood it."""

from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from footwork.cli.output import AsJson, console, print_json
from footwork.engine.values.armor import NO_DR, Armor
from footwork.engine.values.character import Character
from footwork.engine.values.damage import DamageType
from footwork.engine.values.errors import FootworkError
from footwork.engine.values.weapon import Weapon
from footwork.formats.characters import load_character, writer
from footwork.formats.characters.build import ENCUMBRANCE
from footwork.formats.characters.traits import book_names
from footwork.formats.characters.words import spelled
from footwork.formats.notation import dr_text

if TYPE_CHECKING:
    from rich.table import Table

_SCORES = ("st", "dx", "iq", "ht", "will", "per", "hp", "fp", "speed", "move", "dodge", "db", "sm")


def show(
    sheet: str,
    /,
    *,
    as_json: AsJson = False,
    toml: Annotated[bool, Parameter(negative="")] = False,
) -> None:
    """Show a character as we understood it.

    Parameters
    ----------
    sheet
        A GCS, GCA5, Foundry, TOML or stat-block file, or an example such as "ogre".
    toml
        Print it as our TOML, to correct and load again.
    """
    if as_json and toml:
        raise FootworkError("--json and --toml do not go together. Choose one.")
    character = load_character(sheet)
    if as_json:
        print_json(report(character))
    elif toml:
        print(writer.character_to_toml(character), end="")
    else:
        _print(character)


def report(character: Character) -> dict[str, Any]:
    body = character.body
    # "arm" and "leg" are there beside "right arm" and "hind leg".
    parts = dict.fromkeys(["torso", *(spelled(each.part) for each in body.locations)])
    names = dict.fromkeys([*(each.name for each in body.locations), *parts])
    return {
        "name": character.name,
        **{key: getattr(character, key) for key in _SCORES},
        "encumbrance": character.encumbrance,
        "mp": character.mp,
        "dr": {name: body.names[name].armor.against(DamageType.CUTTING) for name in names},
        "weapons": [_weapon_report(weapon) for weapon in character.weapons],
        "traits": book_names(character.traits),
        "skills": character.skills,
        "spells": [writer.spell_row(spell) for spell in character.spells],
        "unmodelled": list(character.unmodelled),
    }


def _weapon_report(weapon: Weapon) -> dict[str, Any]:
    keys = ("name", "usage", "skill", "level", "parry", "block", "db", "unbalanced", "fencing")
    return {
        **{key: getattr(weapon, key) for key in keys},
        "damage": str(weapon.damage),
        "kind": "ranged" if weapon.ranged else "melee",
        "grip": spelled(weapon.grip),
        **(writer.ranged_columns(weapon) or {"reach": writer.reach_text(weapon)}),
    }


def _print(character: Character) -> None:
    out = console()
    out.print(character.name, style="bold")
    for keys in (_SCORES[:6], _SCORES[6:]):
        out.print("  ".join(f"{_title(key)} {getattr(character, key):g}" for key in keys))
    if character.encumbrance:
        out.print(f"{ENCUMBRANCE[character.encumbrance].capitalize()} encumbrance")
    if character.mp is not None:
        out.print(f"{character.mp} MP a turn")
    places: dict[str, list[str]] = {}
    for location in character.body.locations:
        places.setdefault(_armor_text(location.armor), []).append(location.name)
    melee = [
        (*_attack(each), writer.reach_text(each), writer.parry_text(each), each.block or "")
        for each in character.weapons
        if each.ranged is None
    ]
    ranged = [
        (*_attack(each), *writer.ranged_columns(each).values())
        for each in character.weapons
        if each.ranged
    ]
    for headings, rows in (
        ("Melee|Skill|Damage|Reach|Parry|Block", melee),
        ("Ranged|Skill|Damage|Acc|Range|RoF|Shots|Bulk|Rcl", ranged),
        ("DR|Where", [(dr, ", ".join(names)) for dr, names in places.items()]),
    ):
        if rows:
            out.print("", _table(headings.split("|"), rows))
    lists = {
        "Traits": book_names(character.traits),
        "Skills": [f"{name}-{level}" for name, level in character.skills.items()],
        "Spells": [f"{spell.name}-{spell.level}" for spell in character.spells],
    }
    for heading, entries in lists.items():
        if entries:
            out.print(f"\n{heading}: {'; '.join(entries)}")
    if character.unmodelled:
        out.print("\nNot modelled", style="bold")
        out.print("\n".join(f"- {note}" for note in character.unmodelled))


def _title(key: str) -> str:
    return key.upper() if len(key) == 2 else key.title()


def _attack(weapon: Weapon) -> tuple[str, int, str]:
    return weapon.label, weapon.level, f"{weapon.damage}{' a point' if weapon.spell else ''}"


def _armor_text(armor: Armor) -> str:
    own = {"natural": armor.natural, "Tough Skin": armor.tough_skin}
    pieces = [writer.worn_text(armor), *(f"{dr_text(d)} {n}" for n, d in own.items() if d != NO_DR)]
    pieces += [f"{armor.bone} bone"] if armor.bone else []
    return " + ".join(each for each in pieces if each != "0") or "0"


def _table(headings: list[str], rows: list[Any]) -> "Table":
    from rich.table import Column, Table

    table = Table(*(Column(each, overflow="fold") for each in headings), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(str, row))
    return table
