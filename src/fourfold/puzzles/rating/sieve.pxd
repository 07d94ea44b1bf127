cimport cython

ctypedef long long Whole

cdef object LIMIT

@cython.locals(n=Whole, a=Whole, b=Whole, c=Whole, d=Whole)
cpdef bint is_ruled_out(hand, target) except -1

cdef bint _one_and_three(Whole n, Whole last, Whole a, Whole b, Whole c) noexcept
cdef bint _two_and_two(Whole n, Whole a, Whole b, Whole c, Whole d) noexcept
cdef bint _three(Whole n, Whole d, Whole a, Whole b, Whole c) noexcept
cdef bint _joins(Whole n, Whole d, Whole p, Whole q, Whole a, Whole b) noexcept
cdef bint _two(Whole n, Whole d, Whole a, Whole b) noexcept
