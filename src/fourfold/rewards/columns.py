"""Rules and puzzles as a dataset's columns hold them. Datasets store this text, so it must stay readable."""

import json
from collections.abc import Mapping
from dataclasses import fields
from functools import lru_cache
from typing import Any

from fourfold.errors import BadInput
from fourfold.rules import PRESETS, Rules, as_rules

DEFAULT_RULES = "24"
_NOT_OF_PLAY = ("name", "target", "targets", "pool", "size")


def rules_to_text(rules: Rules) -> str:
    """A preset's name, or JSON such as `{"preset": "countdown", "zero": true}`. The deal is left out."""
    preset = PRESETS.get(rules.name, PRESETS[DEFAULT_RULES])
    names = [each.name for each in fields(Rules) if each.name not in _NOT_OF_PLAY]
    changed = {name: getattr(rules, name) for name in names if getattr(rules, name) != getattr(preset, name)}
    return json.dumps({"preset": preset.name, **changed}) if changed else preset.name


def rules_from(given: Any) -> Rules:
    """Undo `rules_to_text`. A `Rules` passes through."""
    return given if isinstance(given, Rules) else _rules_from_text(str(given))


@lru_cache(maxsize=64)
def _rules_from_text(text: str) -> Rules:
    if not text.startswith("{"):
        return as_rules(text)
    changed = dict(as_mapping(text, "the rules"))
    return Rules.preset(changed.pop("preset", DEFAULT_RULES), **changed)


def as_mapping(given: Any, what: str) -> Mapping[str, Any]:
    """A mapping, or one written as JSON, which is how a CSV file or a column of text holds it."""
    try:
        found = json.loads(given) if isinstance(given, str) else given
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, Mapping):
        raise BadInput(f"{what} must be a dictionary or a JSON object, not {given!r:.60}")
    return found
