"""A table from whole numbers to things. A dict boxes each key, which is a tenth of a turn."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

_EMPTY: Final = -1
_LOW: Final = (1 << 31) - 1


@final
class Shelf:
    """Keys are not negative. It is never more than half full."""

    def __init__(self) -> None:
        self.keys = vec[i64]([_EMPTY] * 8)
        self.things: list[object] = [None] * 8
        self.count: i64 = 0

    def _place(self, key: i64) -> i64:
        keys = self.keys
        mask = len(keys) - 1
        place = ((key & _LOW) * 1_140_071_481 + (key >> 31) * 912_931_861) >> 30 & mask
        while keys[place] != key and keys[place] != _EMPTY:
            place = (place + 1) & mask
        return place

    def get(self, key: i64) -> object:
        """None if it is not there."""
        return self.things[self._place(key)]

    def put(self, key: i64, thing: object) -> None:
        self.count += 1
        if 2 * self.count > len(self.keys):
            keys, things = self.keys, self.things
            self.keys, self.things = vec[i64]([_EMPTY] * (2 * len(keys))), [None] * (2 * len(keys))
            for old in range(len(keys)):
                if keys[old] != _EMPTY:
                    place = self._place(keys[old])
                    self.keys[place], self.things[place] = keys[old], things[old]
        place = self._place(key)
        self.keys[place], self.things[place] = key, thing
