"""`fourfold check`."""

import sys

import click

from fourfold.cli.commands._typed import TakesMathematics, typed
from fourfold.cli.options import (
    json_option,
    numbers_argument,
    read_hand,
    read_target,
    rules_options,
    target_option,
)
from fourfold.cli.output import json_value, print_json
from fourfold.errors import BadInput, TooLarge, Unreadable
from fourfold.expressions import Rational, parse
from fourfold.rules import Rules

_EXIT_STATUS = {"correct": 0, "too_large": 3}


@click.command("check", cls=TakesMathematics)
@click.argument("answer")
@numbers_argument
@target_option
@click.option("--from", "source", type=click.Choice(["infix", "rpn"]), help="The answer's notation.")
@rules_options()
@json_option
def command(
    answer: str,
    numbers: tuple[str, ...],
    target: Rational | None,
    source: str | None,
    rules: Rules,
    as_json: bool,
) -> None:
    """Judge an answer, and say what is wrong with it.

    ANSWER is one expression or step-by-step working; - reads it from standard input.

    \b
    Examples:
      fourfold check "8/(3-8/3)" 3 3 8 8
      fourfold check "1+2=3, 3+3=6, 6x4=24" A 2 3 4
      fourfold check "25*4+3" 25 50 75 4 3 6 --rules countdown --target 103
      fourfold check "444++4/" 4 4 4 4 --target 3 --from rpn
    """
    from fourfold.judging import Reason, Verdict, check

    try:
        hand = read_hand(numbers, rules)
    except BadInput as error:
        raise BadInput(f'{error}\nThe answer comes first, in quotes: fourfold check "6*4" 4 6') from None
    text, target = typed(answer), read_target(target, rules)
    try:
        verdict = check(parse(text, notation="rpn") if source == "rpn" else text, hand, target, rules=rules)
    except (Unreadable, TooLarge) as error:  # Reverse Polish gets a verdict, as infix does
        reason = Reason.TOO_LARGE if isinstance(error, TooLarge) else Reason.UNREADABLE
        verdict = Verdict(reason, f"{str(error).replace('the expression', 'The answer', 1)}.")
    if as_json:
        print_json(
            {
                "correct": bool(verdict),
                "reason": verdict.reason,
                "message": verdict.message,
                "expression": verdict.expression,
                "value": json_value(verdict.value),
            }
        )
    else:
        word = "Right." if verdict else "Undecided." if verdict.reason == "too_large" else "Wrong."
        click.echo(f"{click.style(word, fg='green' if verdict else 'red', bold=True)} {verdict.message}")
    sys.exit(_EXIT_STATUS.get(verdict.reason, 1))
