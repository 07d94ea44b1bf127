cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libcpp.atomic cimport atomic
from libcpp.vector cimport vector

from fourfold.search.reach.marks cimport Marks

ctypedef atomic[uint64_t] SharedWord

@cython.final
cdef class Rows:
    cdef readonly bytearray bits, unsure
    cdef SharedWord* shared_bits
    cdef uint8_t* shared_unsure
    cdef vector[uint64_t] targets
    cdef vector[uint64_t] columns  # for each word of a row, the bits that stand for targets

    cdef uint64_t missing(self, uint64_t number, size_t word) noexcept nogil
    cdef void add(self, uint64_t number, size_t word, uint64_t reached) noexcept nogil
    cdef bint narrow(self, uint64_t number, Marks marks) noexcept nogil
    cdef void record(self, uint64_t number, Marks marks) noexcept nogil
