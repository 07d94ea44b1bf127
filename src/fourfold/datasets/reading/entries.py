"""Find the puzzle, and the answer if there is one, in each record of a file or folder."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from fourfold.datasets.reading.records import Record, read_records
from fourfold.errors import BadInput
from fourfold.expressions import Rational
from fourfold.rewards.columns import DEFAULT_RULES, rules_from
from fourfold.rules import Hand, Rules, as_hand, as_target
from fourfold.search.budget import progress

COMPLETIONS = (
    *("completion", "response", "modelresponse", "modeloutput"),
    *("generation", "generations", "generatedtext", "output"),
)
# The usual names of each column, best first. They are also looked for inside the `NESTS`.
# A model's output comes before `answer` and `solution`, which beside it hold the reference.
NAMES = {
    "numbers": ("numbers", "nums", "hand", "cards", "tiles", "digits", "puzzle", "puzzles", "input"),
    "target": ("target", "goal", "targetnumber", "targets"),
    "answer": ("modelanswer", *COMPLETIONS, "prediction", "answer", "expression", "equation", "solution"),
    "rules": ("rules",),
    "level": ("level", "difficulty"),
    "label": ("correct", "iscorrect"),
}
NESTS = ("rewardmodel", "groundtruth", "gts", "metadata", "extrainfo")
SUFFIXES = (".jsonl", ".ndjson", ".csv", ".tsv", ".parquet", ".jsonl.gz", ".csv.gz")
_ROWS_THAT_SHOW_THE_COLUMNS = 100
_ONE_NUMBER = re.compile(r"(?:n|num|number|card|tile)(\d{1,3})")  # as in n1, n2, n3, n4
_THOUSANDS = re.compile(r"\b[1-9]\d{0,2}(\.\d{3}|[,\s'’]0\d\d)\b")

Column = tuple[str, ...]  # the keys that lead to it


@dataclass(frozen=True, slots=True)
class Entry:
    file: Path
    line: int
    hand: Hand
    target: Rational
    rules: Rules
    record: Mapping[str, Any]
    columns: Mapping[str, Column]

    def get(self, role: str) -> Any:
        return _value(self.record, self.columns.get(role))

    @property
    def is_completion(self) -> bool:
        """Whether the column of answers is named as one of raw model output."""
        return _plain(self.columns["answer"][-1]) in COMPLETIONS


@dataclass(frozen=True)
class Reader:
    """Reads entries. What the user says of rules and target goes before what a file says."""

    on_bad_row: Callable[[Path, int, str], None]
    on_note: Callable[[str], None]
    chosen: Mapping[str, str]  # a column's name for some of the roles in `NAMES`
    rules: Rules | None = None
    target: Rational | None = None
    needs_answer: bool = False

    def entries(self, path: Path) -> Iterator[Entry]:
        for file in _data_files(path):
            try:
                yield from self._file_entries(file)
            except BadInput as error:
                raise BadInput(f"{file} {error}") from None

    def _file_entries(self, file: Path) -> Iterator[Entry]:
        records = read_records(file, self._known_names)
        head = list(islice(records, _ROWS_THAT_SHOW_THE_COLUMNS))
        readable = [record for _, record in head if not isinstance(record, str)]
        if not readable:
            raise BadInput(
                f"has no readable row (line {head[0][0]}: {head[0][1]})" if head else "has no rows"
            )
        rows: Iterator[Record] = chain(head, records)
        if spread := self._spread_numbers(readable):
            readable = [_gathered(record, spread) for record in readable]
            rows = ((line, row if isinstance(row, str) else _gathered(row, spread)) for line, row in rows)
        columns = self._columns(readable)
        if "target" not in columns and self.target is None:
            self.on_note("There is no column of targets, so the rules' own target is used.")
        if self.needs_answer:
            self.on_note(f"The answers are read from the column {'.'.join(columns['answer'])!r}.")
        for count, (line, record) in enumerate(rows):
            if count % 1000 == 0 and (report := progress.get()):
                report(f"{file.name}, line {line:,}")
            try:
                if isinstance(record, str):
                    raise BadInput(record)
                entry = self._entry(file, line, record, columns)
            except BadInput as error:
                self.on_bad_row(file, line, str(error))
            else:
                yield entry

    def _entry(
        self, file: Path, line: int, record: Mapping[str, Any], columns: Mapping[str, Column]
    ) -> Entry:
        rules = self.rules or rules_from(_value(record, columns.get("rules")) or DEFAULT_RULES)
        numbers = _value(record, columns["numbers"])
        if numbers is None or isinstance(numbers, Mapping | bytes):
            raise BadInput("the row has no list of numbers")
        target = _value(record, columns.get("target")) if self.target is None else self.target
        if target in (None, "") and "target" in columns:
            raise BadInput("the row has no target")
        hand = as_hand(_unambiguous(numbers), rules)
        return Entry(file, line, hand, as_target(_unambiguous(target), rules), rules, record, columns)

    def _known_names(self, cells: list[str]) -> int:
        """How many of the cells name a column, or 0 if none of them could hold the numbers."""
        names = set(map(_plain, cells))
        if len(_numbered(cells)) > 1:
            names.add("numbers")
        chosen = {role: [_plain(name), _plain(name.split(".")[0])] for role, name in self.chosen.items()}
        roles = {**NAMES, "numbers": NAMES["numbers"] + NESTS, **chosen}
        return 0 if names.isdisjoint(roles["numbers"]) else len(names.intersection(chain(*roles.values())))

    def _spread_numbers(self, records: list[dict[str, Any]]) -> list[str]:
        """The columns that hold a number each, if none holds them all."""
        present = list(dict.fromkeys(chain.from_iterable(map(_paths, records))))
        if "numbers" in self.chosen or _first_named(NAMES["numbers"], present):
            return []
        spread = _numbered(path[0] for path in present if len(path) == 1)
        return spread if len(spread) > 1 else []

    def _columns(self, records: list[dict[str, Any]]) -> dict[str, Column]:
        present = sorted(dict.fromkeys(chain.from_iterable(map(_paths, records))), key=len)
        columns: dict[str, Column] = {}
        for role, usual in NAMES.items():
            if role == "target" and _plain(columns["numbers"][-1]) == "input":
                usual = (*usual, "output")  # as some Countdown files have it
            names = [_plain(self.chosen[role])] if role in self.chosen else usual
            free = [path for path in present if path not in columns.values()]
            if found := _first_named(names, free):
                columns[role] = found
            elif role in self.chosen:
                raise BadInput(f"has no column {self.chosen[role]!r}; it has {_listing(present)}")
            elif role == "answer" and len(alike := [path for path in free if role in _plain(path[-1])]) == 1:
                columns[role] = alike[0]  # such as "Student answer"
            elif role == "numbers" or (role == "answer" and self.needs_answer):
                raise BadInput(
                    f"has no column for the {role} among {_listing(present)}; name it: --column {role}=NAME"
                )
        return columns


def _first_named(names: Iterable[str], columns: list[Column]) -> Column | None:
    """A column goes by its own name, and by its whole path, as in `metadata.numbers`."""
    named = {_plain(name): column for column in reversed(columns) for name in (column[-1], ".".join(column))}
    return next((named[name] for name in names if name in named), None)


def _numbered(names: Iterable[str]) -> list[str]:
    """The names such as `n1` or `Number 2`, in the order of their numbers."""
    places = {name: int(found[1]) for name in names if (found := _ONE_NUMBER.fullmatch(_plain(name)))}
    return sorted(places, key=places.__getitem__)


def _gathered(record: dict[str, Any], spread: list[str]) -> dict[str, Any]:
    """The record with its numbers in one column. A smaller hand leaves the last cells empty."""
    cells = [record.get(name) for name in spread]
    while cells and (cells[-1] is None or not str(cells[-1]).strip()):
        cells.pop()
    return record | {"numbers": cells}


def _data_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    visible = (file for file in path.rglob("*") if not any(p[0] == "." for p in file.relative_to(path).parts))
    if files := sorted(file for file in visible if file.name.lower().endswith(SUFFIXES) and file.is_file()):
        return files
    raise BadInput(f"{path} holds no JSONL, CSV or Parquet file")


def _unambiguous(cell: Any) -> Any:
    """A cell of numbers without its quotes. In much of the world 5.000 is five thousand, so it is refused."""
    if isinstance(cell, list):
        return [_unambiguous(each) if isinstance(each, str) else each for each in cell]
    if not isinstance(cell, str):
        return cell
    if grouped := _THOUSANDS.search(cell):
        raise BadInput(f"{grouped[0]!r} may have a thousands separator; save numbers as plain digits")
    return cell.replace('"', "").replace("'", "")


@lru_cache(maxsize=1024)
def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def _listing(columns: Iterable[Column]) -> str:
    return ", ".join(f"{'.'.join(column)!r:.40}" for column in islice(columns, 20)) or "none"


def _paths(record: Any, depth: int = 0) -> Iterator[Column]:
    for name, value in _fields(record).items():
        yield (name,)
        if depth < 2 and (isinstance(value, dict) or _plain(name) in NESTS):
            yield from ((name, *path) for path in _paths(value, depth + 1))


def _fields(value: Any) -> Mapping[str, Any]:
    """The fields of a nested column, which a file may hold as JSON text or as a pair."""
    if isinstance(value, str):
        try:
            value = json.loads(value)
        except (ValueError, RecursionError):
            return {}
    match value:
        case dict():
            return value
        case [[*numbers], target]:
            return {"numbers": numbers, "target": target}
    return {}


def _value(record: Any, column: Column | None) -> Any:
    if column is None:
        return None
    for name in column:
        record = _fields(record).get(name)
    return record
