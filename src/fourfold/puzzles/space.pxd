cimport cython


@cython.final
cdef class Multisets:
    cdef readonly object values, copies, count
    cdef readonly Py_ssize_t size
    cdef list _below
