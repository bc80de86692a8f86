"""Copies of the fight to plan on. A player's has no secrets in it, so nothing drawn from it can."""

from dataclasses import replace
from typing import Any, Final

from footwork.engine.loop import start_turn
from footwork.engine.resolution.fumbles import GUARD_DOWN
from footwork.engine.state.conditions import Status
from footwork.engine.state.fight import Fight
from footwork.engine.state.fighter import Fighter
from footwork.engine.state.stance import NO_GUARD
from footwork.engine.values.body import Body
from footwork.engine.values.character import Character
from footwork.engine.values.damage import Damage
from footwork.engine.values.dice import Dice
from footwork.engine.values.traits import Traits
from footwork.engine.values.weapon import Weapon
from footwork.formats import saved
from footwork.table.play import Play
from footwork.table.wording import UNSEEN
from footwork.tactics.standins import NOBODY_MUCH

TYPICAL_SKILL: Final = 12
TYPICAL_DEFENSE: Final = 9
_SEEN: Final = (
    "status", "on_field", "at", "facing", "posture", "main_hand", "off_hand", "db", "stun",
    "crippled", "right_arm", "left_arm", "can_stand", "invisible", "holding", "held_by", "pinned",
    "snagged_by", "carrying",
)  # fmt: skip
_looks: Final[dict[int, tuple[Character, Character]]] = {}


def _typical(weapon: Weapon) -> Weapon:
    return replace(
        weapon,
        level=TYPICAL_SKILL,
        damage=Damage(Dice(1, 1), weapon.damage.type),
        parry=None if weapon.parry is None else TYPICAL_DEFENSE,
        block=None if weapon.block is None else TYPICAL_DEFENSE,
        spell="",
    )


def _look_of(sheet: Character) -> Character:
    """An ordinary fighter of that shape and size, with those weapons and no armor."""
    if id(sheet) not in _looks:
        bare = NOBODY_MUCH.body.torso.armor
        look = replace(
            NOBODY_MUCH,
            name=sheet.name,
            sm=sheet.sm,
            body=Body(tuple(replace(each, armor=bare) for each in sheet.body.locations)),
            weapons=tuple(_typical(each) for each in sheet.weapons),
            traits=Traits(cold_bodied=sheet.traits.cold_bodied, no_legs=sheet.traits.no_legs),
        )
        _looks[id(sheet)] = (sheet, look)
    return _looks[id(sheet)][1]


def copy_to_plan_on(play: Play, asked: Fighter | None, player: bool, open_numbers: bool) -> Fight:
    """Everyone but `asked`, whose turn has begun already, is as his next turn will find him."""
    real, state = play.fight, saved.encode_fight(play.fight)
    entrants, masked = list(real.encounter.entrants), []
    for who in play.foes if player else []:
        entrant = entrants[who.id]
        if who.id in play.marks.hidden:
            entrants[who.id] = replace(entrant, name=UNSEEN, character=NOBODY_MUCH)
            gone = {"status": saved.encode(Status.DEAD), "on_field": False}
            state["fighters"][who.id] = {"state": gone, "gear": [{}]}
        elif not open_numbers:
            look = _look_of(who.character)
            entrants[who.id] = replace(entrant, character=look, injury=0, fatigue=0)
            state["fighters"][who.id] = _seen(state["fighters"][who.id]["state"], look)
            masked.append(who)
    for id in play.marks.gone:
        entrants[id] = replace(entrants[id], name=UNSEEN)
    encounter = replace(real.encounter, entrants=tuple(entrants))
    fight = saved.decode_fight(state, encounter, real.referee)
    for who in masked:
        twin = fight.fighters[who.id]
        twin.effects = tuple(each for each in who.effects if each.name == GUARD_DOWN)
        if who.stance.melee is not NO_GUARD:
            fight.turn_system.open(fight, twin)
    for who in fight.fighters:
        if (asked is None or who.id != asked.id) and (not player or play.in_party(who)):
            start_turn(fight, who)
            who.acrobatics = 0
    return fight


def _seen(state: dict[str, Any], look: Character) -> dict[str, Any]:
    kept = {name: state[name] for name in _SEEN if name in state}
    return {"state": kept, "gear": [{} for _ in look.gear]}
