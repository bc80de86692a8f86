from footwork.cli.options import RuleSet, Settings, chosen_rules
from footwork.cli.output import AsJson, console, print_json
from footwork.engine.values.rules import SETTINGS
from footwork.formats.rule_sets import describe, settings_of


def rules(*, rules: RuleSet = None, settings: Settings = None, as_json: AsJson = False) -> None:
    chosen = chosen_rules(rules, settings)
    rows = {
        name: {
            "value": value,
            "meaning": SETTINGS[name].metadata["meaning"],
            "source": SETTINGS[name].metadata["source"],
        }
        for name, value in settings_of(chosen).items()
    }
    if as_json:
        print_json({"rules": describe(chosen), "settings": rows})
        return
    from rich.table import Column, Table

    columns = Column("Setting", no_wrap=True), Column("Value", no_wrap=True), "Meaning", "Source"
    table = Table(*columns, title=f"Rules: {describe(chosen)}", title_justify="left", box=None)
    for name, row in rows.items():
        table.add_row(name, str(row["value"]).lower(), row["meaning"], row["source"])
    console().print(table)
