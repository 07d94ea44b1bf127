cimport cython

from fourfold.expressions.tree cimport Expression


@cython.final
cdef class _Form:
    cdef tuple pieces, needs
    cdef int binding


@cython.final
cdef class Notation:
    cdef dict _forms
    cdef object _leaf
    cdef bint _schoolbook

    @cython.locals(form=_Form, operand=Expression, place=Py_ssize_t, text=str, part=str)
    cpdef str write(self, Expression node)

    @cython.locals(operand=Expression, need=int)
    cdef bint _needs_brackets(self, Expression node, _Form form, Py_ssize_t place, str part) except -1

    @cython.locals(form=_Form)
    cdef int _binding(self, Expression node) except -1


cdef Notation _ASCII
cdef int _SUM, _SIGN, _ATOM

cpdef str infix(Expression expression)
