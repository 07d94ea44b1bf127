"""`fourfold solve`."""

import sys
from collections.abc import Iterable
from itertools import islice
from typing import Any

import click

from fourfold.cli.options import (
    ALLOW_NEGATIVE_NUMBERS,
    json_option,
    limit_options,
    numbers_argument,
    rules_options,
    target_option,
)
from fourfold.cli.output import print_json, say, showing_progress
from fourfold.expressions import Expression, Rational, Value, values
from fourfold.rules import Hand, Rules, as_target


@click.command("solve", context_settings=ALLOW_NEGATIVE_NUMBERS)
@numbers_argument
@target_option
@click.option("--all", "every", is_flag=True, help="Print every distinct solution, simplest first.")
@click.option("--count", type=click.IntRange(1), metavar="N", help="Print the N simplest.")
@click.option("--closest", "nearest", is_flag=True, help="If there is no solution, print the nearest value.")
@click.option(
    "--notation",
    type=click.Choice(["infix", "unicode", "rpn", "latex", "steps"]),
    default="infix",
    show_default=True,
)
@rules_options()
@limit_options
@json_option
def command(
    numbers: Hand,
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
    from fourfold import search

    target = as_target(target, rules)
    found: list[Expression] = []
    near = None
    with showing_progress():
        for expression in _solutions(
            numbers, target, None if every and not count else count or 1, rules, limits
        ):
            found.append(expression)
            if not as_json:
                click.echo(_written(expression, notation))
        if not found and (nearest or rules.use == "any"):
            near = search.closest(numbers, target, rules=rules, **limits)
    bounds = search.bounds(rules)
    if as_json:
        print_json(
            {
                "numbers": numbers,
                "target": target,
                "rules": rules.name,
                "solvable": bool(found),
                "solution": _written(found[0], notation) if found else None,
                **({"solutions": [_written(each, notation) for each in found]} if every or count else {}),
                "nearest": near and {"expression": _written(near, notation), "value": near.value},
                "distance": 0 if found else near and _distance(near, target),
                "bounds": bounds,
            }
        )
    elif not found:
        verdict = "No solution" if bounds is None else "No solution found"
        click.echo(f"{verdict}: {target} from {' '.join(map(str, numbers))}.")
        if near is not None:
            click.echo(f"Nearest: {near.value}, which is {_distance(near, target)} away.")
            click.echo(_written(near, notation))
        if bounds is not None:
            say(f"The search is bounded: {bounds}")
    elif bounds is not None and rules.use == "fewest":
        say(f"The fewest within these bounds: {bounds}")
    elif every and not count:
        say(f"{len(found):,} distinct solution{'s' * (len(found) != 1)}.")
    sys.exit(0 if found else 1)


def _solutions(
    numbers: Hand, target: Rational, count: int | None, rules: Rules, limits: dict[str, Any]
) -> Iterable[Expression]:
    from fourfold import search

    if count == 1:
        return filter(None, [search.solve(numbers, target, rules=rules, **limits)])
    return islice(search.solutions(numbers, target, rules=rules, **limits), count)


def _written(expression: Expression, notation: str) -> str:
    if notation == "steps":
        return "\n".join(expression.steps()) + "\n"
    return str(expression) if notation == "infix" else str(getattr(expression, notation)())


def _distance(expression: Expression, target: Rational) -> Value:
    gap = values.subtract(expression.value, target)
    return values.negate(gap) if gap < 0 else gap
