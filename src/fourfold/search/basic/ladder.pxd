cimport cython

from fourfold.search.basic cimport rung as sets
from fourfold.search.basic.rung cimport Rung
from fourfold.search.basic.store cimport Meter, Store

cdef int NEGATIVES, FRACTIONS


cdef class Ladder:
    cdef list hand, rungs
    cdef tuple moves
    cdef Meter meter
    cdef int smallest, largest, widest
    cdef bint zero

    cdef Rung rung(self, int level)
    @cython.locals(size=int, level=int)
    cdef object simplest(self, tuple target, int largest)
    @cython.locals(distance=int, largest=int)
    cdef object _nearby(self, object target)
