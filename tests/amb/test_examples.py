import runpy
from itertools import combinations_with_replacement
from pathlib import Path

import pytest

from fourfold import check, parse, solve

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


@pytest.fixture
def printed(capsys):
    def run(name):
        runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
        return capsys.readouterr().out.splitlines()

    return run


@pytest.mark.parametrize(
    ("name", "last_line"),
    [
        ("twenty_four", "10,080 solutions, covering 1,199 hands"),
        ("queens", "92 solutions"),
        ("send_more_money", "9567 + 1085 = 10652"),
        ("multiple_dwelling", "{'baker': 3, 'cooper': 2, 'fletcher': 4, 'miller': 5, 'smith': 1}"),
        ("pythagorean_triples", "15 20 25"),
    ],
)
def test_example(printed, name, last_line):
    assert printed(name)[-1] == last_line


def test_every_shape_solves_the_hands_that_the_engine_does(printed):
    lines = (line.split(":") for line in printed("every_shape"))
    answers = {tuple(map(int, hand.split())): answer for hand, answer in lines}
    assert list(answers) == [hand for hand in combinations_with_replacement(range(1, 14), 4) if solve(hand)]
    assert len(answers) == 1362
    assert all(check(answer, hand) for hand, answer in answers.items())


def test_four_fours(printed):
    answers = [line.split(" = ")[1] for line in printed("four_fours")]
    assert [parse(answer, notation="rpn").value for answer in answers] == list(range(10))
    assert all(answer.count("4") == 4 for answer in answers)
