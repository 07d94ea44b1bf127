"""Find unsolvable rows, duplicates and overlap. Puzzles are kept in a temporary database, not in memory."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from itertools import combinations, groupby
from operator import itemgetter
from typing import Any

from fourfold.datasets.reading.entries import Entry
from fourfold.datasets.reading.levels import UNDECIDED, UNSOLVABLE, level_or_fault
from fourfold.puzzles import LEVELS
from fourfold.rules import Rules
from fourfold.search import bounds

Finding = dict[str, Any]

_IN_ORDER = "SELECT hand, target, source, file, line FROM puzzles ORDER BY hand, target, rowid"


def audit(
    sources: Mapping[str, Iterable[Entry]], timeout: float, on_finding: Callable[[Finding], None]
) -> dict[str, Any]:
    """A report on each source and each pair of them. Every faulty row also goes to `on_finding`."""
    levels: list[Counter[str]] = [Counter() for _ in sources]
    files: dict[Any, int] = {}
    all_rules: set[Rules] = set()

    def puzzles() -> Iterator[tuple[str, str, int, int, int]]:
        rules = None
        for source, entries in enumerate(sources.values()):
            for entry in entries:
                if entry.rules is not rules:
                    all_rules.add(rules := entry.rules)
                level = level_or_fault(entry.hand, entry.target, entry.rules, timeout)
                levels[source][level] += 1
                hand = " ".join(map(str, entry.hand if rules.order == "fixed" else sorted(entry.hand)))
                row = (hand, str(entry.target), source, files.setdefault(entry.file, len(files)), entry.line)
                if level in (UNSOLVABLE, UNDECIDED):
                    on_finding({"problem": level, **_where(row, entry.file)})
                yield row

    try:
        with closing(sqlite3.connect("")) as database:  # "" is a file that is deleted when closed
            database.execute("CREATE TABLE puzzles (hand TEXT, target TEXT, source INT, file INT, line INT)")
            database.executemany("INSERT INTO puzzles VALUES (?, ?, ?, ?, ?)", puzzles())
            repeats = _Repeats(list(files), on_finding)
            repeats.count(database.execute(_IN_ORDER))
    except sqlite3.OperationalError as error:
        raise OSError(f"cannot keep the puzzles in a temporary file ({error}); set TMPDIR") from None

    names = list(sources)
    return {
        "files": [
            {
                "path": name,
                "rows": found.total(),
                "unsolvable": found[UNSOLVABLE],
                "undecided": found[UNDECIDED],
                "duplicates": repeats.duplicates[source],
                "difficulty": {level: found[level] for level in LEVELS},
            }
            for source, (name, found) in enumerate(zip(names, levels, strict=True))
        ],
        "overlap": [
            {"paths": [names[a], names[b]], "puzzles": repeats.puzzles[a, b], "hands": hands}
            for (a, b), hands in sorted(repeats.hands.items())
        ],
        "bounds": sorted(set(filter(None, map(bounds, all_rules)))),
    }


def _where(row: tuple[Any, ...], file: object) -> Finding:
    return {"file": str(file), "line": row[4], "numbers": row[0], "target": row[1]}


class _Repeats:
    """Counts, from rows sorted by hand and target, what a source repeats and what two sources share."""

    def __init__(self, files: list[Any], on_finding: Callable[[Finding], None]) -> None:
        self.duplicates: Counter[int] = Counter()
        self.puzzles: Counter[tuple[int, int]] = Counter()
        self.hands: Counter[tuple[int, int]] = Counter()
        self._files = files
        self._on_finding = on_finding

    def count(self, rows: Iterable[tuple[Any, ...]]) -> None:
        for _, of_hand in groupby(rows, itemgetter(0)):
            holders: set[int] = set()
            for _, of_puzzle in groupby(of_hand, itemgetter(1)):
                holders.update(self._count_puzzle(of_puzzle))
            if len(holders) > 1:
                self.hands.update(combinations(sorted(holders), 2))

    def _count_puzzle(self, rows: Iterator[tuple[Any, ...]]) -> Iterable[int]:
        first = next(rows)
        firsts = {first[2]: first}
        for row in rows:
            source = row[2]
            earlier = firsts.get(source, first)
            self.duplicates[source] += source in firsts
            problem = "duplicate" if source in firsts else "overlap"
            same_as = {"file": str(self._files[earlier[3]]), "line": earlier[4]}
            self._on_finding({"problem": problem, **_where(row, self._files[row[3]]), "same_as": same_as})
            firsts.setdefault(source, row)
        if len(firsts) > 1:
            self.puzzles.update(combinations(firsts, 2))
        return firsts
