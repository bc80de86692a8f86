from dataclasses import asdict

from footwork.cli.options import EncounterFile, RuleSet, Seed, Settings
from footwork.cli.output import AsJson, print_json
from footwork.formats.encounters import load_encounter
from footwork.formats.rule_sets import load_rules
from footwork.lab import simulate as lab


def simulate(
    encounter: EncounterFile,
    /,
    *,
    fights: int = 1000,
    seed: Seed = None,
    rules: RuleSet = None,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    loaded = load_encounter(encounter, load_rules(rules) if rules else None, settings or ())
    result = lab.simulate(loaded, fights, seed or 0)
    if as_json:
        print_json(asdict(result))
    else:
        print(result)
