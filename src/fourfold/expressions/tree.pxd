cimport cython


@cython.final
@cython.no_gc
cdef class Expression:
    cdef object _operator, _value, _text
    cdef tuple _operands

    @cython.locals(first=Expression, last=Expression)
    cdef object _evaluate(self)


cpdef Expression number(object value)
cpdef Expression numeral(str text)

@cython.locals(node=Expression)
cdef Expression _node(object operator, tuple operands, object value, object text)
