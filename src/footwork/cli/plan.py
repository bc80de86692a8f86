from typing import Annotated

from cyclopts import Parameter

from footwork.cli.options import RuleSet, Settings, Sheet, chosen_rules
from footwork.cli.output import AsJson, print_json
from footwork.formats.characters import load_character
from footwork.formats.plan_report import plan_json, plan_lines
from footwork.formats.typed_turn import Turn, spar
from footwork.formats.vtt import Vtt, export


def plan(
    sheet: Sheet,
    /,
    *,
    turn: Annotated[Turn | None, Parameter(name="*", negative="", show_default=False)] = None,
    against: Annotated[str | None, Parameter(help="The foe's sheet.")] = None,
    vtt: Annotated[
        Vtt | None, Parameter(name="--export", help="Print the rolls to paste into a VTT's chat.")
    ] = None,
    rules: RuleSet = None,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    foe = None if against is None else load_character(against)
    bout = spar(load_character(sheet), turn or Turn(), chosen_rules(rules, settings), foe)
    result = bout.preview()
    pasted = None if vtt is None else export(bout, result, vtt)
    if as_json:
        print_json(plan_json(bout, result) | ({"export": pasted} if pasted else {}))
    else:
        print("\n".join(pasted or plan_lines(bout, result)))
