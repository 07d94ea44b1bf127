"""Graded hints: the last step, then the first, then everything."""

from fourfold.expressions import Expression
from fourfold.game.board import Steps, board_after, tiles, value_of
from fourfold.game.cards import Task
from fourfold.search import is_basic, solve

FULL_HINT = 3
_SIGNS = {" * ": " × ", " / ": " ÷ ", "-": "−", "sqrt": "√"}


def hint(solution: Expression, grade: int) -> str:
    if grade >= FULL_HINT:
        return f"One way: {solution.unicode()} = {solution.value}"
    steps = solution.steps()
    words = f"Finish with {steps[-1]}" if grade == 1 else f"Start with {steps[0]}"
    for plain, sign in _SIGNS.items():
        words = words.replace(plain, sign)
    return words


def way_from(task: Task, steps: Steps) -> Expression | None:
    """A solution whose numbers are the tiles as they stand after these steps."""
    if not is_basic(task.rules):
        steps = ()  # Under the other rules a tile is not as good as a number: 1 + 1 and 4 do not join as 24.
    values = map(value_of, tiles(board_after(task, steps)))
    return solve(values, task.target, rules=task.rules)


def dead_end(task: Task, steps: Steps) -> str:
    back = next((n for n in range(1, len(steps)) if way_from(task, steps[:-n]) is not None), len(steps))
    undo = "your last step" if back == 1 else f"{back} steps"
    return f"Dead end: these numbers cannot make {task.target}. Undo {undo}."
