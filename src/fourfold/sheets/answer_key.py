"""The answer key, which starts on a page of its own."""

from collections import deque
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth

from fourfold.expressions import Expression
from fourfold.rules import Rules
from fourfold.search import bounds
from fourfold.sheets.document import GREY, RIGHT, Document
from fourfold.sheets.fonts import BOLD, REGULAR

SIZE = 10.5
TIGHT_LINE, LOOSE_LINE = 12.5, 22
GUTTER = 6
MOST_COLUMNS = 3


class Answer(NamedTuple):
    label: str
    text: str


def answer_text(solution: Expression | None, rules: Rules) -> str:
    if solution is not None:
        return solution.unicode()
    return "no solution" if bounds(rules) is None else "none found"


def draw_answer_key(document: Document, answers: Sequence[Answer]) -> None:
    """List the answers down as many columns as the longest allows. One too long for the page wraps."""
    indent = max(stringWidth(answer.label, BOLD, SIZE) for answer in answers) + GUTTER
    widest = max(stringWidth(answer.text, REGULAR, SIZE) for answer in answers) + indent + GUTTER
    columns = max(1, min(MOST_COLUMNS, int(document.page.width / widest)))
    room = document.page.width / columns - indent
    lines = deque(
        Answer("" if wrapped else answer.label, line)
        for answer in answers
        for wrapped, line in enumerate(simpleSplit(answer.text, REGULAR, SIZE, room))
    )
    while lines:
        space = document.headed_page("Answer key. Other answers may be right too.")
        # Lines close up if that saves a page.
        rows = max(
            int(space.height / LOOSE_LINE), min(int(space.height / TIGHT_LINE), ceil(len(lines) / columns))
        )
        for column in space.cells(columns, 1):
            for cell in column.cells(1, rows)[: len(lines)]:
                label, text = lines.popleft()
                left, baseline = cell.left + indent, cell.top - SIZE
                document.write(label, left - GUTTER, baseline, SIZE, font=BOLD, shade=GREY, align=RIGHT)
                document.write(text, left, baseline, SIZE, room=room)
