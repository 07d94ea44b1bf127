"""The file that keeps the terminal's grids between sittings."""

import json
from pathlib import Path

from fourfold.cli.output import replacing
from fourfold.errors import BadInput

VERSION = 1

Grids = dict[str, dict[str, str]]  # answers, by the grid's key and then by square


def load(path: Path) -> Grids:
    if not path.exists() or path.stat().st_size == 0:
        return {}
    try:
        saved = json.loads(path.read_bytes())
        newer = saved["version"] > VERSION
        grids = {} if newer else saved["grids"]
        found = {key: {str(int(n)): str(text) for n, text in grid.items()} for key, grid in grids.items()}
    except json.JSONDecodeError as error:
        raise BadInput(f"{path} is not JSON: {error}") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise BadInput(f"{path} is not a file of fourfold's progress; name another with --progress") from None
    if newer:
        raise BadInput(f"{path} was saved by a newer fourfold; upgrade, or name another with --progress")
    return found


def save(path: Path, key: str, square: int, text: str) -> dict[str, str]:
    grids = load(path)  # afresh, in case another terminal has added to it
    grids.setdefault(key, {})[str(square)] = text
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        json.dump({"version": VERSION, "grids": grids}, file, ensure_ascii=False, indent=1)
    return grids[key]
