"""What `eval` and `check` share: taking mathematics as an argument."""

import re
import sys

import click

from fourfold.cli.usage import Subcommand
from fourfold.expressions import OPERATORS
from fourfold.expressions.limits import MAX_LENGTH


class TakesMathematics(Subcommand):
    """A command whose arguments may start with a minus, as `-4*sqrt(4)` does."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # click takes nothing for an option that starts with a space.
        is_mathematics = re.compile(f"-+(?:[^-a-z]|{'|'.join(filter(str.isalpha, OPERATORS))})").match
        return super().parse_args(ctx, [f" {word}" if is_mathematics(word) else word for word in args])


def typed(text: str) -> str:
    """The argument, or standard input if it is `-`."""
    if text != "-":
        return text
    # A character takes at most four bytes, so this is enough to tell that a text is too long.
    return sys.stdin.buffer.read(4 * MAX_LENGTH + 4).decode("utf-8-sig", errors="replace")
