# cython: annotation_typing=False, infer_types=True, cdivision=True
# distutils: language = c++
"""The values that each part of a hand can make, and how each was made.

A part has a hash table, which is exact, and a sieve: one bit for the leading digits of each value's
float. The sieve turns away nearly every absent value without exact arithmetic, and never a present one.
This module runs only compiled; plain.py is its twin in Python.
"""

from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.fourfold.search.rich.layout import Source, Split
from cython.cimports.libc.math import fabs
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import free, realloc
from cython.cimports.libc.string import memcpy
from cython.cimports.libcpp.vector import vector

from fourfold.search.rich.moves import (
    KNOWN_MINUS,
    KNOWN_OVER,
    MINUS_KNOWN,
    OVER_KNOWN,
    TAKE_LOGARITHM,
    TAKE_ROOT,
    TIMES_KNOWN,
)

if TYPE_CHECKING:
    from fourfold.search.budget import Budget
    from fourfold.search.rich.factored import Numbers

POLL_WORK = cython.declare(cython.int, 500_000)
# Floats of equal values agree to about 2^-44, and to 2^-36 after the cancellation that is let through.
ERROR = cython.declare(cython.double, 2.0**-34)
CANCELLATION = cython.declare(cython.double, 2.0**-8)
IGNORED_BITS = cython.declare(cython.int, 52 - 31)
SCATTER = cython.declare(uint64_t, 0x9E3779B97F4A7C15)


class Store:
    _sources: Any
    _tables: Any
    _capacity: int
    _bytes: int
    _since_poll: int

    def __init__(self, numbers: "Numbers", budget: "Budget") -> None:
        self.numbers = numbers
        self._budget = budget

    def __dealloc__(self) -> None:
        free(self._sources)

    def new_part(self) -> int:
        self._reserve(400)
        self._tables.resize(self._tables.size() + 1)
        self.seal(self._tables.size() - 1, False)
        part: int = self._tables.size() - 1
        return part

    def add_split(self, part: int, small: int, big: int, moves: int) -> None:
        split = cython.declare(Split)
        split.small, split.big, split.moves = small, big, moves
        self._tables[cython.cast(cython.int, part)].splits.push_back(split)
        self._bytes += 2 * cython.sizeof(split)

    def source(self, handle: int) -> tuple[int, int, int]:
        source = self._sources[cython.cast(cython.int, handle)]
        return source.move, source.left, source.right

    def bytes_used(self) -> int:
        return self._bytes

    def tick(self, work: int) -> int:
        self._since_poll += work
        if self._since_poll > POLL_WORK:
            self._reserve(0)
        return 0

    def _reserve(self, more: int) -> int:
        self._bytes += more
        if more > POLL_WORK or self._since_poll > POLL_WORK:
            self._since_poll = 0
            with cython.gil:
                self._budget.poll()
                self._budget.reserve(self._bytes)
        return 0

    def record(self, value: int, cost: int, move: int, left: int, right: int) -> int:
        """A lasting copy of a value, in no part, that knows how it was made."""
        handle = self.numbers.allocate()
        if handle >= self._capacity:
            grown = realloc(self._sources, (handle * 2 + 256) * cython.sizeof(self._sources[0]))
            if grown == cython.NULL:
                with cython.gil:
                    raise MemoryError
            self._sources = cython.cast(cython.pointer(Source), grown)
            self._capacity = handle * 2 + 256
        self._bytes += cython.sizeof(self._sources[0]) + cython.sizeof(self.numbers.cells[0]) + 8
        self.numbers.cells[handle] = self.numbers.cells[value]
        source = cython.address(self._sources[handle])
        source.cost, source.move, source.left, source.right = cost, move, left, right
        return handle

    def cost(self, handle: int) -> Any:
        return self._sources[handle].cost

    def origin(self, handle: int) -> Any:
        return self._sources[handle].left

    def count(self, part: int) -> Any:
        return self._tables[part].members.size()

    def member(self, part: int, at: int) -> Any:
        return self._tables[part].members[at]

    def is_built(self, part: int) -> Any:
        return self._tables[part].built

    def split_count(self, part: int) -> Any:
        return self._tables[part].splits.size()

    def small(self, part: int, split: int) -> Any:
        return self._tables[part].splits[split].small

    def big(self, part: int, split: int) -> Any:
        return self._tables[part].splits[split].big

    def moves(self, part: int, split: int) -> Any:
        return self._tables[part].splits[split].moves

    def cheaper_than(self, part: int, cost: int) -> int:
        """How many members of a sealed part cost less than this."""
        low, high = 0, self.count(part)
        if high == 0 or self.cost(self.member(part, high - 1)) < cost:
            low = high
        while low < high:
            middle = (low + high) // 2
            if self.cost(self.member(part, middle)) < cost:
                low = middle + 1
            else:
                high = middle
        return low

    def lookup(self, part: int, value: int) -> Any:
        """The member of a sealed part that equals the value, or -1."""
        sieved = _sieved(cython.address(self._tables[part]), self.numbers.cells[value].rough)
        return self.locate(part, value) if sieved else -1

    def locate(self, part: int, value: int) -> Any:
        """The same, for any part that is not empty."""
        table = cython.address(self._tables[part])
        slot = table.slots[self._slot(table, value, self.numbers.fingerprint(value))]
        return cython.cast(cython.int, slot & 0x7FFFFFFF) if slot else -1

    def _slot(self, table: Any, value: int, fingerprint: int) -> Any:
        last = table.slots.size() - 1
        place = fingerprint & last
        while (slot := table.slots[place]) != 0:
            if slot >> 32 == fingerprint and self.numbers.equal(slot & 0x7FFFFFFF, value):
                break
            place = (place + 1) & last
        return place

    def offer(self, part: int, value: int, cost: int, move: int, left: int, right: int) -> int:
        """Keep a value if it is new to the part or cheaper than before, and return its handle; else -1."""
        table = cython.address(self._tables[part])
        if table.members.size() * 2 >= table.slots.size():
            self._widen(table)
        fingerprint = self.numbers.fingerprint(value)
        place = self._slot(table, value, fingerprint)
        if table.slots[place] == 0:
            handle = self.record(value, cost, move, left, right)
            table.slots[place] = cython.cast(uint64_t, fingerprint) << 32 | handle
            table.members.push_back(handle)
            return handle
        handle = cython.cast(cython.int, table.slots[place] & 0x7FFFFFFF)
        source = cython.address(self._sources[handle])
        if source.cost <= cost:
            return -1
        source.cost, source.move, source.left, source.right = cost, move, left, right
        return handle

    def _widen(self, table: Any) -> int:
        last = max(table.slots.size() * 2, 8) - 1
        self._reserve(8 * last)
        slots = cython.declare(vector[uint64_t])
        slots.reserve(last + 1)
        while slots.size() <= last:  # in pieces, as fresh memory is slow to touch
            slots.resize(min(slots.size() + 65536, last + 1))
            self.tick(min(last, 65536))
        for slot in table.slots:
            if slot != 0:
                place = slot >> 32 & last
                while slots[place] != 0:
                    place = (place + 1) & last
                slots[place] = slot
                self.tick(4)
        table.slots.swap(slots)
        self._bytes -= 8 * slots.size()
        return 0

    def drop(self, part: int, at: int) -> None:
        """Leave a member out of the part's list when it is next sealed."""
        self._tables[part].members[at] = -1

    def seal(self, part: int, built: bool) -> int:
        """Sort the members by cost and make the sieve. A built part holds all that its numbers can make."""
        table = cython.address(self._tables[part])
        table.built = built
        self._reserve(24 * table.members.size())
        starts = cython.declare(vector[cython.int])
        members = cython.declare(vector[cython.int])
        for handle in table.members:
            if handle >= 0:
                starts.resize(max(cython.cast(cython.int, starts.size()), self.cost(handle) + 2))
                starts[self.cost(handle) + 1] += 1
                self.tick(4)
        for cost in range(1, starts.size()):
            starts[cost] += starts[cost - 1]
        members.resize(0 if starts.empty() else starts.back())
        table.sizes.resize(members.size())
        table.shapes.resize(members.size())
        table.sieve_shift = 64 - 6
        while (cython.cast(uint64_t, 1) << (64 - table.sieve_shift)) < 32 * members.size():
            table.sieve_shift -= 1
        table.sieve.assign(1 << (64 - 6 - table.sieve_shift), 0)
        for handle in table.members:
            if handle >= 0:
                at = starts[self.cost(handle)]
                starts[self.cost(handle)] += 1
                size = self.numbers.cells[handle].rough
                members[at], table.sizes[at], table.shapes[at] = handle, size, self.numbers.shape(handle)
                for side in range(-1, 2, 2):
                    bit = _sieve_bit(size * (1 + side * ERROR), table.sieve_shift)
                    table.sieve[bit >> 6] |= cython.cast(uint64_t, 1) << (bit & 63)
                self.tick(50)
        table.members.swap(members)
        return 0

    def candidate(self, inverse: int, target: int, small: int, big: int, at: int, stop: int) -> int:
        """The first member of `small` from `at` that may leave something for `big` to make; else `stop`."""
        sizes, shapes = self._tables[small].sizes.data(), self._tables[small].shapes.data()
        table = cython.address(self._tables[big])
        size = self.numbers.cells[target].rough
        if size == 0 or at == stop:
            return at
        if inverse == TAKE_ROOT:
            while at < stop and not (shapes[at] >> 9 & 1 or fabs(size) == 1):
                at += 1
        elif inverse == TAKE_LOGARITHM:
            support = self.numbers.shape(target) & 511
            while at < stop and support != 0 and shapes[at] & 511 != support:
                at += 1
        elif not table.built:
            pass
        elif inverse == TIMES_KNOWN:
            while at < stop and not _sieved(table, size * sizes[at]):
                at += 1
        elif inverse == OVER_KNOWN:
            while at < stop and not _sieved(table, size / sizes[at]):
                at += 1
        elif inverse == KNOWN_OVER:
            while at < stop and not _sieved(table, sizes[at] / size):
                at += 1
        else:
            radical = self.numbers.shape(target) >> 10
            near = fabs(size) * CANCELLATION
            known_sign = -1.0 if inverse == MINUS_KNOWN else 1.0
            size = -size if inverse == KNOWN_MINUS else size
            while at < stop:
                rest = size + known_sign * sizes[at]
                if (_sieved(table, rest) or fabs(rest) < near) and (
                    shapes[at] >> 10 == radical or sizes[at] == 0
                ):
                    break
                at += 1
        return at


def _sieve_bit(size: float, shift: int) -> Any:
    word = 0
    memcpy(cython.address(word), cython.address(size), 8)
    # Half a cell is added so that round numbers fall in the middle of one.
    return ((word + (1 << (IGNORED_BITS - 1))) >> IGNORED_BITS) * SCATTER >> shift


def _sieved(table: Any, size: float) -> Any:
    bit = _sieve_bit(size, table.sieve_shift)
    return table.sieve[bit >> 6] >> (bit & 63) & 1
