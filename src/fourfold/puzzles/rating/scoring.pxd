cimport cython

cdef double FITTED_BITS
cdef object LARGEST

@cython.locals(largest=double, chance=double, bits=double, spread=double, root=double, hundredths=int)
cpdef double score_of(hand, target, rules, solution) except? -1

cdef double _excused(double largest) except? -1

cdef bint _is_summable(hand, double largest, rules) except -1

@cython.locals(largest=double)
cdef double _largest(hand, target) except? -1

cdef double _bounded(value) except? -1
