"""What one hit does to an unhurt target, from damage as a player types it."""

from collections.abc import Iterator
from typing import Any

from footwork.engine.resolution.injury import remarks_on
from footwork.engine.resolution.survival import death_checks, dies_outright
from footwork.engine.resolution.wounds import Blow, Wound, basic_damage, wound
from footwork.engine.values.body import Part
from footwork.engine.values.character import Character
from footwork.engine.values.damage import DamageType
from footwork.engine.values.errors import FootworkError
from footwork.engine.values.rules import Rules
from footwork.formats.narration import arithmetic
from footwork.formats.notation import parse_damage


def typed_blow(victim: Character, damage: str, at: str) -> Blow:
    blow = Blow(parse_damage(damage), victim.body.find(at))
    if blow.dice > 0 or blow.damage.type is DamageType.AFFLICTION or blow.damage.follow_up:
        raise FootworkError(f'"{damage}" is not one rolled hit. Give the total, as in "9 cut".')
    if blow.location.part in (Part.EYE, Part.VITALS) and not blow.damage.is_pinpoint():
        raise FootworkError(
            f"Only impaling, piercing and tight-beam attacks can hit the {at} (B399). "
            "Name another location."
        )
    return blow


def wound_from(victim: Character, blow: Blow, rules: Rules) -> Wound:
    return wound(victim, blow, basic_damage(blow, 0), rules)


def hit_json(victim: Character, blow: Blow, result: Wound) -> dict[str, Any]:
    left = victim.hp - result.injury
    return {
        "name": victim.name,
        "location": result.location.name,
        "basic": result.basic,
        "dr": result.dr,
        "penetrating": result.penetrating,
        "multiplier": result.multiplier,
        "injury": result.injury,
        "fatigue": result.fatigue,
        "hp": left,
        "shock": result.shock,
        "major_wound": result.major_wound,
        "crippled": result.crippled,
        "destroyed": result.destroyed,
        "knockdown": result.knockdown_modifier if result.knockdown else None,
        "knockback": result.knockback,
        "death_checks": 0 if dies_outright(victim, left) else death_checks(victim, victim.hp, left),
        "dead": dies_outright(victim, left),
        "remarks": list(remarks_on(blow, result)),
    }


def hit_lines(victim: Character, blow: Blow, result: Wound) -> Iterator[str]:
    hit = hit_json(victim, blow, result)
    sums = arithmetic(result.basic, result.dr, result.multiplier, result.injury, hit["remarks"])
    yield f"{victim.name} takes {blow.damage} to the {result.location.name}."
    yield f"{sums}, leaving {hit['hp']} of {victim.hp} HP."
    modifier = f" at {result.knockdown_modifier}" if result.knockdown_modifier else ""
    consequences = [
        (result.fatigue, f"Loses {result.fatigue} FP."),
        (result.shock, f"Shock {result.shock} next turn."),
        (
            result.crippled,
            f"The {result.location.name} is {'destroyed' if result.destroyed else 'crippled'}.",
        ),
        (result.knockdown, f"Roll HT{modifier} against knockdown and stun."),
        (result.knockback, f"Knocked back {result.knockback} yd."),
        (hit["death_checks"], f"HT rolls to stay alive: {hit['death_checks']}."),
        (hit["hp"] <= 0, "Roll HT each turn to stay conscious."),
    ]
    yield from ["Dead."] if hit["dead"] else [words for applies, words in consequences if applies]
