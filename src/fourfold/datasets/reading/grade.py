"""Judge the answer in each entry, and add up the verdicts."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from fourfold.datasets.intervals import wilson_interval
from fourfold.datasets.reading.entries import Entry
from fourfold.datasets.reading.levels import GROUPS, level_or_fault
from fourfold.errors import BadInput
from fourfold.expressions.operators import ATOM, OPERATORS
from fourfold.judging import check
from fourfold.puzzles import LEVELS
from fourfold.rewards.extraction import last_line, marked_answer, text_of

NO_ANSWER = "no_answer"
_LABELS = dict.fromkeys(("true", "yes", "1", "1.0"), True) | dict.fromkeys(("false", "no", "0", "0.0"), False)
_UNDECODED = re.compile("[\udc80-\udcff]")
_FUNCTIONS = "|".join(name for name, row in OPERATORS.items() if row.binding == ATOM)
_PROSE = re.compile(rf"(?<![\\A-Za-z])(?!{_FUNCTIONS})[A-Za-z]{{2}}|<")

# A file often holds many attempts at each puzzle.
_level = lru_cache(maxsize=4096)(level_or_fault)


def verdict_on(entry: Entry, timeout: float) -> dict[str, Any]:
    """A row of the file of verdicts."""
    answer = _answer_in(entry)
    verdict = check(answer or "", entry.hand, entry.target, rules=entry.rules)
    level = str(entry.get("level")).strip().lower()
    return {
        "file": str(entry.file),
        "line": entry.line,
        "numbers": entry.hand,
        "target": entry.target,
        "answer": answer,
        "correct": bool(verdict),
        "reason": verdict.reason.value if answer else NO_ANSWER,
        "message": verdict.message if answer else "gives no final answer",
        "level": level if level in LEVELS else _level(entry.hand, entry.target, entry.rules, timeout),
        "label": _LABELS.get(str(entry.get("label")).strip().lower()),
    }


def _answer_in(entry: Entry) -> str | None:
    """A completion's final answer. An answer with no prose in it counts whole, over however many lines."""
    cell = entry.get("answer")
    if isinstance(cell, list) and sum(isinstance(each, str) for each in cell) > 1:
        raise BadInput("the row holds several answers; give each a row of its own")
    text = str(cell) if type(cell) in (int, float) else text_of(cell)
    is_whole = not entry.is_completion and not _PROSE.search(text)
    answer = marked_answer(text) or (text.strip() or None if is_whole else last_line(text))
    if answer and _UNDECODED.search(answer):
        raise BadInput("the answer is not UTF-8 text; save the file as UTF-8")
    return answer


def summary_of(verdicts: Iterable[dict[str, Any]]) -> dict[str, Any]:
    tally = Counter((each["level"], each["reason"], each["correct"], each["label"]) for each in verdicts)
    rows: Counter[str] = Counter()
    right: Counter[str] = Counter()
    reasons: Counter[str] = Counter()
    labels: Counter[tuple[bool, bool]] = Counter()
    for (level, reason, correct, label), count in tally.items():
        rows[level] += count
        right[level] += count * correct
        reasons[reason] += count
        if label is not None:
            labels[label, correct] += count
    if not rows:
        raise BadInput("no row could be read")
    agreement = {
        "agree": labels[True, True] + labels[False, False],
        "marked_right_but_wrong": labels[True, False],
        "marked_wrong_but_right": labels[False, True],
    }
    return {
        **_accuracy(right.total(), rows.total()),
        "by_difficulty": {level: _accuracy(right[level], rows[level]) for level in GROUPS if rows[level]},
        "by_reason": dict(sorted(reasons.items(), key=lambda item: (-item[1], item[0]))),
        "labels": agreement if labels else None,
    }


def _accuracy(right: int, rows: int) -> dict[str, Any]:
    return {
        "rows": rows,
        "correct": right,
        "accuracy": right / rows,
        "interval": wilson_interval(right, rows),
    }
