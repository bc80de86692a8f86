"""A fight as one fighter's player knows it: he sees what his foes hold, but not their sheets."""

from dataclasses import replace
from typing import Final

from footwork.engine.resolution.vigor import is_reeling
from footwork.engine.state.conditions import Status
from footwork.engine.state.copies import copy_fight
from footwork.engine.state.fight import Fight
from footwork.engine.state.fighter import Fighter
from footwork.engine.values.armor import Armor, layer
from footwork.engine.values.body import SKULL_DR, Body, Part
from footwork.engine.values.character import Character
from footwork.engine.values.damage import Damage, DamageType
from footwork.engine.values.dice import Dice, swing, thrust
from footwork.engine.values.traits import Traits
from footwork.engine.values.weapon import Quality, Weapon
from footwork.tactics.odds.loaded import Loaded

# What every foe is taken to have.
SKILL: Final = 12
DEFENSE: Final = 9
DODGE: Final = 8
DR: Final = 2
HT: Final = 11


def _looks_like(character: Character) -> Character:
    """An ordinary warrior of that size and shape, with those weapons."""
    st = max(1, round(11 * 1.5 ** max(-6, min(10, character.sm))))
    locations = [
        replace(
            each,
            armor=Armor(
                rigid=layer(0 if each.part is Part.EYE else DR),
                bone=SKULL_DR if each.part is Part.SKULL else 0,
            ),
        )
        for each in character.body.locations
    ]
    weapons = tuple([_as_seen(weapon, st) for weapon in character.weapons])
    traits = Traits(no_legs=character.traits.no_legs, invisible=character.traits.invisible)
    body, name, sm = Body(tuple(locations)), character.name, character.sm
    return Character(
        name, st, 11, 10, HT, 10, 10, st, HT, 5.5, 5, DODGE, body, weapons, traits, sm=sm
    )


def _as_seen(weapon: Weapon, st: int) -> Weapon:
    kind = weapon.damage.type
    dice = (swing(st) if weapon.swung else thrust(st)).plus(1 if weapon.is_held else 0)
    if not weapon.muscle_powered:
        dice = Dice(0 if kind is DamageType.AFFLICTION else 2)
    return replace(
        weapon,
        level=SKILL,
        damage=Damage(dice, kind),
        parry=None if weapon.parry is None else DEFENSE,
        block=None if weapon.block is None else DEFENSE,
        unready_after=False,
        quality=Quality.GOOD,
        mastered=False,
        martial=False,
        nimble=False,
    )


def as_known_to(fight: Fight, who: Fighter, secret: bool) -> Fight:
    """A copy to work on. With `secret`, nothing in it comes from a foe's numbers or his MP."""
    copy = copy_fight(fight, Loaded())
    guesses: dict[int, Character] = {}
    for real in fight.fighters if secret else []:
        if real.side != who.side:
            guess = guesses.get(id(real.character)) or _looks_like(real.character)
            guesses[id(real.character)] = guess
            entrant = replace(real.entrant, character=guess, injury=0, fatigue=0)
            foe = copy.fighters[real.id] = Fighter(real.id, entrant, real.side)
            _copy_what_shows(real, foe)
            copy.turn_system.open(copy, foe)
            if real.id in who.unnoticed:
                foe.status, foe.on_field = Status.FLED, False
    return copy


def _copy_what_shows(real: Fighter, foe: Fighter) -> None:
    foe.status, foe.on_field, foe.turn, foe.stun = real.status, real.on_field, real.turn, real.stun
    foe.at, foe.facing, foe.posture = real.at, real.facing, real.posture
    foe.main_hand, foe.off_hand, foe.db = real.main_hand, real.off_hand, real.db
    foe.right_arm, foe.left_arm, foe.can_stand = real.right_arm, real.left_arm, real.can_stand
    foe.holding, foe.held_by, foe.pinned = real.holding, real.held_by, real.pinned
    foe.invisible, foe.missile, foe.snagged_by = real.invisible, real.missile, real.snagged_by
    foe.hp = foe.hp // 4 if is_reeling(real) else foe.hp
    foe.stance.retreated_from, foe.stance.blocked = real.stance.retreated_from, real.stance.blocked
    for index, gear in enumerate(foe.gear):
        seen = real.gear[index]
        gear.place, gear.unready, gear.stuck_in = seen.place, seen.unready, seen.stuck_in
        gear.parries, gear.parried_on, gear.loaded = seen.parries, seen.parried_on, seen.loaded
        gear.attacked_on = seen.attacked_on
