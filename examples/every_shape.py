"""The 24 game over all five ways to bracket four numbers. Lists every hand that can be solved."""

from fractions import Fraction
from itertools import combinations_with_replacement, permutations
from operator import add, mul, sub

from fourfold.amb import Search, constrain, require, restrict

CARDS = range(1, 14)
OPERATORS = {add: "+", sub: "-", mul: "*", Fraction: "/"}
SHAPES = {
    "(({0} {f} {1}) {g} {2}) {h} {3}": lambda a, b, c, d, f, g, h: h(g(f(a, b), c), d),
    "({0} {f} {1}) {g} ({2} {h} {3})": lambda a, b, c, d, f, g, h: g(f(a, b), h(c, d)),
    "({0} {f} ({1} {g} {2})) {h} {3}": lambda a, b, c, d, f, g, h: h(f(a, g(b, c)), d),
    "{0} {f} (({1} {g} {2}) {h} {3})": lambda a, b, c, d, f, g, h: f(a, h(g(b, c), d)),
    "{0} {f} ({1} {g} ({2} {h} {3}))": lambda a, b, c, d, f, g, h: f(a, g(b, h(c, d))),
}


def makes_24(shape, numbers, f, g, h) -> bool:
    try:
        return SHAPES[shape](*numbers, f, g, h) == 24
    except ZeroDivisionError:
        return False


def program(hand: tuple[int, ...]) -> Search:
    return constrain(
        restrict("shape", SHAPES),
        [restrict(name, OPERATORS) for name in "fgh"],
        restrict("numbers", sorted(set(permutations(hand)))),
        require(makes_24),
    )


def written(shape, numbers, **operators) -> str:
    return shape.format(*numbers, **{name: OPERATORS[operator] for name, operator in operators.items()})


if __name__ == "__main__":
    for hand in combinations_with_replacement(CARDS, 4):
        if solution := program(hand).first():
            print(*hand, ":", written(**solution))
