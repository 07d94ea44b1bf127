"""The 24 game as restrictions on four numbers and three operators: a op1 (b op2 (c op3 d)) = 24."""

from fractions import Fraction
from operator import add, mul, sub

from fourfold.amb import constrain, let, require, restrict

CARDS = range(1, 14)
OPERATORS = {"+": add, "-": sub, "*": mul, "/": Fraction}

# Choosing from the innermost bracket outward, each bracket is worked out once for all that surround it.
program = constrain(
    restrict("c", CARDS),
    restrict("op3", OPERATORS),
    restrict("d", CARDS),
    let("inner", lambda c, op3, d: OPERATORS[op3](c, d)),
    restrict("b", CARDS),
    restrict("op2", OPERATORS),
    require(lambda op2, inner: op2 != "/" or inner != 0),
    let("outer", lambda b, op2, inner: OPERATORS[op2](b, inner)),
    restrict("op1", OPERATORS),
    require(lambda op1, outer: op1 != "/" or outer != 0),
    restrict("a", CARDS),
    require(lambda a, op1, outer: OPERATORS[op1](a, outer) == 24),
)

if __name__ == "__main__":
    solutions = list(program)
    hands = {tuple(sorted(solution[name] for name in "abcd")) for solution in solutions}
    print("{a} {op1} ({b} {op2} ({c} {op3} {d})) = 24".format(**solutions[0]))
    print(f"{len(solutions):,} solutions, covering {len(hands):,} hands")
