cimport cython

cdef Py_ssize_t WORK_PER_POLL
cdef double SLACK
cdef int NEGATIVE, FRACTION, ZERO, UNIT


@cython.final
cdef class Meter:
    cdef readonly object budget
    cdef double cap
    cdef Py_ssize_t bytes, work

    cpdef int charge(self, Py_ssize_t size) except -1
    cpdef int tick(self, Py_ssize_t work) except -1
    cpdef int announce(self, int size, int total) except -1


cdef class Store:
    cdef readonly Meter meter
    cdef readonly int forward_moves, backward_moves
    cdef readonly bint fractions, negatives, zero
    cdef readonly double low
    cdef double high, centre
    cdef bint whole_only, homing

    cpdef int prepare(self, int numbers, bint natural) except -1
    cpdef Py_ssize_t count(self, int name) except -1
    cpdef Py_ssize_t first(self, int name) except -1
    cdef double least(self, int name) noexcept
    cpdef tuple value(self, Py_ssize_t entry)
    cpdef int nature(self, Py_ssize_t entry) except -1
    cpdef tuple origin(self, Py_ssize_t entry)
    cpdef int plant(self, int name, tuple value) except -1
    cpdef Py_ssize_t loose(self, tuple value) except -1
    cpdef int begin(self, int name, Py_ssize_t pairs) except -1
    cpdef int extend(self, int xs, int ys, bint backward) except -1
    cpdef tuple meet(self, int xs, int ys, int probed, bint backward)
    cpdef object first_to_meet(self, list meetings)
    cpdef list ways(self, Py_ssize_t result, int ys, int probed, bint frugal)
    cpdef int keep(self) except -1
    cpdef int forget(self) except -1

    cpdef bint allows(self, tuple value) except -1
    cpdef bint admits(self, tuple value) except -1
    @cython.final
    cdef int nature_of(self, bint negative, bint fraction, bint zero, bint unit) noexcept
    cdef void window(self, double low, double high, bint whole_only) noexcept
    cdef void home_in(self, double centre) noexcept
    cdef bint within(self, double value) noexcept nogil
