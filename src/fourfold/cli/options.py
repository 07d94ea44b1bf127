"""The arguments and options that commands share, so that they are spelt alike everywhere."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from fourfold.cli.output import NOTATIONS
from fourfold.errors import BadInput
from fourfold.rules import PRESETS, Hand, Rules, as_number, read_numbers
from fourfold.rules.model import CHOICES, MAX_EFFORT

Command = Callable[..., Any]

# Lets `-3` through as a number. `numbers_argument` then reports options that are really unknown.
ALLOW_NEGATIVE_NUMBERS = {"ignore_unknown_options": True}

_SWITCHES = {
    "concatenation": "Allow numbers side by side, as in 44.",
    "decimals": "Allow .4 and 4.4.",
    "repeating": "Allow repeating decimals, as in .(4).",
    "fractions": "Allow steps that give a fraction.",
    "negatives": "Allow steps that give a negative number.",
    "zero": "Allow steps that give zero.",
    "irrationals": "Allow steps that give an irrational number.",
}
_OVERRIDES = {
    "operators": click.option("--operators", metavar="OPS", help="Exactly these, as in '+-*/^ sqrt !'."),
    "use": click.option("--use", type=click.Choice(CHOICES["use"]), help="How many of the numbers to use."),
    "order": click.option("--order", type=click.Choice(CHOICES["order"]), help="Keep the numbers in order?"),
    **{
        name: click.option(f"--{name}/--no-{name}", default=None, help=text)
        for name, text in _SWITCHES.items()
    },
    "effort": click.option(
        "--effort", type=click.IntRange(1, MAX_EFFORT), help="Widen the bounds on powers, roots, factorials."
    ),
}


def rules_options(default: str = "24") -> Callable[[Command], Command]:
    """Add `--rules` and its overrides. The command receives one `rules: Rules`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_rules(*args: Any, rules: str, **options: Any) -> Any:
            given = {name: value for name in _OVERRIDES if (value := options.pop(name)) is not None}
            return command(*args, rules=Rules.preset(rules, **given), **options)

        decorated: Command = with_rules
        for option in reversed(_OVERRIDES.values()):
            decorated = option(decorated)
        return click.option(
            "--rules", default=default, metavar="NAME", show_default=True, help=f"{', '.join(PRESETS)}."
        )(decorated)

    return decorate


def limit_options(command: Command) -> Command:
    """Add `--timeout` and `--memory`, received in seconds and bytes."""
    timeout = click.option(
        "--timeout", type=click.FloatRange(0), metavar="SECONDS", help="Give up after this."
    )
    memory = click.option(
        "--memory", default="2G", metavar="SIZE", show_default=True, callback=_bytes, help="Memory cap."
    )
    return timeout(memory(command))


def _bytes(context: click.Context, option: click.Parameter, text: str) -> int:
    size = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([KMGT])I?B?", text.upper())
    if size is None:
        raise BadInput(f"cannot read the memory cap {text!r}; write it as in 500M or 4G")
    return int(float(size[1]) * 1024 ** (1 + "KMGT".index(size[2])))


def _hand(context: click.Context, option: click.Parameter, words: tuple[str, ...]) -> Hand:
    for word in words:
        if re.match(r"--?[a-z]", word):
            known = [name for parameter in context.command.params for name in parameter.opts]
            raise click.NoSuchOption(word, possibilities=known, ctx=context)
    return read_numbers(" ".join(words))


numbers_argument = click.argument("numbers", nargs=-1, required=True, callback=_hand)
target_option = click.option(
    "--target",
    "-t",
    metavar="NUMBER",
    callback=lambda _context, _option, text: None if text is None else as_number(text),
    help="The number to make, if not the rules' own.",
)
notation_option = click.option(
    "--notation", type=click.Choice(list(NOTATIONS)), default="infix", help="How to write expressions."
)
seed_option = click.option("--seed", type=int, help="The same seed gives the same puzzles everywhere.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
