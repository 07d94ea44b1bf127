"""`Rules`, and the games that are presets of it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from numbers import Integral
from operator import index
from typing import Any, Literal

from fourfold.errors import BadInput
from fourfold.expressions import OPERATORS, Rational, Value

MAX_EFFORT = 3
CHOICES = {"use": ("all", "any", "fewest"), "order": ("any", "preferred", "fixed")}
_SPELLINGS = {"x": "*", "×": "*", "·": "*", "÷": "/", ":": "/", "−": "-", "**": "^", "√": "sqrt"}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """What an answer may do, and how puzzles are dealt. The defaults are the 24 game."""

    name: str = field(default="custom", compare=False)

    operators: tuple[str, ...] = ("+", "-", "*", "/")
    """Names from the operator table. A string such as `"+-*/^ sqrt !"` is accepted too."""
    use: Literal["all", "any", "fewest"] = "all"
    """Each number once, each at most once, or as few copies of the numbers as possible."""
    order: Literal["any", "preferred", "fixed"] = "any"
    """Whether the numbers must stand in the order given."""

    concatenation: bool = False
    """Given numbers may be written side by side: `44`."""
    decimals: bool = False
    """A point may stand before or among given digits: `.4`, `4.4`."""
    repeating: bool = False
    """Decimals may repeat: `.(4)`."""

    fractions: bool = True
    """A step may give a fraction."""
    negatives: bool = True
    """A step may give a negative number."""
    zero: bool = True
    """A step may give zero."""
    irrationals: bool = False
    """A step may give an irrational number."""
    zero_power_zero: bool = False
    """0^0 is 1, rather than undefined."""

    effort: int = 1
    """How wide the bounds are for searches with powers, roots or factorials: 1 to 3."""

    target: int | None = 24
    """The target when a puzzle names none."""
    targets: range | None = None
    """The targets to deal from or tabulate. With neither this nor `target`, one more card is drawn."""
    pool: tuple[int, ...] = tuple(sorted([*range(1, 14)] * 4))
    """The cards to deal from, each as often as the deck holds it. Empty if the game has no deal."""
    size: int = 4
    """How many cards are dealt."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "operators", _operator_names(self.operators))
        object.__setattr__(self, "pool", _pool(self.pool))
        for each in fields(self):
            value = getattr(self, each.name)
            if isinstance(value, Integral) and not isinstance(value, bool):
                object.__setattr__(self, each.name, int(value))  # It may be NumPy's.
            if each.type == "bool" and not isinstance(value, bool):
                raise BadInput(f"{each.name} must be True or False, not {value!r}")
            if each.name in CHOICES and value not in CHOICES[each.name]:
                raise BadInput(f"{each.name} must be one of {', '.join(CHOICES[each.name])}, not {value!r}")
        if type(self.effort) is not int or not 1 <= self.effort <= MAX_EFFORT:
            raise BadInput(f"effort must be a whole number from 1 to {MAX_EFFORT}, not {self.effort!r}")
        if type(self.size) is not int or self.size < 1:
            raise BadInput(f"size must be a whole number from 1, not {self.size!r}")
        if self.target is not None and type(self.target) is not int:
            raise BadInput(f"target must be a whole number or None, not {self.target!r}")
        if self.targets is not None and not (isinstance(self.targets, range) and self.targets):
            raise BadInput(f"targets must be a range that is not empty, or None, not {self.targets!r}")
        if self.decimals and not self.fractions:
            raise BadInput("decimals are fractions: allow fractions, or switch decimals off")

    @classmethod
    def preset(cls, name: str, /, **overrides: Any) -> Rules:
        """A game's rules, with any fields replaced: `Rules.preset("countdown", fractions=True)`."""
        key = re.sub(r"[\s_-]", "", str(name).lower())
        found = next((rules for known, rules in PRESETS.items() if known.replace("-", "") == key), None)
        if found is None:
            raise BadInput(f"there are no rules called {name!r}; choose from {', '.join(PRESETS)}")
        names = [each.name for each in fields(cls)]
        if unknown := sorted(overrides.keys() - names):
            raise BadInput(f"rules have no field {unknown[0]!r}; the fields are {', '.join(names)}")
        if overrides.get("targets") is not None:
            overrides.setdefault("target", None)  # or the preset's one target would win over them
        return replace(found, **overrides) if overrides else found


def as_rules(rules: Rules | str) -> Rules:
    """What every `rules=` argument goes through."""
    if isinstance(rules, Rules):
        return rules
    return (isinstance(rules, str) and PRESETS.get(rules)) or Rules.preset(rules)


def forbidden_kind(rules: Rules, value: Value) -> str | None:
    """The name of the field that forbids a step with this result, or None if it is allowed."""
    if not isinstance(value, Rational):
        if not rules.irrationals or not rules.fractions:
            return "irrationals"
    elif not rules.fractions and value.denominator != 1:
        return "fractions"
    if not rules.negatives and value < 0:
        return "negatives"
    return "zero" if not rules.zero and value == 0 else None


def _operator_names(operators: str | Iterable[str]) -> tuple[str, ...]:
    if isinstance(operators, str):
        operators = re.findall(r"[a-z]+|\*\*|!!|[^\s,]", operators.lower())
    if not isinstance(operators, Iterable):
        raise BadInput(f"operators must be a string such as '+-*/', not {operators!r}")
    names = {_SPELLINGS.get(name, name) for name in map(str, operators)}
    if unknown := sorted(names - OPERATORS.keys()):
        raise BadInput(f"there is no operator {unknown[0]!r}; choose from {' '.join(OPERATORS)}")
    return tuple(name for name in OPERATORS if name in names)


def _pool(cards: Iterable[int]) -> tuple[int, ...]:
    try:
        return tuple(sorted(map(index, cards)))
    except TypeError:
        raise BadInput("pool must be a list of whole numbers") from None


_KRYPTO_DECK = (*range(1, 26), *range(1, 18), *range(1, 11), *range(7, 11))
_UNDEALT = Rules(target=None, pool=(), concatenation=True)
_RICH = replace(_UNDEALT, operators=("+", "-", "*", "/", "^", "neg", "sqrt", "!"), irrationals=True)

PRESETS = {
    rules.name: rules
    for rules in (
        Rules(name="24"),
        Rules(name="make10", target=10, pool=(*range(10),) * 4),
        Rules(
            name="countdown",
            use="any",
            fractions=False,
            negatives=False,
            zero=False,
            target=None,
            targets=range(101, 1000),
            pool=(*range(1, 11), *range(1, 11), 25, 50, 75, 100),
            size=6,
        ),
        Rules(name="krypto", fractions=False, negatives=False, target=None, pool=_KRYPTO_DECK, size=5),
        replace(_RICH, name="four-fours", decimals=True, repeating=True, targets=range(101)),
        replace(
            _RICH,
            name="year",
            operators=(*_RICH.operators, "!!"),
            order="preferred",
            decimals=True,
            zero_power_zero=True,
            targets=range(1, 101),
        ),
        replace(_RICH, name="tchisla", use="fewest", targets=range(1, 101)),
        replace(_UNDEALT, name="sequence", operators=("+", "-", "*", "/", "^", "neg"), order="fixed"),
    )
}
