"""Write rows as JSON Lines or as Parquet, a batch at a time."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import IO

from fourfold.datasets.arrow import load_pyarrow
from fourfold.datasets.making.layouts import Row


def write_jsonl(rows: Iterable[Row], file: IO[bytes]) -> None:
    # Encoding a list is far quicker than encoding its items one by one. Where one row ends and the next
    # starts cannot be mistaken: inside a string, the quotes around the first key would be escaped.
    for batch in _batches(rows, 200):
        start = "{" + json.dumps(next(iter(batch[0])))
        text = json.dumps(batch, check_circular=False)[1:-1].replace("}, " + start, "}\n" + start)
        file.write(text.encode() + b"\n")


def write_parquet(rows: Iterable[Row], file: IO[bytes]) -> None:
    pyarrow = load_pyarrow()
    batches = _batches(rows, 5000)
    if (first := next(batches, None)) is None:
        return
    schema = pyarrow.RecordBatch.from_pylist(first[:1]).schema
    with pyarrow.parquet.ParquetWriter(file, schema, compression="zstd") as writer:
        for batch in chain([first], batches):
            writer.write_batch(pyarrow.RecordBatch.from_pylist(batch, schema))


FORMATS: dict[str, Callable[[Iterable[Row], IO[bytes]], None]] = {
    "jsonl": write_jsonl,
    "parquet": write_parquet,
}


def _batches(rows: Iterable[Row], size: int) -> Iterator[list[Row]]:
    rest = iter(rows)
    return iter(lambda: list(islice(rest, size)), [])
