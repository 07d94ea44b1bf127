# cython: annotation_typing=False, infer_types=True, wraparound=False
"""List every distinct solution, from the target down. listing.pxd gives it C types."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from fourfold.expressions import OPERATORS, Rational
from fourfold.expressions.tree import Expression
from fourfold.search.basic import rung as sets
from fourfold.search.basic.ladder import Ladder
from fourfold.search.basic.moves import BACKWARD, Ratio
from fourfold.search.basic.rung import Rung
from fourfold.search.distinct import Form, Forms

LISTED = 6  # The trees of so many numbers are listed and sorted. Of more, they are given as they are found.
ROWS = tuple([(OPERATORS[name], y_first) for name, y_first in BACKWARD])
MOVE_COSTS = bytes([{"+": 1, "-": 2, "*": 2, "/": 4}[name] for name, _ in BACKWARD])
NEGATIVE_STEP = 1 << 8
FRACTION_STEP = 1 << 9
STEP_KINDS = NEGATIVE_STEP | FRACTION_STEP
BYTES_PER_TREE = 600
WORK_PER_TREE = 200


class ListingLadder(Ladder):
    def solutions(self, target: Rational) -> Iterator[Expression]:
        ratio = sets.as_ratio(target)
        forms = Forms()
        for size in range(self.smallest, self.largest + 1):
            self.meter.announce(size, self.largest)
            yield from (
                self._sorted(ratio, size, forms) if size <= LISTED else self._streamed(ratio, size, forms)
            )

    def _sorted(self, target: Ratio, size: int, forms: Forms) -> list[Expression]:
        rung = self.rung(self.widest)
        listing = Listing(rung, forms, size, self.smallest < self.largest)
        found: list[Tree] = []
        subset = rung.next_subset(0, size) if size == 1 or rung.store.allows(target) else 0
        while subset:
            found += listing.trees(subset, target)
            subset = rung.next_subset(subset, size)
        found.sort()
        expressions = []
        for tree in found:
            expressions.append(tree.written())
        return expressions

    def _streamed(self, target: Ratio, size: int, forms: Forms) -> Iterator[Expression]:
        seen: dict[int, set[object]] = {}
        for level in range(self.widest + 1):
            # To find that there is none is far quicker than to list none.
            if level & ~self.widest or self.rung(level).find(target, size) is None:
                continue
            listing = Listing(self.rung(level), forms, size, self.smallest < self.largest)
            subset = 0
            while subset := self.rung(level).next_subset(subset, size):
                for tree in listing.stream(subset, target, seen.setdefault(subset, set())):
                    yield tree.written()


class Tree:
    """A solution's shape, which is written out as an expression only if it is kept."""

    move: int
    effort: int  # lower is simpler
    x: Tree
    y: Tree
    form: Form
    expression: Expression | None

    def __lt__(self, other: Tree) -> bool:
        return self.effort < other.effort

    def written(self) -> Expression:
        if self.expression is None:
            self.expression = sets.joined(ROWS[self.move], self.x.written(), self.y.written())
        return self.expression


class Listing:
    """The distinct trees of one rung. If `frugal`, no step may only give back one of its operands."""

    def __init__(self, rung: Rung, forms: Forms, size: int, frugal: bool) -> None:
        self.rung = rung
        self.meter = self.rung.store.meter
        self.forms = forms
        self.frugal = frugal
        self.probed_size = max((size + 1) // 2, 4)
        self.known: dict[tuple[int, Ratio], list[Tree]] = {}

    def trees(self, subset: int, value: Ratio) -> list[Tree]:
        """The simplest tree of each form."""
        known = self.known.get((subset, value))
        if known is not None:
            return known
        found: dict[object, Tree] = {}
        if sets.size_of(subset) == 1 and sets.as_ratio(self.rung.leaf(subset).value) == value:
            found[None] = self._leaf(subset)
        part = self.rung.next_part(subset, 0)
        while part:
            for move, xs, x_value, ys, y_value in self._ways(subset, part, value):
                for x in self.trees(xs, x_value):
                    for y in self.trees(ys, y_value):
                        tree = self._join(move, x, y, value)
                        key = self.forms.key(tree.form)
                        rival = found.get(key)
                        if rival is None or tree.effort < rival.effort:
                            found[key] = tree
            part = self.rung.next_part(subset, part)
        known = list(found.values())
        if known:
            self.meter.charge(len(known) * BYTES_PER_TREE)
            self.known[subset, value] = known
        return known

    def stream(self, subset: int, value: Ratio, seen: set[object]) -> Iterator[Tree]:
        """The first tree found of each form that has not been seen."""
        part = 0
        while part := self.rung.next_part(subset, part):
            for move, xs, x_value, ys, y_value in self._ways(subset, part, value):
                many = sets.size_of(xs) > LISTED
                x_trees: Iterable[Tree] = self.stream(xs, x_value, set()) if many else self.trees(xs, x_value)
                for x in x_trees:
                    for y in self.trees(ys, y_value):
                        tree = self._join(move, x, y, value)
                        if (key := self.forms.key(tree.form)) not in seen:
                            seen.add(key)
                            self.meter.charge(BYTES_PER_TREE)
                            yield tree

    def _ways(self, subset: int, part: int, value: Ratio) -> list[tuple[int, int, Ratio, int, Ratio]]:
        """Each last step that might give the value: its move, and each operand's set and value."""
        xs, ys = self.rung.rest(subset, part), part
        if sets.size_of(xs) <= sets.size_of(ys):
            xs, ys = ys, xs
        self.rung.count(ys)
        probed = xs if sets.size_of(xs) <= self.probed_size else 0
        if probed:
            self.rung.count(probed)
        found = []
        for move, x, y in self.rung.store.ways(value, ys, probed):
            if not (self.frugal and (x == value or y == value)):
                found.append((move, xs, x, ys, y))
        if not value[0] and not self.frugal:
            found += self._zero_times_anything(xs, ys)
        return found

    def _zero_times_anything(self, xs: int, ys: int) -> list[tuple[int, int, Ratio, int, Ratio]]:
        """The steps that no backward move can find."""
        if (0, 1) not in self._values(ys):
            return []
        moves = self.rung.store.backward_moves
        return [
            (move, xs, x, ys, (0, 1))
            for x in self._values(xs)
            for move in (4, 5)
            if moves >> move & 1 and (move == 4 or x[0])
        ]

    def _values(self, subset: int) -> list[Ratio]:
        count = self.rung.count(subset)
        first = self.rung.store.first(subset)
        self.meter.tick(10 * count)
        return [self.rung.store.value(entry) for entry in range(first, first + count)]

    def _leaf(self, subset: int) -> Tree:
        tree = Tree.__new__(Tree)
        tree.effort = 0
        tree.expression = self.rung.leaf(subset)
        tree.form = self.forms.number(tree.expression.value)
        return tree

    def _join(self, move: int, x: Tree, y: Tree, value: Ratio) -> Tree:
        self.meter.tick(WORK_PER_TREE)
        top, bottom = value
        sign = (top > 0) - (top < 0)
        kinds = (
            (x.effort | y.effort) & STEP_KINDS | NEGATIVE_STEP * (sign < 0) | FRACTION_STEP * (bottom != 1)
        )
        tree = Tree.__new__(Tree)
        tree.move, tree.x, tree.y, tree.expression = move, x, y, None
        tree.effort = kinds + (x.effort & ~STEP_KINDS) + (y.effort & ~STEP_KINDS) + MOVE_COSTS[move]
        first, second = (y, x) if move % 3 == 2 else (x, y)
        unit = bottom == 1 and (top == 1 or top == -1)
        tree.form = self.forms.chain(move >= 3, first.form, second.form, move % 3 != 1, sign, unit)
        return tree
