"""`fourfold solve`."""

import sys
from collections.abc import Iterable
from itertools import islice
from typing import Any

import click

from fourfold import search
from fourfold.cli.options import (
    ALLOW_NEGATIVE_NUMBERS,
    count_option,
    json_option,
    limit_options,
    notation_option,
    numbers_argument,
    read_hand,
    read_target,
    rules_options,
    target_option,
)
from fourfold.cli.output import json_value, print_json, say, showing_progress, within, written
from fourfold.cli.usage import Subcommand
from fourfold.expressions import Expression, Rational, values
from fourfold.rules import Rules


@click.command("solve", cls=Subcommand, context_settings=ALLOW_NEGATIVE_NUMBERS)
@numbers_argument
@target_option
@click.option("--all", "every", is_flag=True, help="Print every distinct solution, simplest first.")
@count_option("Print the N simplest.")
@click.option("--closest", "nearest", is_flag=True, help="If there is no solution, print the nearest value.")
@notation_option
@rules_options()
@limit_options
@json_option
def command(
    numbers: tuple[str, ...],
    target: Rational | None,
    every: bool,
    count: int | None,
    nearest: bool,
    notation: str,
    rules: Rules,
    as_json: bool,
    **limits: Any,
) -> None:
    """Make the target from NUMBERS, or prove that it cannot be done.

    \b
    Examples:
      fourfold solve 3 3 8 8
      fourfold solve A 5 J Q --all
      fourfold solve 25 50 75 100 3 6 --rules countdown --target 952
      fourfold solve 4 --rules tchisla --target 2016
    """
    hand = read_hand(numbers, rules)
    if target is None and len(hand) > rules.size and hand[-1] == rules.target:
        say(
            f"The last {rules.target} is read as one of the numbers. The target is {rules.target} without it."
        )
    target = read_target(target, rules)
    listing = every or count is not None
    bounds = search.bounds(rules)
    found: list[Expression] = []
    near = None
    with showing_progress():
        if listing:
            answers: Iterable[Expression] = islice(
                search.solutions(hand, target, rules=rules, **limits), count
            )
        else:
            answers = filter(None, [search.solve(hand, target, rules=rules, **limits)])
        for expression in answers:
            found.append(expression)
            if not as_json:
                click.echo("\n" * (notation == "steps" and len(found) > 1) + written(expression, notation))
        if not found and not as_json:
            click.echo(f"No solution{' found' if bounds else ''}: {target} from {' '.join(map(str, hand))}.")
        if not found and (nearest or rules.use == "any"):
            near = search.closest(hand, target, rules=rules, **limits)

    if as_json:
        texts = [written(expression, notation) for expression in found]
        print_json(
            {
                "numbers": hand,
                "target": target,
                "rules": rules.name,
                "solution": texts[0] if texts else None,
                **({"solutions": texts} if listing else {}),
                "nearest": near and _nearest(near, target, notation),
                "bounds": bounds,
            }
        )
    elif near is not None:
        click.echo(
            "Nearest: {value}, which is {distance} away.\n{expression}".format(
                **_nearest(near, target, notation)
            )
        )
    if bounds and not as_json and (not found or listing or rules.use == "fewest"):
        say(within(bounds))
    sys.exit(0 if found else 1)


def _nearest(expression: Expression, target: Rational, notation: str) -> dict[str, object]:
    gap = values.subtract(expression.value, target)
    return {
        "expression": written(expression, notation),
        "value": json_value(expression.value),
        "distance": json_value(values.negate(gap) if gap < 0 else gap),
    }
