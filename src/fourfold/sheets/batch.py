"""What worksheets and cards both need to know of the puzzles they print."""

from collections.abc import Iterable
from itertools import islice

from fourfold.errors import BadInput
from fourfold.puzzles import Puzzle
from fourfold.rules import Rules
from fourfold.rules.words import how_to_play
from fourfold.sheets.answer_key import Answer, answer_text
from fourfold.sheets.marks import signed

MAX_PUZZLES = 2000


class Batch:
    def __init__(self, puzzles: Iterable[Puzzle], rules: Rules) -> None:
        self.rules = rules
        self.puzzles = list(islice(puzzles, MAX_PUZZLES + 1))
        if not 1 <= len(self.puzzles) <= MAX_PUZZLES:
            raise BadInput(f"a sheet holds from 1 to {MAX_PUZZLES:,} puzzles")
        if not all(isinstance(puzzle, Puzzle) for puzzle in self.puzzles):
            raise BadInput("a sheet is made of the puzzles that `deal` gives")
        self.numbered = list(enumerate(self.puzzles, 1))
        self.largest_hand = max(len(puzzle.numbers) for puzzle in self.puzzles)
        # Were only the solvable puzzles dotted, the dots would give the others away.
        self.all_solvable = all(puzzle.solution is not None for puzzle in self.puzzles)

    def title(self) -> str:
        first = self.puzzles[0].target
        alike = all(puzzle.target == first for puzzle in self.puzzles)
        return f"Make {signed(first)}" if alike else "Make the target"

    def instructions(self) -> str:
        last = "More dots mean a harder puzzle." if self.all_solvable else "Beware: some cannot be done."
        return " ".join([*how_to_play(self.rules), last])

    def answers(self) -> list[Answer]:
        return [
            Answer(
                f"{label}.",
                answer_text(puzzle.solution, self.rules) + f" = {signed(puzzle.target)}" * puzzle.solvable,
            )
            for label, puzzle in self.numbered
        ]
