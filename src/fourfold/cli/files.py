"""What `grade` and `audit` share: their options for reading files, and how they report row by row."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from fourfold.cli.options import Command, rules_options, target_option, timeout_option
from fourfold.cli.output import print_json, replacing, say
from fourfold.errors import BadInput
from fourfold.rules import Rules

SHOWN = 20  # of the bad rows; the rest are counted

input_path = click.Path(exists=True, path_type=Path)


class BadRows:
    """Counts the rows that cannot be read, and names the first few on standard error."""

    def __init__(self) -> None:
        self.count = 0
        self.also: Callable[[dict[str, Any]], None] = lambda _: None

    def __call__(self, file: Path, line: int, fault: str) -> None:
        self.count += 1
        self.also({"problem": "bad_row", "file": str(file), "line": line, "message": fault})
        if self.count <= SHOWN:
            say(f"{file}, line {line}: {fault}")
        elif self.count == SHOWN + 1:
            say("More rows are bad; --output lists them all.")


def reader_options(*, needs_answer: bool) -> Callable[[Command], Command]:
    """The command receives `reader`, its `bad_rows`, `timeout` and `output`."""

    def decorate(command: Command) -> Command:
        @click.option("--output", "-o", type=click.Path(dir_okay=False, allow_dash=True), help=_OUTPUT)
        @click.option("--column", "columns", multiple=True, metavar="ROLE=NAME", help=_COLUMN)
        @timeout_option("Leave a puzzle undecided after this long.", 10)
        @target_option
        @rules_options()
        @wraps(command)
        def with_reader(*, columns: tuple[str, ...], rules: Rules, target: Any, **options: Any) -> Any:
            from fourfold.datasets.reading.entries import NAMES, Reader

            chosen = {
                role.strip().lower(): name for role, _, name in (each.partition("=") for each in columns)
            }
            if not all(role in NAMES and name for role, name in chosen.items()):
                raise BadInput(f"write --column ROLE=NAME, where ROLE is one of {', '.join(NAMES)}")
            named = click.get_current_context().get_parameter_source("rules") is not ParameterSource.DEFAULT
            given = rules if named or rules != Rules() else None
            bad_rows = BadRows()
            say_once = cache(say)
            reader = Reader(bad_rows, say_once, chosen, given, target, needs_answer)
            return command(reader=reader, bad_rows=bad_rows, **options)

        return with_reader

    return decorate


_OUTPUT = "Write the results row by row to this JSONL file; - for standard output."
_COLUMN = "Name a column that is not found by itself: numbers, target, answer, rules, level or label."


@contextmanager
def row_output(output: str | None, inputs: Iterable[Path]) -> Iterator[Callable[[dict[str, Any]], None]]:
    """A function that writes one line of `--output`. An earlier file there is replaced only on success."""
    if output is None or output == "-":
        yield print_json if output else lambda _: None
        return
    destination = Path(output).resolve()
    if any(destination.is_relative_to(path.resolve()) for path in inputs):
        raise BadInput(f"{output} is part of the input; give --output another name")
    if destination.exists() and not destination.is_file():
        raise BadInput(f"{output} is not an ordinary file; use --output - and redirect it")
    if not destination.parent.is_dir():
        raise BadInput(f"there is no folder {destination.parent}")
    with replacing(destination) as file:
        yield lambda row: print(json.dumps(row, default=str), file=file)
