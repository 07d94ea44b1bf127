"""Stream the records of a JSON Lines, JSON, CSV or Parquet file. A broken record costs only itself."""

import csv
import gzip
import io
import json
import re
import zlib
from collections import Counter, deque
from collections.abc import Callable, Iterator
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import IO, Any

from fourfold.datasets.arrow import load_pyarrow
from fourfold.errors import BadInput

# A line number, with that line's fields or with words for what is wrong with it.
Record = tuple[int, dict[str, Any] | str]
Line = tuple[int, str]

MAX_ROW = 16 * 2**20  # characters
MAX_JSON_ARRAY = 128 * 2**20  # characters; unlike the other formats, it is held whole
MAX_TITLE_LINES = 100
MAX_HEADER = 100_000  # characters
SEPARATORS = ",;\t|"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx and .ods start, and .xls
_TOO_LONG = f"the row is longer than {MAX_ROW:,} characters"
_NOT_TEXT = "is not UTF-8 text; save it as UTF-8 (in a spreadsheet: CSV UTF-8)"


def read_records(path: Path, known_names: Callable[[list[str]], int]) -> Iterator[Record]:
    """The file's records. A CSV file's header is the early line for which `known_names` counts the most."""
    with path.open("rb") as file:
        if file.peek(4).startswith(b"PAR1") or path.suffix.lower() == ".parquet":
            yield from _parquet_records(file)
            return
        if file.peek(4).startswith(_WORKBOOKS):
            raise BadInput("is a workbook or an archive; in a spreadsheet, save it as CSV UTF-8")
        stream = gzip.GzipFile(fileobj=file) if path.suffix.lower() == ".gz" else file
        try:
            with io.TextIOWrapper(stream, "utf-8-sig", "surrogateescape") as text:
                yield from _text_records(text, known_names)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise BadInput(f"is not a whole gzip file ({error})") from None


def _text_records(text: IO[str], known_names: Callable[[list[str]], int]) -> Iterator[Record]:
    lines = dropwhile(lambda line: not line[1].strip(), _lines(text))
    head: list[Line] = []
    best: tuple[int, int, list[str], str] = (0, 0, [], "")
    for number, line in islice(lines, MAX_TITLE_LINES + 1):
        head.append((number, line))
        if len(head) == 1 and re.match(r"\s*+\[\s*+(\{|$)", line):
            return _array_records(chain(head, lines))
        if not best[0] and re.match(r'\s*+\{\s*+"', line):
            return _json_records(chain(head, lines))
        if len(line) > MAX_HEADER:
            break
        for separator in SEPARATORS:
            names = _header_cells(line, separator)
            if (known := known_names(names)) > best[0]:
                best = known, len(head), names, separator
    if best[0]:
        _, first_row, names, separator = best
        return _csv_records(chain(head[first_row:], lines), names, separator)
    if not head:
        raise BadInput("is empty")
    if any("\0" in line for _, line in head):
        raise BadInput(_NOT_TEXT)
    if head[0][1].strip() == "{":
        raise BadInput("spreads a JSON object over several lines; write one object a line, or an array")
    raise BadInput(
        "has neither a JSON object a line nor a header with a column of numbers "
        f"(it starts {head[0][1].strip()!r:.80}); name that column, as in --column numbers=NAME"
    )


def _lines(text: IO[str]) -> Iterator[Line]:
    """Numbered lines. One that is too long is cut just past the limit."""
    for number, line in enumerate(iter(lambda: text.readline(MAX_ROW + 1), ""), 1):
        rest = line
        while len(rest) > MAX_ROW and not rest.endswith("\n"):
            rest = text.readline(MAX_ROW + 1)
        yield number, line.removeprefix("\ufeff")  # files joined by `cat` keep each one's mark


def _json_records(lines: Iterator[Line]) -> Iterator[Record]:
    for number, line in lines:
        if len(line) > MAX_ROW:
            yield number, _TOO_LONG
        elif line.strip():
            try:
                yield number, _as_fields(json.loads(line.rstrip().removesuffix(","), strict=False))
            except (ValueError, RecursionError) as error:
                yield number, f"the line is not JSON ({_json_fault(error)})"


def _array_records(lines: Iterator[Line]) -> Iterator[Record]:
    """The items of one JSON array, numbered by their place in it."""
    whole = io.StringIO()
    for _, line in lines:
        if whole.write(line) > MAX_ROW or whole.tell() > MAX_JSON_ARRAY:
            raise BadInput("is too large for one JSON array; write one object a line")
    try:
        items = json.loads(whole.getvalue(), strict=False)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"is not a whole JSON array ({error})") from None
    return enumerate(map(_as_fields, items), 1)


def _as_fields(item: object) -> dict[str, Any] | str:
    return item if isinstance(item, dict) else "the row is not a JSON object"


def _json_fault(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"{error.msg.removesuffix(' at')} at column {error.colno}"
    return "it is nested too deeply, or a number is too long"


def _header_cells(line: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []
    return [cell.strip() for cell in cells]


def _csv_records(lines: Iterator[Line], names: list[str], separator: str) -> Iterator[Record]:
    if twice := next((name for name, count in Counter(names).items() if name and count > 1), None):
        raise BadInput(f"has two columns called {twice!r:.40}")
    for number, cells in _csv_rows(lines, separator):
        if isinstance(cells, str):
            yield number, cells
        elif any(map(str.strip, cells[len(names) :])):
            yield number, f"the row has more cells than the header; quote any that holds {separator!r}"
        elif any(map(str.strip, cells)) and [cell.strip() for cell in cells] != names:
            yield number, dict(zip(names, cells, strict=False))


def _csv_rows(lines: Iterator[Line], separator: str) -> Iterator[tuple[int, list[str] | str]]:
    """Rows may span lines, so an unclosed quote swallows those below it. They are then read again."""
    csv.field_size_limit(MAX_ROW)
    again: deque[Line] = deque()
    taken: list[Line] = []
    lines_reread = 0

    def feed() -> Iterator[str]:
        length = 0
        while line := again.popleft() if again else next(lines, None):
            taken.append(line)
            if (length := length + len(line[1])) > MAX_ROW:
                raise csv.Error(_TOO_LONG)
            yield line[1]

    while True:
        taken.clear()
        try:
            cells = next(csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True), None)
        except csv.Error as error:
            lines_reread += len(taken) - 1
            if lines_reread > 10 * taken[-1][0]:
                raise BadInput(f"has too many unclosed quotes to read past line {taken[0][0]}") from None
            again.extendleft(reversed(taken[1:]))
            too_long = len(taken) == 1 and str(error) == _TOO_LONG
            yield taken[0][0], _TOO_LONG if too_long else "a quote is unclosed or out of place"
            continue
        if cells is None:
            return
        yield taken[0][0], cells


def _parquet_records(file: IO[bytes]) -> Iterator[Record]:
    pyarrow = load_pyarrow()
    try:
        batches = pyarrow.parquet.ParquetFile(file).iter_batches(1024, use_threads=False)
        yield from enumerate(chain.from_iterable(batch.to_pylist() for batch in batches), 1)
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise BadInput(f"is not a whole Parquet file ({str(error).strip():.120})") from None
