"""Rewards, under the signatures that verl and TRL call."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from fourfold.errors import BadInput
from fourfold.expressions import Rational
from fourfold.judging import Reason, check
from fourfold.rewards.columns import DEFAULT_RULES, as_mapping, rules_from
from fourfold.rewards.extraction import last_line, marked_answer, text_of
from fourfold.rules import Rules, as_target


def compute_score(
    data_source: object = None,
    solution_str: object = None,
    ground_truth: Mapping[str, Any] | str | None = None,
    extra_info: Mapping[str, Any] | None = None,
    *,
    rules: Rules | str | None = None,
    format_score: float = 0.0,
    closeness: float = 0.0,
    **_: object,
) -> float:
    """verl's reward: 1.0 if the final answer in `solution_str` is right, and else 0.0.

    `ground_truth` holds `numbers` and `target`. The rules are `rules`, or else those named in `extra_info`,
    or else the 24 game's: every number once, with + - * /.

    A wrong answer earns `format_score` if it is marked as the answer and is readable. One that keeps the
    rules but misses the target earns `closeness / (1 + distance)` more.
    """
    truth = ground_truth if type(ground_truth) is dict else as_mapping(ground_truth, "ground_truth")
    numbers = truth.get("numbers")
    if numbers is None and (numbers := truth.get("nums")) is None:
        raise BadInput("ground_truth needs 'numbers' and 'target'")
    if rules is None and extra_info is not None and isinstance(extra_info, Mapping):
        rules = extra_info.get("rules")
    return _score(solution_str, numbers, truth.get("target"), rules, format_score, closeness)


def trl_reward(
    completions: Sequence[object],
    nums: Sequence[Any] | None = None,
    target: Sequence[Any] | None = None,
    *,
    rules: Sequence[str | None] | Rules | str | None = None,
    format_score: float = 0.0,
    closeness: float = 0.0,
    **columns: Any,
) -> list[float | None]:
    """TRL's reward: `compute_score` for each completion, with its puzzle in the columns `nums` and `target`.

    A row without numbers belongs to another task, and gets None, which TRL leaves out.
    """
    hands = columns.get("numbers") if nums is None else nums
    if hands is None:
        raise BadInput("the dataset needs a column 'nums' or 'numbers'")
    rows = len(completions)
    puzzles = zip(
        _column(hands, "nums", rows),
        _column(target, "target", rows),
        _column(rules, "rules", rows),
        strict=True,
    )
    return [
        None if hand is None else _score(completion, hand, goal, game, format_score, closeness)
        for completion, (hand, goal, game) in zip(completions, puzzles, strict=True)
    ]


def _column(values: Any, name: str, rows: int) -> Any:
    """A value for each row, from a column or from one value for all."""
    if isinstance(values, str) or not hasattr(values, "__len__"):
        return [values] * rows
    if len(values) != rows:
        raise BadInput(f"there are {rows} completions, but {len(values)} values of {name}")
    return values


def _score(
    completion: object, numbers: Any, target: Any, rules: Any, format_score: float, closeness: float
) -> float:
    if not (format_score >= 0 and closeness >= 0 and format_score + closeness < 1):
        raise BadInput("format_score and closeness must be at least 0, and add up to less than 1")
    game = rules_from(DEFAULT_RULES if rules is None else rules)
    text = text_of(completion)
    marked = marked_answer(text)
    verdict = check(marked or last_line(text) or "", numbers, target, rules=game)
    if verdict:
        return 1.0
    score = float(format_score) if format_score and marked and verdict.reason != Reason.UNREADABLE else 0.0
    if closeness and verdict.reason == Reason.WRONG_VALUE and isinstance(verdict.value, Rational):
        # At no distance, the answer is wrong because a step claims what is not so.
        distance = Fraction(verdict.value) - as_target(target, game)
        score += float(1 / (1 + abs(distance))) * closeness if distance else 0.0
    return score
