"""Pruning a small domain before its variable is chosen."""

from functools import lru_cache
from operator import itemgetter
from typing import Any

from .steps import Bindings, Condition, reader

# The index of each variable's value. Values make bad keys: lists have no hash, and 1 == 1.0 == True.
Picks = dict[str, int]


@lru_cache(maxsize=4096)
def members(bits: int) -> tuple[int, ...]:
    return tuple(index for index in range(bits.bit_length()) if bits >> index & 1)


class Candidates:
    """The values of a domain, with a bit set in `alive` for each that is still possible."""

    def __init__(self, values: tuple[Any, ...]) -> None:
        self.values = values
        self.alive = (1 << len(values)) - 1


class Sieve(Candidates):
    """The candidates of `source` that pass one more condition.

    A sieve never alters its source, so backtracking has nothing to undo.
    """

    def __init__(self, source: Candidates, condition: Condition, name: str) -> None:
        super().__init__(source.values)
        self.source = source
        self.predicate = condition.function
        self.slot = condition.names.index(name)
        self.others = [other for other in condition.names if other != name]
        self.read_others = reader(self.others)

    def open(self) -> None:
        """Let every value through from now on."""
        self.predicate = lambda *values: True
        self.alive = (1 << len(self.values)) - 1

    def narrow(self, bindings: Bindings) -> int:
        self.alive = self.sift(self.source.alive, bindings)
        return self.alive

    def sift(self, bits: int, bindings: Bindings) -> int:
        predicate, values, slot = self.predicate, self.values, self.slot
        arguments = [*self.read_others(bindings)]
        arguments.insert(slot, None)
        passed = 0
        for index in members(bits):
            arguments[slot] = values[index]
            if predicate(*arguments):
                passed |= 1 << index
        return passed


class MemoSieve(Sieve):
    """A sieve that remembers its verdicts for each combination of the other variables."""

    def __init__(self, source: Candidates, condition: Condition, name: str, picks: Picks) -> None:
        super().__init__(source, condition, name)
        self.picks = picks
        self.key = itemgetter(*self.others) if self.others else reader(())
        self.memo: dict[object, tuple[int, int]] = {}

    def open(self) -> None:
        super().open()
        self.memo.clear()

    def narrow(self, bindings: Bindings) -> int:
        alive, key = self.source.alive, self.key(self.picks)
        passed, untested = self.memo.get(key, (0, -1))
        if alive & untested:  # only the living are tested, so earlier conditions still guard this one
            passed |= self.sift(alive & untested, bindings)
            self.memo[key] = passed, untested & ~alive
        self.alive = alive = alive & passed
        return alive
