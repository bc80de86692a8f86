"""What every command prints with."""

import json
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

if TYPE_CHECKING:
    from rich.console import Console

AsJson = Annotated[bool, Parameter(name="--json", negative="", help="Print one JSON object.")]


def print_json(report: object) -> None:
    print(json.dumps(report, ensure_ascii=False, indent=1))


def console() -> "Console":
    """Markup is off, so that a user's text stays text."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)
