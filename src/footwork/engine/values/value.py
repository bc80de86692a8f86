"""The base of the frozen values."""

from dataclasses import fields
from typing import Any


class Value:
    """A frozen dataclass that pickles, compiled or not, by calling its constructor again."""

    def __reduce__(self) -> tuple[Any, ...]:
        value: Any = self
        return type(self), tuple(getattr(self, each.name) for each in fields(value) if each.init)
