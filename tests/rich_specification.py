"""What the search must find under any rules, by applying every operator to every pair of values.

Values come from the operator table, and a step counts only if it is well within the search's bounds.
"""

from functools import cache
from itertools import combinations, combinations_with_replacement, permutations

from fourfold import BadInput
from fourfold.expressions import OPERATORS, Rational, numeral, values
from fourfold.rules import forbidden_kind
from fourfold.rules.numerals import numerals
from fourfold.search import bounds

LARGEST = 10_000


def reachable(hand, rules, most_copies=0):
    """For each rational value, the fewest numbers that make it through rational steps."""
    fewest = {}
    choose = combinations_with_replacement if rules.use == "fewest" else combinations
    for count in range(len(hand) if rules.use == "all" else 1, (most_copies or len(hand)) + 1):
        for chosen in set(choose(hand, count)):
            for order in [chosen] if rules.order == "fixed" else set(permutations(chosen)):
                for value in in_order(order, rules):
                    fewest.setdefault(value, count)
    return fewest


@cache
def in_order(numbers, rules):
    made = {numeral(text).value for text in numerals(numbers, rules)} | set(numbers * (len(numbers) == 1))
    for cut in range(1, len(numbers)):
        for x in in_order(numbers[:cut], rules):
            for y in in_order(numbers[cut:], rules):
                made.update(steps(rules, x, y))
    fresh = made
    while fresh:
        fresh = {value for x in fresh for value in steps(rules, x)} - made
        made |= fresh
    if "%" in rules.operators:
        made |= {value for x in made if is_allowed(value := values.percent(x), rules)}
    return made


def steps(rules, *operands):
    for name in rules.operators:
        if OPERATORS[name].arity != len(operands) or name == "%" or is_far_too_large(name, *operands):
            continue
        if name == "^" and operands == (0, 0) and not rules.zero_power_zero:
            continue
        try:
            value = OPERATORS[name].apply(*operands)
        except BadInput:
            continue
        if isinstance(value, Rational) and is_allowed(value, rules):
            yield value


def is_far_too_large(name, *operands):
    if name in ("^", "root"):
        return height(operands[name == "^"]) > 20
    return name in ("!", "!!", "gamma") and operands[0] > 12


def is_allowed(value, rules):
    return forbidden_kind(rules, value) is None and (height(value) <= LARGEST or not is_bounded(rules))


def height(value):
    return max(abs(value.numerator), value.denominator)


@cache
def is_bounded(rules):
    return bounds(rules) is not None
