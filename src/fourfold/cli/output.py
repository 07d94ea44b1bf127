"""What commands print: results on standard output, messages and progress on standard error."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import Any

import click

QUIET_SECONDS = 0.5


def print_json(data: Any) -> None:
    """One line of JSON. Expressions, and values that are not whole, become their text."""
    import json

    click.echo(json.dumps(data, default=str))


def say(message: str) -> None:
    click.echo(message, err=True)


@contextmanager
def showing_progress() -> Iterator[None]:
    """Show a spinner on a terminal, once a search has run long enough to be wondered about."""
    if not sys.stderr.isatty():
        yield
        return
    from fourfold.search.budget import progress

    started = monotonic()
    spinner = None

    def report(stage: str) -> None:
        nonlocal spinner
        if (elapsed := monotonic() - started) < QUIET_SECONDS:
            return
        if spinner is None:
            from rich.console import Console

            spinner = cleanup.enter_context(Console(stderr=True).status(""))
        spinner.update(f"{stage} ({elapsed:.0f} s; Ctrl-C stops)")

    with ExitStack() as cleanup:
        cleanup.callback(progress.reset, progress.set(report))
        yield
