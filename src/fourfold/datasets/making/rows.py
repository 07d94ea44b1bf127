"""Make the rows of one shard."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, repeat
from time import monotonic

from fourfold.datasets.making.candidates import Candidates, jumbled
from fourfold.datasets.making.layouts import LAYOUTS, Row, Setting, prompter
from fourfold.datasets.making.plan import Draw, Outcome, Shard
from fourfold.datasets.making.recipe import ANY_LEVEL, Recipe
from fourfold.errors import SearchLimit
from fourfold.puzzles.rating import level_of, solve_and_score
from fourfold.puzzles.shuffle import Shuffle
from fourfold.rewards.columns import rules_from

PATIENCE_SECONDS = 20
_MISSES_BETWEEN_LOOKS_AT_THE_CLOCK = 100


def shard_rows(recipe: Recipe, shard: Shard, outcome: Outcome) -> Iterator[Row]:
    """The shard's rows, with its sizes and levels mixed evenly. At the end, `outcome` is filled in."""
    scans = {
        size: _Scan(recipe, shard.split, [draw for draw in shard.draws if draw.size == size])
        for size in {draw.size for draw in shard.draws}
    }
    streams = [scans[draw.size].puzzles(draw.level) for draw in shard.draws]
    ends = list(accumulate(draw.rows for draw in shard.draws))
    turns: Iterable[int] = repeat(0, ends[0])
    if len(streams) > 1:
        turns = (
            bisect_right(ends, turn) for turn in Shuffle(ends[-1], f"dataset {recipe.seed} {shard.number}")
        )

    setting = Setting(shard.split, recipe.rules, prompter(recipe.template or ""))
    row_of = LAYOUTS[recipe.layout].row
    needs_prompt = recipe.template is not None and LAYOUTS[recipe.layout].template is None
    index = shard.first_index
    for turn in turns:
        if puzzle := next(streams[turn], None):
            if needs_prompt:
                puzzle["prompt"] = setting.prompt(puzzle)
            yield row_of(puzzle, index, setting)
            index += 1
    outcome[:] = [scans[draw.size].outcome(draw) for draw in shard.draws]


class _Scan:
    """One pass over the candidates of a size, which serves the draws of every level."""

    def __init__(self, recipe: Recipe, split: str, draws: list[Draw]) -> None:
        stretches = draws[0].stretches
        self._recipe = recipe
        self._rules = rules_from(recipe.rules)
        self._candidates = Candidates(recipe, split, draws[0].size).at(chain.from_iterable(stretches))
        self._missing = {draw.level: draw.rows for draw in draws}
        self._reached = {draw.level: stretches[-1].stop if draw.rows else 0 for draw in draws}
        self._waiting: dict[str, deque[Row]] = {draw.level: deque() for draw in draws}

    def outcome(self, draw: Draw) -> list[int]:
        return [draw.rows - self._missing[draw.level], self._reached[draw.level]]

    def puzzles(self, level: str) -> Iterator[Row]:
        waiting = self._waiting[level]
        while waiting or self._find_one():
            if waiting:
                yield waiting.popleft()

    def _find_one(self) -> bool:
        """Go on to the next puzzle that some draw still needs. False if there is none."""
        rules, missing = self._rules, self._missing
        any_level = ANY_LEVEL in missing
        deadline = None
        for misses, (place, hand, target) in enumerate(self._candidates, 1):
            if solved := solve_and_score(hand, target, rules):
                solution, score = solved
                level = level_of(score)
                if missing.get(drawn := ANY_LEVEL if any_level else level):
                    if solution.value != target:
                        raise AssertionError(f"{solution} does not make {target}; please report this")
                    puzzle = {
                        "numbers": jumbled(hand, place) if rules.order == "any" else list(hand),
                        "target": target,
                        "solution": str(solution),
                        "difficulty": score,
                        "level": level,
                    }
                    if self._recipe.steps:
                        puzzle["steps"] = solution.steps()
                    self._waiting[drawn].append(puzzle)
                    missing[drawn] -= 1
                    if not missing[drawn]:
                        self._reached[drawn] = place + 1
                    return True
            if misses % _MISSES_BETWEEN_LOOKS_AT_THE_CLOCK == 0:
                deadline = deadline or monotonic() + PATIENCE_SECONDS
                if monotonic() > deadline:
                    raise SearchLimit(
                        f"none of {misses:,} puzzles of {len(hand)} numbers in a row was both solvable and "
                        "of a difficulty still needed; choose other numbers, targets or difficulties"
                    )
        return False
