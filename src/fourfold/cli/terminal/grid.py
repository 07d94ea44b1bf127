"""The 0 to 100 grid, kept in a file between sittings."""

import json
from collections import Counter
from contextlib import suppress
from pathlib import Path

import click

from fourfold.cli.terminal.keyboard import Keyboard
from fourfold.cli.terminal.screen import Screen
from fourfold.cli.terminal.solo import command_word
from fourfold.errors import BadInput
from fourfold.game.grid import SQUARES, Grid, enter, hint_for
from fourfold.rules.words import how_to_play

VERSION = 1
HELP = "Type an expression, and it fills the square it makes. Or: hint 37, show 37, grid, quit."

Grids = dict[str, dict[str, str]]  # answers, by the grid's key and then by square


def play_grid(screen: Screen, keyboard: Keyboard, grid: Grid, path: Path) -> dict[str, object]:
    key = f"{grid.rules.name} {' '.join(map(str, grid.numbers))}"
    answers = _load(path).get(key, {})
    hints: Counter[int] = Counter()
    screen.say(f"{' '.join(how_to_play(grid.rules))}\n{HELP}\n", "dim")
    screen.say(f"Make every number from {' '.join(map(str, grid.numbers))}", "bold")
    screen.grid(SQUARES, set(map(int, answers)))
    with suppress(EOFError, KeyboardInterrupt):
        while empty := [square for square in SQUARES if str(square) not in answers]:
            line = (keyboard.line() or "").strip()
            first, _, rest = line.partition(" ")
            word = command_word(first, ("hint", "show", "grid", "help", "?"))
            square = {str(n): n for n in SQUARES}.get(rest.strip()) if rest else empty[0]
            if word == "grid":
                screen.grid(SQUARES, set(map(int, answers)))
            elif word == "hint" and square is not None:
                hints[square] += 1
                screen.note(hint_for(grid, square, hints[square]))
            elif word == "show" and square is not None:
                screen.say(f"{square}: {answers.get(str(square), 'still empty')}")
            elif word or not line:
                screen.say(HELP, "dim")
            else:
                entry = enter(grid, line)
                screen.note(entry.note)
                if entry.square is not None:
                    answers = _save(path, key, entry.square, entry.text)
    screen.say(f"\n{len(answers)} of {len(SQUARES)} squares are filled. Progress is kept in {path}")
    return {"answers": {square: answers[square] for square in sorted(answers, key=int)}}


def _load(path: Path) -> Grids:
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


def _save(path: Path, key: str, square: int, text: str) -> dict[str, str]:
    grids = _load(path)  # afresh, in case another terminal has added to it
    grids.setdefault(key, {})[str(square)] = text
    path.parent.mkdir(parents=True, exist_ok=True)
    with click.open_file(path, "w", encoding="utf-8", atomic=True) as file:
        json.dump({"version": VERSION, "grids": grids}, file, ensure_ascii=False, indent=1)
    return grids[key]
