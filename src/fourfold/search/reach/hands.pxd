cimport cython
from libc.stdint cimport int64_t, uint64_t
from libcpp.vector cimport vector

from fourfold.search.reach.combine cimport Split, ValueSet

cdef enum:
    MOST_CARDS = 8
    MOST_SPLITS = 128

cdef struct Hand:
    int size
    int kinds[MOST_CARDS]  # ascending places in the list of cards

@cython.final
cdef class Hands:
    cdef vector[uint64_t] cards
    cdef vector[int] copies
    cdef vector[vector[uint64_t]] below  # [size][kind]: how many hands of that size hold only lower kinds
    cdef vector[vector[ValueSet]] sets  # [size][number], for sizes up to two short of a full hand

    cdef Hand hand(self, int size, uint64_t number) noexcept nogil
    cdef int64_t number_with(self, Hand hand, int kind) noexcept nogil
    cdef int list_splits(self, Hand hand, Split* splits) noexcept nogil
    cdef uint64_t largest(self, Hand hand) noexcept nogil
