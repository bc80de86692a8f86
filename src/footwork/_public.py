"""The names that `import footwork` offers."""

from footwork.api import Story, advise, attack_odds, fight, injury, plan
from footwork.engine.loop import begin, join, play, set_up, take_turn
from footwork.engine.resolution.fright import fright_check
from footwork.engine.resolution.healing import battle_fatigue, first_aid, time_passes
from footwork.engine.resolution.party import make_plans, panicked_retreat, reward_rescue
from footwork.engine.state import events
from footwork.engine.state.conditions import Status, Stun
from footwork.engine.state.delve import Delve
from footwork.engine.state.fight import Fight, Referee
from footwork.engine.state.fighter import Fighter
from footwork.engine.state.maneuver import Effort, Maneuver
from footwork.engine.state.plan import (
    Act,
    Combo,
    Focus,
    Plan,
    Ready,
    Strike,
    Task,
    Trigger,
    Upgrades,
    Wait,
)
from footwork.engine.state.questions import Choice, Reroll, Roll
from footwork.engine.state.threat import Defend, Defense, Threat
from footwork.engine.values.character import Character
from footwork.engine.values.encounter import Encounter
from footwork.engine.values.errors import BadFile, BadSetting, FootworkError, IllegalPlan
from footwork.engine.values.posture import Posture
from footwork.engine.values.rules import Rules
from footwork.formats.card import card_html, make_card
from footwork.formats.characters import (
    character_from_dict,
    example_characters,
    load_character,
    read_character,
)
from footwork.formats.encounters import encounter_from_dict, example_encounters, load_encounter
from footwork.formats.narration import narrate
from footwork.formats.rule_sets import load_rules
from footwork.formats.turn_options import Turn
from footwork.formats.typed_turn import spar
from footwork.formats.vtt import export
from footwork.lab.compare import Comparison, balance, compare
from footwork.lab.exports import to_csv, to_dict
from footwork.lab.intervals import Estimate
from footwork.lab.report import write_report
from footwork.lab.simulate import Simulation, simulate
from footwork.script import OffScript, Script
from footwork.tactics.advice.advisor import Advice, appraise
from footwork.tactics.advice.defending import advise_defense
from footwork.tactics.odds.tally import Odds
from footwork.tactics.odds.turn import plan_odds
from footwork.tactics.preview import Preview, preview

__all__ = [
    "Act",
    "Advice",
    "BadFile",
    "BadSetting",
    "Character",
    "Choice",
    "Combo",
    "Comparison",
    "Defend",
    "Defense",
    "Delve",
    "Effort",
    "Encounter",
    "Estimate",
    "Fight",
    "Fighter",
    "Focus",
    "FootworkError",
    "IllegalPlan",
    "Maneuver",
    "Odds",
    "OffScript",
    "Plan",
    "Posture",
    "Preview",
    "Ready",
    "Referee",
    "Reroll",
    "Roll",
    "Rules",
    "Script",
    "Simulation",
    "Status",
    "Story",
    "Strike",
    "Stun",
    "Task",
    "Threat",
    "Trigger",
    "Turn",
    "Upgrades",
    "Wait",
    "advise",
    "advise_defense",
    "appraise",
    "attack_odds",
    "balance",
    "battle_fatigue",
    "begin",
    "card_html",
    "character_from_dict",
    "compare",
    "encounter_from_dict",
    "events",
    "example_characters",
    "example_encounters",
    "export",
    "fight",
    "first_aid",
    "fright_check",
    "injury",
    "join",
    "load_character",
    "load_encounter",
    "load_rules",
    "make_card",
    "make_plans",
    "narrate",
    "panicked_retreat",
    "plan",
    "plan_odds",
    "play",
    "preview",
    "read_character",
    "reward_rescue",
    "set_up",
    "simulate",
    "spar",
    "take_turn",
    "time_passes",
    "to_csv",
    "to_dict",
    "write_report",
]
