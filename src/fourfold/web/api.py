"""The work behind the JSON API: solve, check and deal. It runs in a worker."""

from contextlib import suppress
from itertools import islice

from fourfold.errors import SearchLimit
from fourfold.expressions import Expression, Value, values
from fourfold.expressions.tree import step_value
from fourfold.judging import check
from fourfold.puzzles import deal
from fourfold.rules import as_hand, as_target
from fourfold.search import bounds, closest, solutions, solve
from fourfold.search.budget import Budget
from fourfold.web import schema
from fourfold.web.limits import Limits


def solved(request: schema.SolveRequest, limits: Limits) -> schema.Solved:
    rules = request.chosen_rules()
    hand, target = as_hand(request.numbers, rules), as_target(request.target, rules)
    seconds, memory = limits.search_seconds, limits.search_bytes
    budget = Budget(seconds)
    if request.count == 1:
        first = solve(hand, target, rules=rules, timeout=seconds, memory=memory)
        found = [] if first is None else [first]
    else:
        found = list(
            islice(solutions(hand, target, rules=rules, timeout=seconds, memory=memory), request.count)
        )
    nearest = None
    if not found:
        with suppress(SearchLimit):  # That there is no solution is proved, and worth saying without this.
            nearest = closest(hand, target, rules=rules, timeout=budget.left(), memory=memory)
    return schema.Solved(
        numbers=list(map(_number, hand)),
        target=_number(target),
        solutions=list(map(_solution, found)),
        nearest=None if nearest is None else _solution(nearest),
        bounds=bounds(rules),
    )


def checked(request: schema.CheckRequest) -> schema.Checked:
    verdict = check(request.answer, request.numbers, request.target, rules=request.chosen_rules())
    value = None if verdict.value is None else _number(verdict.value)
    return schema.Checked(correct=bool(verdict), reason=verdict.reason, message=verdict.message, value=value)


def dealt(request: schema.DealRequest) -> schema.Dealt:
    puzzles = deal(request.rules, difficulty=request.difficulty, count=request.count, seed=request.seed)
    return schema.Dealt(
        puzzles=[
            schema.DealtPuzzle(
                numbers=list(puzzle.numbers),
                target=puzzle.target,
                solution=str(puzzle.solution),
                difficulty=schema.Rating.model_validate(puzzle.difficulty, from_attributes=True),
            )
            for puzzle in puzzles
        ]
    )


def _solution(expression: Expression) -> schema.Solution:
    return schema.Solution(
        expression=str(expression),
        unicode=expression.unicode(),
        value=_number(expression.value),
        steps=expression.steps(),
        tree=_node(expression),
    )


def _node(expression: Expression) -> schema.Node:
    written = expression.operator is None and str(expression) != str(expression.value)  # as `.4` is
    value = str(expression) if written else _number(step_value(expression))
    return schema.Node(
        operator=expression.operator, value=value, operands=list(map(_node, expression.operands))
    )


def _number(value: Value) -> int | str:
    """Text for whatever a JavaScript number would not hold exactly."""
    return value if isinstance(value, int) and abs(value) < 2**53 else values.exactly(value)
