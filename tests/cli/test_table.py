import csv
import json

import pytest
from click.testing import CliRunner

from fourfold import check, parse
from fourfold.cli import main

FOURS = "4 4 4 4 --operators +-*/^ --targets 1-99"


def run(arguments, **options):
    return CliRunner().invoke(main, ["table", *arguments.split()], **options)


def test_the_grid_shows_answers_gaps_a_map_and_a_count():
    done = run(FOURS, env={"COLUMNS": "80"})
    assert done.exit_code == 0
    assert "63 = (4^4 - 4) / 4" in done.stdout
    assert "10 _" in done.stdout
    assert " 50 __________ +__^+^__+_" in done.stdout
    assert "Reached 26 of 99 targets. Gaps: 10, 11, 13," in done.stdout
    assert max(map(len, done.stdout.splitlines())) <= 80
    assert "within bounds" in done.stderr


def test_the_map_is_coloured_on_a_terminal():
    assert "\x1b[36m^" in run(f"{FOURS} --format map", color=True).stdout


def test_json_in_reverse_polish():
    data = json.loads(run(f"{FOURS} --concatenation --notation rpn --json").stdout)
    assert data["reached"] == len(data["answers"]) == 99 - len(data["gaps"]) == 32
    assert all(parse(row["expression"], notation="rpn").value == row["target"] for row in data["answers"])


def test_a_teachers_key_as_csv():
    rows = list(csv.DictReader(run("2 0 2 7 --rules year --format csv").stdout.splitlines()))
    assert [int(row["target"]) for row in rows] == list(range(1, 101))
    for row in rows:
        assert check(row["expression"], [2, 0, 2, 7], int(row["target"]), rules="year")
        assert row["expression"][0] not in "=+-@"
        assert (row["in_order"] == "yes") == ("".join(filter(str.isdigit, row["expression"])) == "2027")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("3 3 --targets 1-2 --format markdown", "| 1 | `3 / 3` | basic |\n| 2 |  |  |\n"),
        ("3 3 --targets 1 --format latex", "1 & $\\frac{3}{3}$ & basic \\\\\n"),
        ("3 3 --targets all", "Reached 4 whole numbers."),
        ("7 --rules tchisla --targets 11", "11 = 77 / 7 [3]"),
        ("-3 1/2 --targets -6--5", "-6 = "),
    ],
)
def test_layouts(arguments, expected):
    assert expected in run(arguments).stdout


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("3 3 --targets 2", 1),
        ("1 -2 --operators * --targets all", 1),
        ("3 3 --targets 9-1", 2),
        ("4 --rules tchisla --targets all", 2),
        ("4 4 4 4 4 4 4 --rules four-fours --targets all --timeout 0.05", 3),
    ],
)
def test_exit_status(arguments, status):
    done = run(arguments)
    assert (done.exit_code, type(done.exception)) == (status, SystemExit)
