# cython: annotation_typing=False, infer_types=True
"""What the search asks of a store of value sets. store.pxd gives it C types; it runs as plain Python too."""

from __future__ import annotations

from math import inf

from fourfold.search.basic.moves import Ratio, roughly
from fourfold.search.budget import Budget

Meeting = tuple[int, int, int, bool]  # the arguments of `Store.meet`

WORK_PER_POLL = 100_000  # a unit is about what one pair of machine values costs
SLACK = 1e-9  # far more than floats round by, so that a window never shuts out a value that belongs

# The bits of a value's nature. A unit is 1 or -1.
NEGATIVE = 1
FRACTION = 2
ZERO = 4
UNIT = 8


class Meter:
    """Counts work and bytes in C, and troubles the budget only when it must."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.cap = budget.memory
        self.bytes = 0
        self.work = 0

    def charge(self, size: int) -> int:
        self.bytes += size
        if self.bytes > self.cap:
            self.budget.reserve(self.bytes)
        return 0

    def tick(self, work: int) -> int:
        self.work += work
        if self.work >= WORK_PER_POLL:
            self.work = 0
            self.budget.poll()
        return 0

    def announce(self, size: int, total: int) -> int:
        if size > 6:  # anything smaller is over before anyone could read this
            self.budget.stage = f"trying {size} of the {total} numbers"
        return 0


class Store:
    """Sets of values, each under a small whole name. A set is a run of numbered entries, built in one go.

    Every store must find the same entries in the same order, so that the answers are the same.
    """

    def __init__(
        self, meter: Meter, moves: tuple[int, int], fractions: bool, negatives: bool, zero: bool
    ) -> None:
        self.meter = meter
        self.forward_moves, self.backward_moves = moves
        self.fractions = fractions
        self.negatives = negatives
        self.zero = zero

    def prepare(self, numbers: int, natural: bool) -> int:
        """Make room for names of `numbers + 1` bits. `natural` says that every number is whole, from 0."""
        raise NotImplementedError

    def count(self, name: int) -> int:
        """How many values a set holds."""
        raise NotImplementedError

    def first(self, name: int) -> int:
        raise NotImplementedError

    def least(self, name: int) -> float:
        """Roughly the smallest magnitude in a set, or less."""
        return 0.0

    def value(self, entry: int) -> Ratio:
        raise NotImplementedError

    def nature(self, entry: int) -> int:
        top, bottom = self.value(entry)
        return self.nature_of(top < 0, bottom != 1, top == 0, abs(top) == bottom)

    def origin(self, entry: int) -> tuple[int, int, int]:
        """The move and the two entries that first gave an entry. A planted one gives -1 and its name."""
        raise NotImplementedError

    def plant(self, name: int, value: Ratio) -> int:
        """Build a set of one given value."""
        raise NotImplementedError

    def loose(self, value: Ratio) -> int:
        """A new entry that is in no set."""
        raise NotImplementedError

    def begin(self, name: int, pairs: int) -> int:
        """Start an empty set, which `extend` is about to offer the results of so many pairs."""
        raise NotImplementedError

    def extend(self, xs: int, ys: int, backward: bool) -> int:
        """Add to the newest set every admitted result of a value from each of two sets."""
        raise NotImplementedError

    def meet(self, xs: int, ys: int, probed: int, backward: bool) -> tuple[int, int, int, int] | None:
        """The first move, and entry of each set, such that the first two give the third."""
        raise NotImplementedError

    def first_to_meet(self, meetings: list[Meeting]) -> int | None:
        """The place of the first meeting that finds something. Threads may call this side by side."""
        for at in range(len(meetings)):
            if self.meet(meetings[at][0], meetings[at][1], meetings[at][2], meetings[at][3]) is not None:
                return at
        return None

    def ways(self, result: int, ys: int, probed: int, frugal: bool) -> list[tuple[int, int, int]] | None:
        """Each backward move from an entry, with the entries of its two operands.

        The second is in `ys`. The first is in `probed`, or, if that is 0, is loose and may be any value that
        a step may give. If `frugal`, neither equals the result.
        """
        raise NotImplementedError

    def keep(self) -> int:
        """Shield every entry so far from `forget`."""
        raise NotImplementedError

    def forget(self) -> int:
        """Drop the sets whose names have the top bit, the target's."""
        raise NotImplementedError

    def allows(self, value: Ratio) -> bool:
        """Whether a step may have this result."""
        top, bottom = value
        return (self.fractions or bottom == 1) and (top > 0 or (self.negatives if top else self.zero))

    def admits(self, value: Ratio) -> bool:
        """Whether the newest set wants this result."""
        return self.allows(value) and (value[1] == 1 or not self.whole_only) and self.within(roughly(value))

    def nature_of(self, negative: bool, fraction: bool, zero: bool, unit: bool) -> int:
        return NEGATIVE * negative + FRACTION * fraction + ZERO * zero + UNIT * unit

    def window(self, low: float, high: float, whole_only: bool) -> None:
        self.low = low - abs(low) * SLACK
        self.high = high + abs(high) * SLACK
        self.whole_only = whole_only
        self.homing = False

    def home_in(self, centre: float) -> None:
        """From now on admit only values about as near to `centre` as the nearest so far."""
        self.window(-inf, inf, False)
        self.centre = centre
        self.homing = True

    def within(self, value: float) -> bool:
        if not self.low <= value <= self.high:
            return False
        if self.homing:
            radius = abs(value - self.centre) * (1 + SLACK) + abs(self.centre) * SLACK
            self.low = max(self.low, self.centre - radius)
            self.high = min(self.high, self.centre + radius)
        return True


def first_meeting(store: Store, meetings: list[Meeting]) -> int | None:
    """`Store.first_to_meet`, shared among the cores."""
    from fourfold.search.cores import share

    hits: list[int] = []

    def try_some(first: int, stop: int) -> None:
        if first < min(hits, default=stop) and (at := store.first_to_meet(meetings[first:stop])) is not None:
            hits.append(first + at)

    budget = store.meter.budget
    stage = budget.stage
    share(try_some, len(meetings), budget, stage)
    budget.stage = stage
    return min(hits, default=None)
