import csv
import json
from xml.etree import ElementTree

import pytest


def test_summary(cli):
    text = cli("census", "--rules", "countdown", "--heat-map").stdout
    assert "10,858,746 of 11,905,457 games are solvable" in text
    assert "1,226 of 13,243 hands reach every target" in text
    assert "43,710 of 49,445" in text
    rows = {line[:3]: line[4:] for line in text.splitlines() if line[:3].isdigit()}
    assert (rows["100"][:3], rows["900"][47]) == (" ··", "█")


def test_json_summary(cli):
    summary = json.loads(cli("census", "--numbers", "1-9", "-t", "23-25", "--hardest", 2, "--json").stdout)
    assert (summary["hands"], summary["games"], summary["bounds"]) == (495, 3 * 495, None)
    assert [row["target"] for row in summary["hardest_targets"]] == [23, 25]


def test_csv_by_hand(cli):
    rows = list(csv.DictReader(cli("census", "--format", "csv").stdout.splitlines()))
    assert (len(rows), sum(int(row["solvable"]) for row in rows)) == (1820, 1362)
    ones = {f"number_{place}": "1" for place in range(1, 5)}
    assert rows[0] == ones | {"games": "1", "solvable": "0", "missed": "[24]"}


def test_json_by_target(cli):
    lines = cli("census", "--targets", "24,10", "--by", "target", "--json").stdout.splitlines()
    assert json.loads(lines[1]) == {"target": 24, "games": 1820, "solvable": 1362}


def test_hardest_hands(cli):
    lines = cli("census", "--numbers", "1-3", "-t", "1-9", "--by", "hand", "--hardest", 1).stdout.splitlines()
    assert [" ".join(line.split()) for line in lines] == ["1 1 1 1 44.44% 4 of 9 misses 5-9"]


def test_picture_of_one_target(cli, tmp_path):
    cli("census", "--pool", "1,1,1,1,8", "--svg", tmp_path / "map.svg")
    titles = {title.text for title in ElementTree.parse(tmp_path / "map.svg").iterfind(".//{*}title")}
    assert {"1 and 1: 50.00%", "1 and 8: 100.00%"} <= titles


@pytest.mark.parametrize(
    ("arguments", "status"),
    [("--format csv --json", 2), ("--heat-map --json", 2), ("--size 1 --heat-map", 2), ("--timeout 0", 3)],
)
def test_refusals(cli, arguments, status):
    done = cli("census", *arguments.split())
    assert (done.returncode, done.stdout) == (status, "")
