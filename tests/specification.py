"""What the search must find, by trying every tree. Slow, and meant to be obviously right."""

from fractions import Fraction
from itertools import combinations
from operator import add, mul, sub, truediv

from fourfold.expressions import number, operation

ARITHMETIC = {"+": add, "-": sub, "*": mul, "/": truediv}


def allowed(value, rules):
    """May a step give this value?"""
    return (
        (rules.fractions or value.denominator == 1)
        and (rules.negatives or value >= 0)
        and (rules.zero or value != 0)
    )


def trees(numbers, rules):
    """Every (expression, value, step results) that uses each of the numbers once."""
    if len(numbers) == 1:
        yield number(numbers[0]), Fraction(numbers[0]), ()
    for size in range(1, len(numbers)):
        for places in combinations(range(len(numbers)), size):
            rights = list(trees([n for at, n in enumerate(numbers) if at not in places], rules))
            for left, a, left_steps in trees([numbers[at] for at in places], rules):
                for right, b, right_steps in rights:
                    for name in rules.operators:
                        if (name != "/" or b) and allowed(value := ARITHMETIC[name](a, b), rules):
                            yield operation(name, left, right), value, (*left_steps, *right_steps, value)


def answers(hand, rules):
    """Every (expression, value, simplicity). A lower simplicity is simpler."""
    for size in range(1 if rules.use == "any" else len(hand), len(hand) + 1):
        for numbers in set(combinations(sorted(hand), size)):
            for expression, value, steps in trees(numbers, rules):
                yield expression, value, simplicity(size, steps)


def simplicity(size, steps):
    return size, any(step.denominator != 1 for step in steps), any(step < 0 for step in steps)
