import pytest

from fourfold import Rules
from fourfold.game.grid import Grid, enter, hint_for, usual_numbers


def grid(game):
    rules = Rules.preset(game)
    return Grid(rules, usual_numbers(rules, 2027))


@pytest.mark.parametrize(
    ("game", "text", "square"),
    [
        ("four-fours", "44-44", 0),
        ("four-fours", "4+4+4+4 = 16", 16),
        ("four-fours", "4! + √4 + 4÷4", 27),
        ("four-fours", "44/.44", 100),
        ("year", "20+27", 47),
        ("four-fours", "4+4+4", None),
        ("four-fours", "4444", None),
        ("four-fours", "4/(4+4+4)", None),
        ("four-fours", "4+4+4+4 = 17", None),
        ("four-fours", "4^4^4^4", None),
        ("four-fours", "4^4!!*4*4", None),
    ],
)
def test_an_answer_fills_the_square_that_it_makes(game, text, square):
    entry = enter(grid(game), text)
    assert (entry.square, entry.note.tone) == (square, "wrong" if square is None else "right")
    assert len(entry.note.text) < 200


def test_the_last_hint_fills_its_square():
    fours = grid("four-fours")
    for square in (0, 31, 73):
        assert hint_for(fours, square, 1).text.endswith(f"= {square}")
        assert enter(fours, hint_for(fours, square, 3).text.removeprefix("One way: ")).square == square
