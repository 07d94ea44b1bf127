import json

from fourfold import deal


def test_the_command_deals_what_python_does(cli):
    lines = cli(
        "deal", "--rules", "countdown", "-n", 3, "--seed", 5, "--large", 1, "--json"
    ).stdout.splitlines()
    puzzles = list(deal("countdown", count=3, seed=5, large=1))
    assert [json.loads(line) for line in lines] == [
        {
            "numbers": list(puzzle.numbers),
            "target": puzzle.target,
            "solvable": True,
            "solution": str(puzzle.solution),
            "difficulty": {
                "score": puzzle.difficulty.score,
                "level": puzzle.difficulty.level,
                "reasons": list(puzzle.difficulty.reasons),
            },
        }
        for puzzle in puzzles
    ]


def test_answers_are_shown_only_on_request(cli):
    assert cli("deal", "--pool", "3,3,8,8").stdout == " 3  3  8  8  make 24  expert\n"
    shown = cli("deal", "--pool", "3,3,8,8", "--answers", "--reasons").stdout
    assert "expert  8 / (3 - 8 / 3)" in shown and "gives a fraction" in shown


def test_an_unsolvable_puzzle_is_labelled(cli):
    assert cli("deal", "--pool", "4 4 6 7", "--unsolvable").stdout == " 4  4  6  7  make 24  unsolvable\n"


def test_a_request_that_cannot_be_met_says_so(cli):
    too_few = cli("deal", "--numbers", "1-9", "--needs", "fractions", "-n", 10)
    assert (too_few.returncode, len(too_few.stdout.splitlines())) == (1, 7)
    assert "Only 7 of the 10" in too_few.stderr
    none = cli("deal", "--target", 99991, "--all")
    assert (none.returncode, none.stdout) == (1, "") and "No puzzle fits" in none.stderr
    slow = cli("deal", "--numbers", "1-1000", "--target", 10**13, "--timeout", 0.1)
    assert slow.returncode == 3 and "longer timeout" in slow.stderr
    assert cli("deal", "--difficulty", "tricky").returncode == 2
