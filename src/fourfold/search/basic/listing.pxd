cimport cython

from fourfold.expressions.tree cimport Expression
from fourfold.search.basic cimport rung as sets
from fourfold.search.basic.ladder cimport Ladder
from fourfold.search.basic.rung cimport Rung
from fourfold.search.basic.store cimport Meter
from fourfold.search.distinct cimport Form, Forms

cdef int LISTED, NEGATIVE_STEP, FRACTION_STEP, STEP_KINDS, BYTES_PER_TREE, WORK_PER_TREE
cdef tuple ROWS
cdef bytes MOVE_COSTS


@cython.final
@cython.no_gc
cdef class ListingLadder(Ladder):
    @cython.locals(rung=Rung, listing=Listing, tree=Tree)
    cdef list _sorted(self, tuple target, int size, Forms forms)


@cython.final
@cython.no_gc
@cython.freelist(256)
cdef class Tree:
    cdef int move
    cdef readonly int effort
    cdef Tree x, y
    cdef Form form
    cdef Expression expression

    cpdef Expression written(self)


@cython.final
@cython.no_gc
cdef class Listing:
    cdef Rung rung
    cdef Meter meter
    cdef Forms forms
    cdef bint frugal
    cdef int probed_size
    cdef dict known

    @cython.locals(tree=Tree, rival=Tree, x=Tree, y=Tree, found=dict, move=int, xs=int, ys=int)
    cdef list trees(self, int subset, tuple value)
    @cython.locals(move=int, ys=int, xs=int, probed=int, found=list)
    cdef list _ways(self, int subset, int part, tuple value)
    @cython.locals(tree=Tree)
    cdef Tree _leaf(self, int subset)
    @cython.locals(tree=Tree, sign=int, kinds=int)
    cdef Tree _join(self, int move, Tree x, Tree y, tuple value)
