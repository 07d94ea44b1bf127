"""Counts and solutions that did not come from fourfold."""

import re
from itertools import combinations, combinations_with_replacement, count

import pytest

from fourfold import closest, parse, solutions, solve, table
from fourfold.expressions import nodes
from fourfold.search.distinct import distinct


def hands(highest):
    return list(combinations_with_replacement(range(1, highest + 1), 4))


@pytest.mark.parametrize(("highest", "solvable", "fractional"), [(9, 404, 7), (10, 566, 10), (13, 1362, 16)])
def test_solvable_hands_of_24(highest, solvable, fractional):
    found = [answer for hand in hands(highest) if (answer := solve(hand))]
    assert len(found) == solvable
    assert sum(any(node.value.denominator != 1 for node in nodes(e)) for e in found) == fractional


def test_distinct_solutions_match_hand_by_hand(reference):
    rows = [line.split("\t") for line in (reference / "twenty_four.tsv").read_text().splitlines()]
    published = {tuple(map(int, row[0].split())): list(map(parse, row[2:])) for row in rows}
    total = 0
    for hand in hands(13):
        ours, theirs = list(solutions(hand)), published.get(hand, [])
        assert (
            len(ours) == len(theirs) == len(list(distinct(theirs))) == len(list(distinct(theirs + ours)))
        ), hand
        total += len(ours)
    assert total == 3017


def test_n_copies_of_n():
    """OEIS A258097."""
    counts = [len(table([n] * n)) for n in range(1, 11)]
    assert counts == [1, 3, 9, 26, 68, 198, 536, 1660, 4769, 15945]


def test_longest_run_from_four_digits():
    """Project Euler 93."""

    def run(digits):
        made = table(digits)
        return next(target for target in count(1) if target not in made) - 1

    assert max((run(digits), digits) for digits in combinations(range(10), 4)) == (51, (1, 2, 5, 8))


def test_the_famous_countdown_games():
    assert len(re.findall(r"\d+", str(solve([25, 50, 75, 100, 3, 6], 952, rules="countdown")))) == 6
    assert len(list(solutions([25, 50, 75, 100, 3, 6], 952, rules="countdown"))) == 2
    assert closest([1, 1, 2, 2, 3, 3], 999, rules="countdown").value == 81
