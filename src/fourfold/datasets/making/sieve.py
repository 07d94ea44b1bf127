# cython: boundscheck=False, wraparound=False
"""Rule out most unsolvable + - * / puzzles of up to four numbers, many times quicker than a search.

Count the target as one more leaf. Every tree of up to five leaves then has a step that joins a leaf with two
branches of one or two leaves each. Cross-multiplied, that step is an equation in whole numbers, and what
holds for whole numbers holds for their low 32 bits. So overflow can let an unsolvable puzzle through, but
never keeps a solvable one out. This module only runs compiled; without it, the rows are the same.
"""

from array import array
from collections.abc import Sequence
from math import comb

import cython
from cython.cimports.libc.stdint import uint16_t, uint32_t, uint64_t

Residue = cython.fused_type(uint16_t, uint32_t)


@cython.final
@cython.cclass
class Sieve:
    """For the hands of `Multisets(values, size)`, which must number under 2^63."""

    size: cython.int
    every_number: cython.bint
    values: uint32_t[::1]
    below: uint64_t[::1]  # for each count of numbers and each value, how many hands use only lower values

    def __init__(self, values: Sequence[int], size: int, every_number: bool) -> None:
        self.size, self.every_number = size, every_number
        self.values = array("I", [value & 0xFFFFFFFF for value in values])
        counts = (comb(at + held, held + 1) for held in range(size) for at in range(len(values)))
        self.below = array("Q", counts)

    @cython.ccall
    @cython.exceptval(check=False)
    def passes(self, rank: uint64_t, target: cython.longlong) -> cython.bint:
        """False only if the hand of this rank cannot make the target."""
        hand = cython.declare(uint32_t[4])
        leaves = cython.declare(uint32_t[5])
        held: cython.int
        subset: cython.int
        for held in range(self.size - 1, -1, -1):
            row: cython.pointer[uint64_t] = cython.address(self.below[held * self.values.shape[0]])
            at: cython.Py_ssize_t = _last_within(row, self.values.shape[0], rank)
            hand[held] = self.values[at]
            rank -= row[at]
        leaves[0] = cython.cast(uint32_t, target)
        for subset in range((1 << self.size) - 1 if self.every_number else 1, 1 << self.size):
            count: cython.int = 1
            for held in range(self.size):
                leaves[count] = hand[held]
                count += subset >> held & 1
            if _balances(leaves, count):
                return True
        return False


@cython.cfunc
@cython.exceptval(check=False)
def _last_within(
    row: cython.pointer[uint64_t], length: cython.Py_ssize_t, most: uint64_t
) -> cython.Py_ssize_t:
    at: cython.Py_ssize_t = 0
    while length > 1:
        half: cython.Py_ssize_t = length >> 1
        at += half * (row[at + half] <= most)
        length -= half
    return at


@cython.cfunc
@cython.exceptval(check=False)
def _balances(leaves: cython.pointer[uint32_t], count: cython.int) -> cython.bint:
    """Try each leaf as the lone one, with each way to share the others between two branches."""
    others = cython.declare(uint32_t[4], [0, 0, 0, 0])
    first = cython.declare(uint32_t[16])
    second = cython.declare(uint32_t[16])
    lone: cython.int
    at: cython.int
    if count == 2:
        return leaves[0] == leaves[1]
    for lone in range(5 if count == 5 else 1):
        for at in range(count - 1):
            others[at] = leaves[at + (at >= lone)]
        for _ in range(1 if count == 3 else 3):
            _branch(first, others[0], others[1], count > 3)
            _branch(second, others[count - 2], others[2], count > 4)
            # A vector holds eight 16-bit residues, so those are tried first.
            low: uint16_t = leaves[lone]
            if _joins(first, second, low) and _joins(first, second, leaves[lone]):
                return True
            others[0], others[1], others[2] = others[1], others[2], others[0]
    return False


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _branch(out: cython.pointer[uint32_t], a: uint32_t, b: uint32_t, both: cython.bint) -> cython.void:
    """The values of `a` and `b`, or of `a` alone: 8 numerators, then 8 denominators. Repeats fill them up."""
    if both:
        out[:16] = [a + b, a - b, b - a, a * b, a, b, a, b, 1, 1, 1, 1, b, a, b, a]
    else:
        out[:16] = [a, a, a, a, a, a, a, a, 1, 1, 1, 1, 1, 1, 1, 1]


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _joins(first: cython.pointer[uint32_t], second: cython.pointer[uint32_t], leaf: Residue) -> cython.bint:
    """Whether one step on a value of each branch may give the leaf."""
    found: Residue = 0
    i: cython.int
    j: cython.int
    for j in range(8):
        for i in range(6):
            top: uint32_t = first[i]
            bottom: uint32_t = first[8 + i]
            times: uint32_t = leaf  # C would multiply two narrow numbers as signed
            left: Residue = top * second[8 + j]
            right: Residue = bottom * second[j]
            scaled: Residue = times * bottom * second[8 + j]
            added: Residue = left + right
            less: Residue = left - right
            more: Residue = right - left
            product: Residue = top * second[j]
            times_right: Residue = times * right
            times_left: Residue = times * left
            found |= (added == scaled) | (less == scaled) | (more == scaled) | (product == scaled)
            found |= (left == times_right) | (right == times_left)
    return found != 0
