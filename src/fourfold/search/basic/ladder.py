# cython: annotation_typing=False, infer_types=True
"""Ask for the simplest answers first: fewest numbers, then whole steps from 0, then the others.

ladder.pxd gives this C types; it runs as plain Python too.
"""

from __future__ import annotations

from fractions import Fraction
from math import inf

from fourfold.expressions import Expression, Rational
from fourfold.optional import is_compiled
from fourfold.rules import Hand, Rules
from fourfold.search.basic import rung as sets
from fourfold.search.basic.moves import MOVES, Ratio, roughly
from fourfold.search.basic.rung import Rung
from fourfold.search.basic.store import Meter, Store
from fourfold.search.budget import Budget

new_store: type[Store]
if is_compiled("fourfold.search.basic.machine"):
    from fourfold.search.basic.machine import MachineStore as new_store
else:
    from fourfold.search.basic.plain import PlainStore as new_store

# A rung's level is the sum of what its steps may give.
NEGATIVES = 1
FRACTIONS = 2
BYTES_PER_NUMBER_WRITTEN = 200
WORK_PER_ANSWER = 500


class Ladder:
    """The rungs of one hand. `lowest` is the lowest target that will be asked for."""

    def __init__(self, hand: Hand, lowest: Rational, rules: Rules, budget: Budget) -> None:
        self.hand = list(hand)
        self.hand.sort()
        self.hand.reverse()
        self.moves = MOVES[rules.operators]
        self.meter = Meter(budget)
        self.zero = rules.zero
        self.largest = len(hand)
        self.smallest = 1 if rules.use == "any" else self.largest
        self.rungs: list[Rung | None] = [None, None, None, None]
        self.widest = FRACTIONS if rules.fractions else 0
        # Given + and -, a negative step on the way from and to numbers from 0 can always be turned round.
        if rules.negatives and (lowest < 0 or self.hand[-1] < 0 or self.moves[0] & 3 != 3):
            self.widest |= NEGATIVES

    def solve(self, target: Rational) -> Expression | None:
        return self.simplest(sets.as_ratio(target), self.largest)

    def closest(self, target: Rational) -> Expression | None:
        """Of two equally near, the one with fewer numbers, then one that is not negative, then the lower."""
        found = self.simplest(sets.as_ratio(target), self.largest)
        if found is None and type(target) is int and not self.widest & FRACTIONS:
            found = self._nearby(target)
        if found is not None:
            return found
        rung = self.rung(self.widest)
        entries = rung.sweep(self.smallest, self.largest, roughly(sets.as_ratio(target)), inf, True)
        values = {Fraction(*rung.store.value(entry)) for entry in entries}
        values.update(map(Fraction, self.hand if self.smallest == 1 else ()))
        distance = min([abs(value - target) for value in values], default=0)
        nearest = [
            self.solve(value) for value in sorted(values, key=_preference) if abs(value - target) == distance
        ]
        return min([each for each in nearest if each is not None], key=_numbers_used, default=None)

    def table(self, targets: list[int] | None) -> dict[int, Expression]:
        found: dict[int, Expression] = {}
        missing = None if targets is None else set(targets)
        for size in range(self.smallest, self.largest + 1):
            self.meter.announce(size, self.largest)
            for level in range(self.widest + 1):
                if not level & ~self.widest:
                    self._tabulate(level, size, missing, found)
        return {target: found[target] for target in targets or sorted(found) if target in found}

    def rung(self, level: int) -> Rung:
        rung = self.rungs[level]
        if rung is None:
            store = new_store(self.meter, self.moves, level & FRACTIONS > 0, level & NEGATIVES > 0, self.zero)
            rung = self.rungs[level] = Rung(self.hand, store)
        return rung

    def simplest(self, target: Ratio, largest: int) -> Expression | None:
        for size in range(self.smallest, largest + 1):
            self.meter.announce(size, self.largest)
            for level in range(self.widest + 1):
                if not level & ~self.widest and (found := self.rung(level).find(target, size)) is not None:
                    return found
        return None

    def _nearby(self, target: int) -> Expression | None:
        """Try the neighbours, for as long as that is cheaper than making every value."""
        for distance in range(1, (1 << max(2 * self.largest - 9, 0)) + 1):
            first, second = sorted([target - distance, target + distance], key=_preference)
            found = self.simplest((first, 1), self.largest)
            shorter = self.simplest((second, 1), self.largest if found is None else _numbers_used(found) - 1)
            if shorter is not None or found is not None:
                return found if shorter is None else shorter
        return None

    def _tabulate(
        self, level: int, size: int, missing: set[int] | None, found: dict[int, Expression]
    ) -> None:
        """Add what one rung makes from so many numbers: target by target for a few, all at once for many."""
        rung = self.rung(level)
        new = {}
        if size == 1 or (missing is not None and (size > 8 or len(missing) <= 6**size // 216)):
            given = {value for value in self.hand if type(value) is int and value >= 0}
            for target in (
                given if missing is None else missing.intersection(self.hand) if size == 1 else missing
            ):
                if (expression := rung.find((target, 1), size)) is not None:
                    new[target] = self._counted(expression, size)
        else:
            low, high = (0.0, inf) if missing is None else (float(min(missing)), float(max(missing)))
            for entry in rung.sweep(size, size, low, high, False):
                target = rung.store.value(entry)[0]
                if target not in found if missing is None else target in missing:
                    new[target] = self._counted(rung.made(entry), size)
        for target in new.keys() - found.keys():
            found[target] = new[target]
        if missing is not None:
            missing.difference_update(new)

    def _counted(self, expression: Expression, size: int) -> Expression:
        self.meter.charge(size * BYTES_PER_NUMBER_WRITTEN)
        self.meter.tick(WORK_PER_ANSWER)
        return expression


def _preference(value: Rational) -> tuple[bool, Rational]:
    return value < 0, value


def _numbers_used(expression: Expression) -> int:
    return sum(map(_numbers_used, expression.operands)) or 1
