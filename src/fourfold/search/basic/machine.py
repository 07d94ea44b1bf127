# cython: cdivision=True, boundscheck=False, wraparound=False
"""The store on machine integers: the hot loops. This module runs only when compiled.

A value is a numerator and a denominator under 2^53, not reduced. Equal values then have the same float
quotient, which is what is hashed. A pair that could pass 2^53 is redone on Python integers, and a result
that is really so large is interned: it is stored as its number in `large`, over a denominator of 0.
"""

import cython
from cython.cimports.fourfold.search.basic.store import Store
from cython.cimports.libc.math import fabs
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t
from cython.cimports.libc.stdlib import calloc, free, llabs, realloc
from cython.cimports.libc.string import memcpy, memset

from fourfold.errors import SearchLimit
from fourfold.search.basic.moves import results

Entry = cython.struct(top=int64_t, bottom=int64_t, x=uint32_t, y=uint32_t, move=cython.int)
# A set's table is 2^bits slots of entry numbers, then as many words of a filter with a bit for each hash.
Set = cython.struct(first=uint32_t, count=uint32_t, table=cython.size_t, bits=cython.int)

EXACT = cython.declare(int64_t, 1 << 53)
LONG_LOOP = cython.declare(int64_t, 1 << 14)  # pairs; for fewer, to release the GIL costs more than it gives
LARGE_PAIR_WORK = cython.declare(int64_t, 100)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _hash(value: cython.double) -> uint64_t:
    """Blind to the sign, so that x-y and y-x take one test."""
    bits: uint64_t = 0
    value = fabs(value)
    memcpy(cython.address(bits), cython.address(value), 8)
    return (bits ^ (bits >> 32)) * cython.cast(uint64_t, 0x9E3779B97F4A7C15)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _quotient(value: cython.pointer[Entry]) -> cython.double:
    return value.top if value.bottom <= 1 else cython.cast(cython.double, value.top) / value.bottom


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _equal(a: cython.pointer[Entry], b: cython.pointer[Entry]) -> cython.bint:
    if a.bottom == b.bottom:
        return a.top == b.top
    # Cross products under 2^106 that agree in their low 64 bits and in their high 53 are the same.
    return (
        cython.cast(uint64_t, a.top) * b.bottom == cython.cast(uint64_t, b.top) * a.bottom
        and cython.cast(cython.double, a.top) * b.bottom == cython.cast(cython.double, b.top) * a.bottom
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _overflows(x: cython.pointer[Entry], y: cython.pointer[Entry]) -> cython.bint:
    """No numerator or denominator of a result passes the product of the operands' |top| + bottom."""
    height: cython.double = llabs(x.top) + x.bottom
    return height * (llabs(y.top) + y.bottom) >= EXACT or x.bottom == 0 or y.bottom == 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _put(out: cython.pointer[Entry], move: cython.int, top: int64_t, bottom: int64_t) -> cython.int:
    out.move = move
    out.top = top if bottom > 0 else -top
    out.bottom = llabs(bottom)
    return bottom != 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _marked(marks: cython.pointer[uint32_t], shift: cython.int, value: cython.double) -> uint32_t:
    place: uint64_t = _hash(value) >> shift
    return marks[place >> 5] >> (place & 31)


@cython.final
@cython.cclass
class MachineStore(Store):
    entries: cython.pointer[Entry]
    words: cython.pointer[uint32_t]
    sets: cython.pointer[Set]
    newest: cython.pointer[Set]
    entries_used: cython.size_t
    entries_room: cython.size_t
    entries_kept: cython.size_t
    words_used: cython.size_t
    words_room: cython.size_t
    words_kept: cython.size_t
    target_bit: cython.int
    natural: cython.bint  # all four operators, and every value whole, from 0 and small
    work: int64_t
    large: list
    large_numbers: dict

    def __dealloc__(self) -> None:
        free(self.entries)
        free(self.words)
        free(self.sets)

    @cython.ccall
    @cython.exceptval(-1, check=False)
    def prepare(self, numbers: cython.int, natural: cython.bint) -> cython.int:
        self.target_bit = 1 << numbers
        self.natural = natural and self.forward_moves == 63 and not self.fractions and not self.negatives
        self.entries_used = self.entries_kept = 1  # 0 marks an empty slot, and a set not yet built
        self.sets = cython.cast(cython.pointer[Set], calloc(2 * self.target_bit, cython.sizeof(Set)))
        if not self.sets:
            raise MemoryError
        return 0

    @cython.ccall
    @cython.exceptval(-2, check=False)
    def count(self, name: cython.int) -> cython.Py_ssize_t:
        return cython.cast(int64_t, self.sets[name].count) if self.sets[name].first else -1

    @cython.ccall
    @cython.exceptval(-1, check=False)
    def first(self, name: cython.int) -> cython.Py_ssize_t:
        return self.sets[name].first

    @cython.ccall
    def value(self, entry: cython.Py_ssize_t) -> tuple:
        return self._decode(self.entries + entry)

    @cython.ccall
    def origin(self, entry: cython.Py_ssize_t) -> tuple:
        return self.entries[entry].move, self.entries[entry].x, self.entries[entry].y

    @cython.ccall
    @cython.exceptval(-1, check=False)
    def plant(self, name: cython.int, value: tuple) -> cython.int:
        entry: Entry = Entry(0, 0, name, 0, -1)
        self._encode(value, cython.address(entry), True)
        self.begin(name, 0)
        return self._add(cython.address(entry), _quotient(cython.address(entry)))

    @cython.ccall
    @cython.exceptval(-1, check=False)
    def begin(self, name: cython.int, pairs: cython.Py_ssize_t) -> cython.int:
        self.newest = self.sets + name
        self.newest[0] = Set(self.entries_used, 0, self.words_used, 2)
        while self.newest.bits < 14 and 1 << self.newest.bits < 8 * pairs:
            self.newest.bits += 1
        return self._rehash()

    @cython.ccall
    @cython.exceptval(-1, check=False)
    def extend(self, xs: cython.int, ys: cython.int, backward: cython.bint) -> cython.int:
        if cython.cast(int64_t, self.sets[xs].count) * self.sets[ys].count < LONG_LOOP:
            return self._extend(self.sets[xs], self.sets[ys], backward)
        with cython.nogil:
            self._extend(self.sets[xs], self.sets[ys], backward)
        return 0

    @cython.ccall
    def meet(self, xs: cython.int, ys: cython.int, probed: cython.int, backward: cython.bint) -> tuple:
        hit: Entry = Entry(0, 0, 0, 0, 0)
        found: int64_t
        if cython.cast(int64_t, self.sets[xs].count) * self.sets[ys].count < LONG_LOOP:
            found = self._meet(
                self.sets[xs], self.sets[ys], self.sets + probed, backward, cython.address(hit)
            )
        else:
            with cython.nogil:
                found = self._meet(
                    self.sets[xs], self.sets[ys], self.sets + probed, backward, cython.address(hit)
                )
        return (hit.move, hit.x, hit.y, found) if found else None

    @cython.ccall
    def ways(self, result: tuple, ys: cython.int, probed: cython.int) -> list:
        x: Entry = Entry(0, 0, 0, 0, 0)
        out = cython.declare(Entry[6])
        found: list = []
        at: cython.int
        self._encode(result, cython.address(x), True)
        self._tick(self.sets[ys].count)
        y: cython.pointer[Entry] = self.entries + self.sets[ys].first
        for _ in range(self.sets[ys].count):
            if not probed or self._might_give(cython.address(x), y, self.sets + probed):
                for at in range(self._results(cython.address(x), y, True, not probed, False, out)):
                    if probed and not self._find(self.sets + probed, out + at):
                        continue
                    other = self._decode(out + at)
                    if probed or self.allows(other):
                        found.append((out[at].move, other, self._decode(y)))
            y += 1
        return found

    @cython.ccall
    @cython.exceptval(-1, check=False)
    def keep(self) -> cython.int:
        self.entries_kept, self.words_kept = self.entries_used, self.words_used
        return 0

    @cython.ccall
    @cython.exceptval(-1, check=False)
    def forget(self) -> cython.int:
        self.entries_used, self.words_used = self.entries_kept, self.words_kept
        memset(self.sets + self.target_bit, 0, self.target_bit * cython.sizeof(Set))
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _extend(self, xs: Set, ys: Set, backward: cython.bint) -> cython.int:
        out = cython.declare(Entry[6])
        x: uint32_t
        y: uint32_t
        at: cython.int
        for x in range(xs.first, xs.first + xs.count):
            for y in range(ys.first, ys.first + ys.count):
                self._tick(4)
                for at in range(self._results(self.entries + x, self.entries + y, backward, True, True, out)):
                    out[at].x, out[at].y = x, y
                    self._offer(out + at)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _meet(
        self, xs: Set, ys: Set, probed: cython.pointer[Set], backward: cython.bint, hit: cython.pointer[Entry]
    ) -> int64_t:
        out = cython.declare(Entry[6])
        x: uint32_t
        y: uint32_t
        at: cython.int
        for x in range(xs.first, xs.first + xs.count):
            self._tick(ys.count)
            for y in range(ys.first, ys.first + ys.count):
                if not self._might_give(self.entries + x, self.entries + y, probed):
                    continue
                for at in range(
                    self._results(self.entries + x, self.entries + y, backward, False, False, out)
                ):
                    found: uint32_t = self._find(probed, out + at)
                    if found:
                        hit.move, hit.x, hit.y = out[at].move, x, y
                        return found
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _might_give(
        self, x: cython.pointer[Entry], y: cython.pointer[Entry], probed: cython.pointer[Set]
    ) -> cython.bint:
        """Rule out nearly every pair with a few float operations and one branch. It never accepts."""
        marks: cython.pointer[uint32_t] = (
            self.words + probed.table + (cython.cast(cython.size_t, 1) << probed.bits)
        )
        shift: cython.int = 59 - probed.bits
        a: cython.double = x.top
        b: cython.double = y.top
        if self.natural:
            return (
                1
                & (
                    _marked(marks, shift, a + b)
                    | _marked(marks, shift, a - b)
                    | _marked(marks, shift, a * b)
                    | _marked(marks, shift, max(a, b) / max(min(a, b), 1.0))
                )
                or a == 0
                or b == 0
            )
        left: cython.double = a * y.bottom
        right: cython.double = b * x.bottom
        below: cython.double = cython.cast(cython.double, x.bottom) * y.bottom
        return _overflows(x, y) or 1 & (
            _marked(marks, shift, (left + right) / below)
            | _marked(marks, shift, (left - right) / below)
            | _marked(marks, shift, a * b / below)
            | _marked(marks, shift, left / right)
            | _marked(marks, shift, right / left)
        )

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _results(
        self,
        x: cython.pointer[Entry],
        y: cython.pointer[Entry],
        backward: cython.bint,
        interning: cython.bint,
        admitting: cython.bint,
        out: cython.pointer[Entry],
    ) -> cython.int:
        """Write the results of a pair to `out`, and say how many there are."""
        moves: cython.int = self.backward_moves if backward else self.forward_moves
        if backward and y.top == 0:
            moves &= 7  # a product or quotient with 0 says nothing of its other operand
        if _overflows(x, y):
            with cython.gil:
                return self._large_results(x, y, moves, interning, admitting, out)
        if self.natural and x.top and y.top:
            high: int64_t = max(x.top, y.top)
            low: int64_t = min(x.top, y.top)
            times: int64_t = cython.cast(int64_t, cython.cast(cython.double, high) / low)
            _put(out, 0, high + low, 1)
            _put(out + 1, 1 + (x.top < y.top), high - low, 1)
            _put(out + 2, 3, high * low, 1)
            _put(out + 3, 4 + (x.top < y.top), times, 1)
            return 3 + (times * low == high)
        left: int64_t = x.top * y.bottom
        right: int64_t = y.top * x.bottom
        below: int64_t = x.bottom * y.bottom
        count: cython.int = _put(out, 0, left + right, below) & moves
        count += _put(out + count, 1, left - right, below) & (moves >> 1)
        count += _put(out + count, 2, right - left, below) & (moves >> 2)
        count += _put(out + count, 3, x.top * y.top, below) & (moves >> 3)
        count += _put(out + count, 4, left, right) & (moves >> 4)
        return count + (_put(out + count, 5, right, left) & (moves >> 5))

    @cython.cfunc
    def _large_results(
        self,
        x: cython.pointer[Entry],
        y: cython.pointer[Entry],
        moves: cython.int,
        interning: cython.bint,
        admitting: cython.bint,
        out: cython.pointer[Entry],
    ) -> cython.int:
        count: cython.int = 0
        self._tick(LARGE_PAIR_WORK)
        for move, value in results(self._decode(x), self._decode(y), moves):
            if not admitting or self.admits(value):
                out[count].move = move
                count += self._encode(value, out + count, interning)
        return count

    @cython.cfunc
    def _encode(self, value: tuple, out: cython.pointer[Entry], interning: cython.bint) -> cython.int:
        """Say whether the value could be written, which a large one that no set holds need not be."""
        top, bottom = value
        if -0x20000000000000 < top < 0x20000000000000 and bottom < 0x20000000000000:
            out.top, out.bottom = top, bottom
            return 1
        if self.large is None:
            self.large, self.large_numbers = [None], {}
        if value not in self.large_numbers:
            if not interning:
                return 0
            self.meter.charge(300 + (top.bit_length() + bottom.bit_length()) // 7)
            self.large_numbers[value] = len(self.large)
            self.large.append(value)
            self.natural = False
        out.top, out.bottom = self.large_numbers[value], 0
        return 1

    @cython.cfunc
    def _decode(self, value: cython.pointer[Entry]) -> tuple:
        if value.bottom == 0:
            return self.large[value.top]
        common: int64_t = value.bottom
        rest: int64_t = llabs(value.top) if common > 1 else 0
        while rest:
            common, rest = rest, common % rest
        return value.top // common, value.bottom // common

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _offer(self, value: cython.pointer[Entry]) -> cython.int:
        """`Store.admits` on machine integers; large values have been through it already."""
        quotient: cython.double = _quotient(value)
        if value.bottom:
            if value.top <= 0 and not (self.negatives if value.top else self.zero):
                return 0
            if value.bottom > 1 and (self.whole_only or not self.fractions):
                if cython.cast(int64_t, quotient) * value.bottom != value.top:
                    return 0
                value.top, value.bottom = cython.cast(int64_t, quotient), 1
            if not self.low <= quotient <= self.high or (self.homing and not self.within(quotient)):
                return 0
        return self._add(value, quotient)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _slot(
        self, where: cython.pointer[Set], value: cython.pointer[Entry], hashed: uint64_t
    ) -> cython.pointer[uint32_t]:
        """The slot that holds a value, or the empty one where it belongs."""
        slots: cython.pointer[uint32_t] = self.words + where.table
        at: cython.size_t = hashed >> (64 - where.bits)
        while slots[at] and not _equal(self.entries + slots[at], value):
            at = (at + 1) & ((cython.cast(cython.size_t, 1) << where.bits) - 1)
        return slots + at

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _find(self, where: cython.pointer[Set], value: cython.pointer[Entry]) -> uint32_t:
        return self._slot(where, value, _hash(_quotient(value)))[0]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _index(self, value: cython.pointer[Entry], quotient: cython.double, entry: uint32_t) -> cython.bint:
        """Give an entry its slot and mark in the newest set, unless its value has them."""
        hashed: uint64_t = _hash(quotient)
        slot: cython.pointer[uint32_t] = self._slot(self.newest, value, hashed)
        if slot[0]:
            return False
        slot[0] = entry
        place: uint64_t = hashed >> (59 - self.newest.bits)
        marks: cython.size_t = self.newest.table + (cython.cast(cython.size_t, 1) << self.newest.bits)
        self.words[marks + (place >> 5)] |= cython.cast(uint32_t, 1) << (place & 31)
        return True

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _add(self, value: cython.pointer[Entry], quotient: cython.double) -> cython.int:
        if not self._index(value, quotient, self.entries_used):
            return 0
        if self.entries_used >= self.entries_room:
            with cython.gil:
                room: cython.size_t = self.entries_room + self.entries_room // 4 + 2048
                if room >> 32:
                    raise SearchLimit("the search needs more than four billion values")
                self.entries = cython.cast(
                    cython.pointer[Entry],
                    self._grow(
                        self.entries, self.entries_room * cython.sizeof(Entry), room * cython.sizeof(Entry)
                    ),
                )
                self.entries_room = room
        self.entries[self.entries_used] = value[0]
        self.entries_used += 1
        self.newest.count += 1
        if self.newest.count >> (self.newest.bits - 1):
            self.newest.bits += 1
            self._rehash()
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _rehash(self) -> cython.int:
        """Lay out the newest set's table afresh. It is the last in `words`, so it grows in place."""
        self.words_used = self.newest.table + (cython.cast(cython.size_t, 2) << self.newest.bits)
        if self.words_used > self.words_room:
            with cython.gil:
                room: cython.size_t = self.words_used + min(self.words_used // 4, 1 << 22) + 8192
                self.words = cython.cast(
                    cython.pointer[uint32_t], self._grow(self.words, 4 * self.words_room, 4 * room)
                )
                self.words_room = room
        at: cython.size_t = self.newest.table
        while at < self.words_used:
            length: cython.size_t = min(self.words_used - at, 1 << 18)
            memset(self.words + at, 0, 4 * length)
            self._tick(length >> 3)
            at += length
        for at in range(self.newest.first, self.entries_used):
            self._index(self.entries + at, _quotient(self.entries + at), at)
            self._tick(1)
        return 0

    @cython.cfunc
    def _grow(self, block: cython.p_void, size: cython.size_t, new_size: cython.size_t) -> cython.p_void:
        self.meter.charge(new_size - size)
        block = realloc(block, new_size)
        if not block:
            raise MemoryError
        return block

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _tick(self, work: int64_t) -> cython.int:
        self.work += work
        if self.work >= 16 * LONG_LOOP:
            with cython.gil:
                self.meter.tick(self.work)
            self.work = 0
        return 0
