"""How every command reads counts and times, and lays out its help."""

import math
import re
from typing import Any

import click


class Whole(click.ParamType):  # type: ignore[type-arg]  # not generic in click 8.2
    """A whole number within limits, as people type one: 1000000, 1,000,000 or 1e6."""

    name = "n"

    def __init__(self, least: int = 1, most: int | None = None) -> None:
        self._least, self._most = least, most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        if typed := re.fullmatch(r"(\d{1,30}|\d{1,3}(?:[,_]\d{3}){1,9})(?:[eE](\d\d?))?", str(value).strip()):
            number: int = int(re.sub("[,_]", "", typed[1])) * 10 ** int(typed[2] or 0)
            if self._least <= number and (self._most is None or number <= self._most):
                return number
        end = "" if self._most is None else f" to {self._most}"
        raise click.BadParameter(
            f"give a whole number from {self._least}{end}, not {value!r:.40}", ctx, param
        )


class Seconds(click.ParamType):  # type: ignore[type-arg]  # not generic in click 8.2
    name = "seconds"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        try:
            seconds = float(str(value).removesuffix("s"))
        except ValueError:
            seconds = math.nan
        if not seconds >= 0:
            self.fail(f"give a number of seconds, as in 10 or 0.5, not {value!r:.40}", param, ctx)
        return seconds


class RuleChange(click.Option):
    """An option that replaces one field of the rules."""


class Subcommand(click.Command):
    """Its help keeps the changes to the rules, which most commands share, apart from its own options."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        for title, shared in (("Options", False), ("Changes to the rules", True)):
            records = [
                each.get_help_record(ctx) for each in options if isinstance(each, RuleChange) == shared
            ]
            if rows := list(filter(None, records)):
                with formatter.section(title):
                    formatter.write_dl(rows, col_max=30 if shared else 24)
