import json

import pytest
from click.testing import CliRunner

from fourfold.cli import main


def run(*arguments, **options):
    return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)


@pytest.mark.parametrize(
    ("arguments", "status", "output"),
    [
        (["eval", "8/(3-8/3)"], 0, "24\n"),
        (["eval", "4444^/-"], 0, "255/64\n"),
        (["eval", "4", "4", "-", "--from", "rpn"], 0, "0\n"),
        (["eval", "-4*sqrt(4)"], 0, "-8\n"),
        (["eval", "(1+√2)^2"], 0, "3 + 2 * sqrt(2) (about 5.828427125)\n"),
        (["eval", "10^5000"], 0, "1" + "0" * 5000 + "\n"),
        (["eval", "444++4/", "--notation", "infix"], 0, "(4 + 4 + 4) / 4\n"),
        (["eval", "(1+2)*3", "--notation", "steps"], 0, "1 + 2 = 3\n3 * 3 = 9\n"),
        (["eval", "1/0"], 2, ""),
        (["eval", "9^9^9^9"], 3, ""),
        (["check", "8/(3-8/3)", "3,3,8,8"], 0, "Right. The answer makes 24.\n"),
        (["check", "-3*-8", "-3", "-8"], 0, "Right. The answer makes 24.\n"),
        (["check", "444++4/", "4 4 4 4", "-t", "3", "--from", "rpn"], 0, "Right. The answer makes 3.\n"),
        (["check", "J+Q", "J", "Q"], 1, "Wrong. The answer makes 23, not 24.\n"),
        (["check", "1+2", "1", "two"], 2, ""),
    ],
    ids=lambda value: str(value)[:30],
)
def test_output_and_status(arguments, status, output):
    done = run(*arguments)
    assert (done.exit_code, done.stdout) == (status, output)


def test_an_rpn_error_says_where():
    assert "+ at position 4" in run("eval", "44++").stderr


def test_json():
    assert json.loads(run("eval", "1/2", "--json").stdout) == {
        "value": "1/2",
        "infix": "1 / 2",
        "unicode": "1 ÷ 2",
        "rpn": "1 2 /",
        "latex": r"\frac{1}{2}",
        "steps": ["1 / 2 = 1/2"],
    }
    assert json.loads(run("check", "4x5", "4", "5", "--json").stdout) == {
        "correct": False,
        "reason": "wrong_value",
        "message": "The answer makes 20, not 24.",
        "expression": "4 * 5",
        "value": 20,
    }


def test_working_from_standard_input(cli):
    assert cli("check", "-", 1, 2, 3, 4, input="\ufeff1+2=3\r\n3+3=6\r\n6×4=24\r\n").returncode == 0
    assert run("check", "-", "1", input="1" * 10**6).exit_code == 3
