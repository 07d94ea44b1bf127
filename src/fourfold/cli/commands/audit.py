"""`fourfold audit`."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fourfold.cli.files import BadRows, input_path, reader_options, row_output
from fourfold.cli.options import (
    json_option,
)
from fourfold.cli.output import print_json, showing_progress, within
from fourfold.cli.usage import Subcommand
from fourfold.errors import BadInput

if TYPE_CHECKING:
    from fourfold.datasets.reading.entries import Reader

EXAMPLES = 5  # of each kind of problem


@click.command("audit", cls=Subcommand)
@click.argument("files", nargs=-1, required=True, type=input_path)
@reader_options(needs_answer=False)
@json_option
def command(
    files: tuple[Path, ...],
    reader: Reader,
    bad_rows: BadRows,
    timeout: float,
    output: str | None,
    as_json: bool,
) -> None:
    """Find unsolvable puzzles, duplicates, and overlap between files.

    Reads JSONL, CSV and Parquet. A folder counts as one file, and a folder that `fourfold dataset` wrote
    as one for each split. Exits 1 if a row is unsolvable, unreadable, or a puzzle seen before.

    \b
    Examples:
      fourfold audit train.jsonl test.jsonl
      fourfold audit out
      fourfold audit tasks.parquet --rules countdown --output problems.jsonl
    """
    from fourfold.datasets.reading.audit import audit
    from fourfold.datasets.writing.folder import split_folders

    problems: Counter[str] = Counter()
    examples: list[dict[str, Any]] = []

    def on_finding(finding: dict[str, Any]) -> None:
        write(finding)
        problems[finding["problem"]] += 1
        if problems[finding["problem"]] <= EXAMPLES:
            examples.append(finding)

    paths = [part for path in files for part in split_folders(path) or [path]]
    if len({path.resolve() for path in paths}) < len(paths):
        raise BadInput("a file is named twice")
    with row_output(output, files) as write, showing_progress():
        bad_rows.also = write
        report = audit({str(path): reader.entries(path) for path in paths}, timeout, on_finding)
    report |= {"bad_rows": bad_rows.count, "examples": examples}
    if as_json and output != "-":
        print_json(report)
    else:
        click.echo("\n".join(_report(report, problems.total())), err=output == "-")
    if bad_rows.count or problems.keys() - {"undecided"}:
        sys.exit(1)
    if problems:
        sys.exit(3)


def _report(report: dict[str, Any], problems: int) -> Iterator[str]:
    for file in report["files"]:
        counts = [
            name
            for name in ("rows", "unsolvable", "duplicates", "undecided")
            if file[name] or name != "undecided"
        ]
        yield f"{file['path']}\n  " + ", ".join(f"{name} {file[name]:,}" for name in counts)
        if rated := sum(file["difficulty"].values()):
            yield "  " + ", ".join(
                f"{name} {n:,} ({n / rated:.0%})" for name, n in file["difficulty"].items()
            )
    for pair in report["overlap"]:
        yield f"Shared by {' and '.join(pair['paths'])}: puzzles {pair['puzzles']:,}, hands {pair['hands']:,}"
    if len(report["files"]) > 1 and not report["overlap"]:
        yield "No hand is in two of them."
    if report["bad_rows"]:
        yield f"Left out as unreadable rows: {report['bad_rows']:,}"
    if report["examples"]:
        yield ""
    for each in report["examples"]:
        earlier = each.get("same_as")
        problem = f"also at {earlier['file']}, line {earlier['line']}" if earlier else each["problem"]
        yield f"{each['file']}, line {each['line']}: {each['target']} from {each['numbers']} is {problem}"
    if more := problems - len(report["examples"]):
        yield f"and {more:,} more; --output lists them all."
    if any(file["unsolvable"] for file in report["files"]):
        yield from (within(bounds) for bounds in report["bounds"])
