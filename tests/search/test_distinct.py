import pytest

from fourfold import Rules, parse, solutions
from fourfold.search.distinct import distinct
from fourfold.search.useless import UselessSteps

has_useless_step = UselessSteps(Rules()).found_in


@pytest.mark.parametrize(
    "same",
    [
        ["2 + 3 + 4", "4 + (3 + 2)"],
        ["8 - (3 - 2)", "8 + 2 - 3", "-(3 - 2 - 8)"],
        ["6 / (3 / 4)", "4 * 6 / 3"],
        ["(5 - 2) * (9 - 4)", "(2 - 5) * (4 - 9)"],
        ["(2 + 4) * 4 * 1", "(2 * 1 + 4) * 4", "(2 + 4 / 1) * 4"],
        ["3 * 8 * 5 / 5", "3 * 8 + 5 - 5", "(3 + 5 - 5) * 8"],
        ["4 * 6 * (3 - 2)", "4 * (6 / (3 - 2))"],
        ["2^(3 + 4) + 5", "5 + 2^(4 + 3)"],
    ],
)
def test_rearrangements_are_one_solution(same):
    assert len(list(distinct(map(parse, same)))) == 1


@pytest.mark.parametrize(
    "pair", [["2 + 2", "2 * 2"], ["2^4", "4^2"], ["6 * (4 + 2 / 2)", "6 * 4 + 6"], ["5 + 6 / 6", "5 + 7 / 7"]]
)
def test_other_ways_are_other_solutions(pair):
    assert len(list(distinct(map(parse, pair)))) == 2


@pytest.mark.parametrize(
    "text", ["25 * 4 * 1", "10 - 5", "9 / 3", "7 + 5 + 3 - 8", "6 * 7 * 2 / 3 / 4", "2 * 3 - 4"]
)
def test_useless_steps(text):
    assert has_useless_step(parse(text))


@pytest.mark.parametrize("text", ["25 * (4 + 7 / 7)", "100 + 3 - 7", "1 / 3 / 5", "5 + 5"])
def test_useful_steps(text):
    assert not has_useless_step(parse(text))


def test_spare_tiles_do_not_pad_a_solution():
    assert [str(each) for each in solutions([100, 5, 1, 1], 500, rules="countdown")] == ["100 * 5"]


@pytest.mark.parametrize("order", ["any", "fixed"])
def test_a_zero_that_turns_a_sign_is_not_useless(order):
    rules = Rules(operators="-", use="any", order=order)
    assert list(solutions([9, 0, 100], 109, rules=rules))


def test_a_given_negative_and_a_negated_number_are_listed_once():
    assert list(map(str, solutions([1, -1], -1, rules=Rules(operators="+ neg", use="any")))) == ["-1"]
