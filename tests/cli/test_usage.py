"""Commands are spelt alike, and a slip gets the way to mend it."""

import json
import shlex
from datetime import date

import click
import pytest
from click.testing import CliRunner

from fourfold.cli import main
from fourfold.cli.output import replacing

CONTEXT = click.Context(main)
COMMANDS = {name: main.get_command(CONTEXT, name) for name in main.list_commands(CONTEXT)}


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(
        main, shlex.split(line), prog_name="fourfold", catch_exceptions=False
    )


@pytest.mark.parametrize(
    ("line", "status", "advice"),
    [
        ("3 3 8 8", 2, "'fourfold solve 3 3 8 8'"),
        ("slove 3 3 8 8", 2, "'fourfold solve'"),
        ("help slove", 2, "'fourfold solve'"),
        ("solve 3388", 1, "write 3 3 8 8"),
        ("solve 3 3 8 8 24", 0, "one of the numbers"),
        ("solve 3 3 8 8 = 24", 2, "--target 24"),
        ("solve 1 2 3 --rules countdown", 2, "with --target"),
        ("check 1+2 1 2 --rules countdown", 2, "with --target"),
        ("check 3 3 8 8 8/(3-8/3)", 2, "The answer comes first"),
        ("play 1 2 3 --rules countdown", 2, "with --target"),
        ("play --rules year --seconds 5", 2, "no clock"),
        ("deal -n 0", 2, "a whole number from 1, not '0'"),
        ("deal -n 1,5", 2, "a whole number from 1, not '1,5'"),
        ("solve 1 --effort 4", 2, "from 1 to 3"),
        ("solve 1 --timeout nan", 2, "a number of seconds"),
        ("solve 1 --timeout soon", 2, "a number of seconds"),
        ("census --size 2 --numbers 1-3 --svg nowhere/map.svg", 2, "Error: nowhere/map.svg: No such file"),
    ],
)
def test_a_slip_gets_advice(run, line, status, advice):
    done = run(line)
    assert done.exit_code == status
    assert advice in done.stderr


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("help", "--help"),
        ("help solve", "solve --help"),
        ("solve 2027 --rules year -t 47", "solve 2 0 2 7 --rules year -t 47"),
        ("check 20+27 2027 --rules year -t 47", "check 20+27 2 0 2 7 --rules year -t 47"),
        ("table 0427 --rules sequence -t 1-5", "table 0 4 2 7 --rules sequence --targets 1-5"),
        ("deal -n 1e1 --seed 1 --timeout 9s", "deal --count 10 --seed 1"),
        ("deal -n 1,000 --seed 1", "deal --count 1000 --seed 1"),
        ("solve 3 3 8 8 --notation RPN --use Any", "solve 3 3 8 8 --notation rpn --use any"),
    ],
)
def test_other_spellings_give_the_same(run, typed, plain):
    done = run(typed)
    assert (done.exit_code, done.output) == (0, run(plain).output)


@pytest.mark.parametrize("notation", ["infix", "rpn"])
def test_an_unreadable_answer_is_wrong_in_either_notation(run, notation):
    done = run(f"check 1+ 1 2 --from {notation} --json")
    verdict = json.loads(done.stdout)
    assert (done.exit_code, verdict["reason"]) == (1, "unreadable")
    assert verdict["message"].startswith("The answer ")


def test_a_number_to_copy_is_not_split_into_digits(run):
    assert run("solve 2027 --rules tchisla -t 4054").stdout == "2027 + 2027\n"


def test_a_sheet_gets_its_suffix_and_this_years_digits(run, tmp_path):
    written = json.loads(run("sheet key --rules year -t 1-3 --json").stdout)
    assert written["numbers"] == list(map(int, str(date.today().year)))
    assert (tmp_path / "key.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("name", COMMANDS)
def test_options_are_spelt_alike_and_explained(run, name):
    for option in COMMANDS[name].params:
        for long, short in {
            "--count": "-n",
            "--difficulty": "-d",
            "--target": "-t",
            "--targets": "--target",
        }.items():
            assert long not in option.opts or short in option.opts
    text = run(f"{name} --help").stdout
    own, _, changes = text.partition("Changes to the rules:")
    assert "Examples:" in own and "--json" in own
    assert ("--no-zero" in changes) == ("--rules NAME" in own)
    assert ">=" not in text


def test_no_summary_of_a_command_is_cut_short(run):
    assert "..." not in run("--help").stdout.partition("Commands:")[2]


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "progress.json"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write("half")
        raise KeyboardInterrupt
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
