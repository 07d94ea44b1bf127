"""`fourfold grade`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fourfold.cli.files import BadRows, input_path, reader_options, row_output
from fourfold.cli.options import (
    json_option,
)
from fourfold.cli.output import print_json, showing_progress
from fourfold.cli.usage import Subcommand
from fourfold.errors import BadInput

if TYPE_CHECKING:
    from fourfold.datasets.reading.entries import Reader


@click.command("grade", cls=Subcommand)
@click.argument("file", type=input_path)
@reader_options(needs_answer=True)
@json_option
def command(
    file: Path, reader: Reader, bad_rows: BadRows, timeout: float, output: str | None, as_json: bool
) -> None:
    """Score a JSONL, CSV or Parquet file of answers or raw completions.

    Each row holds numbers, a target, and an answer or a completion. The report gives the accuracy with its
    95% interval, by difficulty and by reason for failure.

    \b
    Examples:
      fourfold grade answers.jsonl
      fourfold grade run.parquet --rules countdown --output verdicts.jsonl
      fourfold grade run.csv --column answer=pred --column label=passed
    """
    from fourfold.datasets.reading.grade import summary_of, verdict_on

    def verdicts() -> Iterator[dict[str, Any]]:
        for entry in reader.entries(file):
            try:
                verdict = verdict_on(entry, timeout)
            except BadInput as error:
                bad_rows(entry.file, entry.line, str(error))
            else:
                write(verdict)
                yield verdict

    with row_output(output, [file]) as write, showing_progress():
        bad_rows.also = write
        summary = {**summary_of(verdicts()), "bad_rows": bad_rows.count}
    if as_json and output != "-":
        print_json(summary)
    else:
        click.echo("\n".join(_report(summary)), err=output == "-")


def _report(summary: dict[str, Any]) -> Iterator[str]:
    yield f"{summary['correct']:,} of {summary['rows']:,} correct: {_share(summary).lstrip()}"
    if summary["bad_rows"]:
        yield f"Left out as unreadable rows: {summary['bad_rows']:,}"
    yield "\nBy difficulty"
    width = len(f"{summary['rows']:,}")
    for level, part in summary["by_difficulty"].items():
        yield f"  {level:14}{part['correct']:{width},} of {part['rows']:{width},}  {_share(part)}"
    yield "\nBy reason"
    for reason, rows in summary["by_reason"].items():
        yield f"  {reason:14}{rows:{width},}  {rows / summary['rows']:6.1%}"
    if labels := summary["labels"]:
        yield "\nAgainst the file's own labels"
        for name, rows in labels.items():
            yield f"  {name.replace('_', ' '):24}{rows:{width},}"


def _share(part: dict[str, Any]) -> str:
    low, high = part["interval"]
    return f"{part['accuracy']:6.1%} (95% interval {low:.1%} to {high:.1%})"
