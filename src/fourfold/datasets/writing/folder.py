"""A dataset's folder and its manifest. A file appears there whole or not at all."""

import hashlib
import json
import os
import shutil
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any, TypedDict
from uuid import uuid4

from fourfold.datasets.making.plan import Outcome
from fourfold.datasets.making.recipe import Recipe
from fourfold.errors import BadInput

MANIFEST = "manifest.json"
KIND = "fourfold-dataset"
VERSION = 1
UNFINISHED = ".unfinished"  # hidden, so that no loader takes half a shard for data
MAX_MANIFEST_BYTES = 2**29


class Receipt(TypedDict):
    """The manifest's entry for one shard."""

    path: str
    rows: int
    bytes: int
    sha256: str
    draws: Outcome


class Folder:
    """Opening one changes nothing. It is refused unless it is new, empty, or holds this same dataset."""

    def __init__(self, path: Path, recipe: Recipe, format: str) -> None:
        self.path = path
        self._splits = list(recipe.splits)
        # The order of the splits decides which hands each gets, and comparing dictionaries would ignore it.
        splits = [{"name": name, "share": share} for name, share in recipe.splits.items()]
        self._options = {**asdict(recipe), "splits": splits, "format": format}
        self.receipts = {receipt["path"]: receipt for receipt in self._stored_receipts()}

    def holds(self, name: str) -> bool:
        """Whether the shard is there, as the manifest has it."""
        file = self.path / name
        return name in self.receipts and file.is_file() and checksum(file) == self.receipts[name]["sha256"]

    def is_bare(self) -> bool:
        return not any(self.path.glob("*/part-*"))

    def save_manifest(self, *, complete: bool = False) -> dict[str, Any]:
        shards = [self.receipts[name] for name in sorted(self.receipts)]
        rows = dict.fromkeys(self._splits, 0)
        for shard in shards:
            rows[shard["path"].partition("/")[0]] += shard["rows"]
        about = {"kind": KIND, "version": VERSION, "complete": complete, "options": self._options}
        manifest = {**about, "rows": rows, "shards": shards}
        (self.path / UNFINISHED).mkdir(parents=True, exist_ok=True)
        with unfinished_file(self.path) as (draft, file):
            file.write(json.dumps(manifest, indent=1).encode() + b"\n")
            publish(file, draft, self.path / MANIFEST)
        return manifest

    def sweep(self) -> None:
        """Remove what killed workers left half written."""
        shutil.rmtree(self.path / UNFINISHED, ignore_errors=True)

    def discard(self) -> None:
        """Remove a dataset that can never be finished, so that the folder takes other options."""
        for name in [*self.receipts, MANIFEST]:
            (self.path / name).unlink(missing_ok=True)
        for split in self._splits:
            with suppress(OSError):
                (self.path / split).rmdir()

    def _stored_receipts(self) -> list[Receipt]:
        if self.path.exists() and not self.path.is_dir():
            raise BadInput(f"{self.path} is a file; name a new or empty folder")
        held = sorted(set(os.listdir(self.path)) - {UNFINISHED}) if self.path.exists() else []
        if not held:
            return []
        manifest = read_manifest(self.path)
        if manifest is None:
            raise BadInput(f"{self.path} already holds other files ({held[0]}); name a new or empty folder")
        for name, value in self._options.items():
            if (stored := manifest["options"].get(name)) != value:
                raise BadInput(
                    f"{self.path} holds a dataset made with other options ({name} is {stored!r:.60} there, "
                    f"and {value!r:.60} here); give the same options to resume it, or name another folder"
                )
        return [receipt for receipt in manifest["shards"] if self._is_receipt(receipt)]

    def _is_receipt(self, entry: Any) -> bool:
        match entry:
            case {"path": str(path), "rows": int(), "sha256": str(), "draws": [[int(), int()], *_]}:
                split, _, name = path.partition("/")
                return split in self._splits and name.startswith("part-") and name == Path(name).name
        return False


def read_manifest(folder: Path) -> dict[str, Any] | None:
    """The folder's manifest, or None if it has none of fourfold's."""
    file = folder / MANIFEST
    if not file.is_file() or file.stat().st_size > MAX_MANIFEST_BYTES:
        return None
    try:
        manifest = json.loads(file.read_bytes())
    except (ValueError, RecursionError):
        return None
    match manifest:
        case {"kind": kind, "version": version} if kind == KIND and version != VERSION:
            raise BadInput(f"{file} has format version {version!r:.20}; upgrade fourfold to open it")
        case {"kind": kind, "options": dict(), "shards": list()} if kind == KIND:
            return dict(manifest)
    return None


def split_folders(path: Path) -> list[Path]:
    """The folders of the splits, if this is a dataset."""
    manifest = read_manifest(path)
    if manifest is None:
        return []
    if not manifest.get("complete"):
        warnings.warn(f"{path} is unfinished; the command that began it resumes it", stacklevel=1)
    return sorted(each for each in path.iterdir() if any(each.glob("part-*")))


@contextmanager
def unfinished_file(folder: Path) -> Iterator[tuple[Path, IO[bytes]]]:
    """A new file out of sight, which is removed unless it is published."""
    draft = folder / UNFINISHED / uuid4().hex
    try:
        with draft.open("xb") as file:
            yield draft, file
    finally:
        draft.unlink(missing_ok=True)


def publish(file: IO[bytes], draft: Path, destination: Path) -> None:
    file.flush()
    os.fsync(file.fileno())
    file.close()
    destination.parent.mkdir(exist_ok=True)
    draft.replace(destination)


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
