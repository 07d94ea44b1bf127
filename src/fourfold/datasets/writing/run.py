"""Write the shards that a folder lacks, and keep its manifest up to date."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from time import monotonic
from typing import Any

from fourfold.datasets.arrow import load_pyarrow
from fourfold.datasets.making.plan import Outcome, Shard, rounds, wanted_in_all
from fourfold.datasets.making.recipe import Recipe
from fourfold.datasets.making.rows import shard_rows
from fourfold.datasets.making.supply import TooFew, refuse_if_too_many
from fourfold.datasets.writing.executors import dask_executor, local_executor
from fourfold.datasets.writing.folder import UNFINISHED, Folder, Receipt, checksum, publish, unfinished_file
from fourfold.datasets.writing.formats import FORMATS
from fourfold.errors import BadInput, SearchLimit
from fourfold.search.budget import progress
from fourfold.search.cores import cores

_WORK_BETWEEN_SAVES = 30  # times as long as saving the manifest takes, which grows with the dataset


def write_dataset(
    path: Path, recipe: Recipe, format: str, *, workers: int | None = None, scheduler: str | None = None
) -> dict[str, Any]:
    """Write a dataset, or finish one that was begun with the same options. Returns its manifest."""
    folder = Folder(path, recipe, format)
    if format == "parquet":
        load_pyarrow()
    if not folder.receipts:
        refuse_if_too_many(recipe, wanted_in_all(recipe))
    processes = min(workers or cores(), -(-recipe.count // recipe.shard_size))
    try:
        with dask_executor(scheduler) if scheduler else local_executor(processes) as (executor, window):
            folder.save_manifest()
            _fill(folder, recipe, format, partial(_as_completed, executor, window))
        return folder.save_manifest(complete=True)
    except BaseException as error:
        if isinstance(error, TooFew) or (isinstance(error, BadInput | SearchLimit) and folder.is_bare()):
            folder.discard()
        elif folder.receipts:
            with suppress(OSError):
                folder.save_manifest()
        if isinstance(error, OSError):
            cause = error.strerror or error
            raise OSError(
                f"could not finish {path}: {cause}. Mend that, and the same command resumes"
            ) from error
        raise
    finally:
        folder.sweep()


def write_shard(folder: Path, recipe: Recipe, format: str, shard: Shard) -> tuple[Shard, Receipt]:
    """What a worker runs. Running it twice, even at once, does no harm."""
    if not (folder / UNFINISHED).is_dir():
        raise BadInput(f"a worker cannot see {folder}; write to a path that all the workers share")
    outcome: Outcome = []
    name = f"{shard.name}.{format}"
    with unfinished_file(folder) as (draft, file):
        FORMATS[format](shard_rows(recipe, shard, outcome), file)
        file.flush()
        rows = sum(found for found, _ in outcome)
        receipt = Receipt(path=name, rows=rows, bytes=file.tell(), sha256=checksum(draft), draws=outcome)
        if rows:  # Loaders trip over an empty file.
            publish(file, draft, folder / name)
    return shard, receipt


Job = Callable[[], tuple[Shard, Receipt]]


def _fill(
    folder: Folder,
    recipe: Recipe,
    format: str,
    run: Callable[[Iterable[Job]], Iterator[tuple[Shard, Receipt]]],
) -> None:
    outcomes: dict[str, Outcome] = {}
    rows_done, next_save = 0, 0.0

    def enter(shard: Shard, receipt: Receipt) -> None:
        nonlocal rows_done
        outcomes[shard.name] = receipt["draws"]
        rows_done += receipt["rows"]
        if report := progress.get():
            report(f"{rows_done:,} of {recipe.count:,} rows")

    def jobs(shards: list[Shard]) -> Iterator[Job]:
        for shard in shards:
            if folder.holds(name := f"{shard.name}.{format}"):
                enter(shard, folder.receipts[name])
                continue
            if name in folder.receipts:
                warnings.warn(f"{name} is missing or damaged, so it is written again", stacklevel=1)
            yield partial(write_shard, folder.path.absolute(), recipe, format, shard)

    for shards in rounds(recipe, outcomes):
        for shard, receipt in run(jobs(shards)):
            enter(shard, receipt)
            if receipt["rows"]:
                folder.receipts[receipt["path"]] = receipt
            if (now := monotonic()) >= next_save:
                folder.save_manifest()
                next_save = now + _WORK_BETWEEN_SAVES * (monotonic() - now)


def _as_completed(executor: Executor, window: int, jobs: Iterable[Job]) -> Iterator[tuple[Shard, Receipt]]:
    waiting = iter(jobs)
    running: set[Future[tuple[Shard, Receipt]]] = set()
    while running := running | {executor.submit(job) for job in islice(waiting, window - len(running))}:
        done, running = wait(running, return_when=FIRST_COMPLETED)
        yield from (future.result() for future in done)
