"""The `fourfold` command. Each subcommand is the `command` of a module in `commands/`, loaded when run."""

import os
import sys
import warnings
from importlib import import_module
from typing import Any

import click

from fourfold.errors import BadInput, MissingExtra, SearchLimit

COMMANDS = os.path.join(os.path.dirname(__file__), "commands")
EXIT_STATUS: dict[type[BaseException], int] = {BadInput: 2, MissingExtra: 2, OSError: 2, SearchLimit: 3}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(name[:-3] for name in os.listdir(COMMANDS) if name.endswith(".py") and name[0] != "_")

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"fourfold.cli.commands.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *_: click.echo(f"Warning: {message}", err=True)
                return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except KeyboardInterrupt:
            click.echo("\nStopped.", err=True)
            sys.exit(130)
        except tuple(EXIT_STATUS) as error:
            click.echo(f"Error: {error}", err=True)
            sys.exit(next(status for kind, status in EXIT_STATUS.items() if isinstance(error, kind)))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="fourfold")
def main() -> None:
    """Solve, deal and judge make-the-number puzzles: the 24 game, Countdown, four fours.

    \b
    Examples:
      fourfold solve 3 3 8 8
      fourfold check "8/(3-8/3)" 3 3 8 8
      fourfold table 4 4 4 4 --rules four-fours

    Exit status: 0 done, 1 no solution or a wrong answer, 2 bad input, 3 a limit was reached.
    """
