cimport cython
from libc.stdint cimport uint64_t

cdef uint64_t SCATTER, LOW_64_BITS


@cython.locals(numbers=list, choices=uint64_t, last=Py_ssize_t, other=Py_ssize_t)
cpdef list jumbled(tuple hand, object place)
