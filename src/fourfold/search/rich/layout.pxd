# How factored.py and store.py lay out their memory.
from libc.stdint cimport int16_t, int64_t, uint32_t, uint64_t
from libcpp.vector cimport vector

cdef enum:
    PRIMES = 8
    UNIT_BITS = 5
    UNIT = 32


cdef struct Cell:
    uint64_t over, under
    int16_t exponents[PRIMES]
    double rough


cdef struct Ratio:
    int64_t over, under


cdef struct Source:
    int cost, move, left, right


cdef struct Split:
    int small, big, moves


cdef cppclass Table:
    vector[int] members
    vector[uint64_t] slots
    vector[uint64_t] sieve
    vector[double] sizes
    vector[uint32_t] shapes
    vector[Split] splits
    int sieve_shift
    bint built
