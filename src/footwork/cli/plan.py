from typing import Annotated

from cyclopts import Parameter

from footwork.cli.options import RuleSet, Settings, Sheet, chosen_rules
from footwork.cli.output import AsJson, print_json
from footwork.formats.characters import load_character
from footwork.formats.plan_report import plan_json, plan_lines
from footwork.formats.typed_turn import Turn, spar


def plan(
    sheet: Sheet,
    /,
    *,
    turn: Annotated[Turn | None, Parameter(name="*", negative="", show_default=False)] = None,
    against: Annotated[str | None, Parameter(help="The foe's sheet.")] = None,
    rules: RuleSet = None,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    foe = None if against is None else load_character(against)
    bout = spar(load_character(sheet), turn or Turn(), chosen_rules(rules, settings), foe)
    result = bout.preview()
    if as_json:
        print_json(plan_json(bout, result))
    else:
        print("\n".join(plan_lines(bout, result)))
