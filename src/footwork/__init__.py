"""GURPS 4e combat with Maneuver Points and the Delver rules. docs/python.md is the guide."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from footwork._public import *  # noqa: F403


def __getattr__(name: str) -> Any:
    """The public names are imported on first use, so that a command starts quickly."""
    if name.startswith("_") and name != "__all__":
        raise AttributeError(name)
    if name == "__all__" or name in import_module("footwork._public").__all__:
        return getattr(import_module("footwork._public"), name)
    raise AttributeError(f"module 'footwork' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(import_module("footwork._public").__all__)
