"""The shapes that trainers expect a row in. Users store these, so no column may go or change."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fourfold.errors import BadInput
from fourfold.rewards.columns import DEFAULT_RULES
from fourfold.rules import Rules
from fourfold.rules.words import how_to_play

Row = dict[str, Any]

TASK = "countdown"  # the name by which verl's recipes and reasoning-gym pick their scorer
MAX_TEMPLATE = 100_000
_QUESTION = "Make {target} from the numbers {numbers}. {rules}"
_ANSWER_IN_TAGS = " Give your final expression in <answer> </answer> tags."
_ANSWER_ALONE = " Reply with the expression alone, with no equals sign."
_PLACEHOLDER = re.compile(r"\{(numbers|target|rules)\}")


@dataclass(frozen=True)
class Setting:
    """What the rows of one shard share."""

    split: str
    rules: str
    prompt: Callable[[Row], str]


def _plain(puzzle: Row, index: int, setting: Setting) -> Row:
    if setting.rules != DEFAULT_RULES:
        puzzle["rules"] = setting.rules
    return puzzle


def _trl(puzzle: Row, index: int, setting: Setting) -> Row:
    row = {"prompt": setting.prompt(puzzle), "nums": puzzle.pop("numbers"), **_plain(puzzle, index, setting)}
    if "steps" in row:  # `prompt` with `completion` is what TRL's supervised trainer reads
        row["completion"] = "\n".join(["", *row["steps"], f"<answer>{row['solution']}</answer>"])
    return row


def _verl(puzzle: Row, index: int, setting: Setting) -> Row:
    return {
        "data_source": TASK,
        "prompt": [{"role": "user", "content": setting.prompt(puzzle)}],
        "ability": "math",
        "reward_model": {
            "style": "rule",
            "ground_truth": {"numbers": puzzle.pop("numbers"), "target": puzzle.pop("target")},
        },
        "extra_info": {"split": setting.split, "index": index, "rules": setting.rules, **puzzle},
    }


def _reasoning_gym(puzzle: Row, index: int, setting: Setting) -> Row:
    solution = puzzle.pop("solution")
    source = {"source_dataset": TASK, "source_index": index, "expression": solution}
    return {
        "question": setting.prompt(puzzle),
        "answer": solution,
        "metadata": {**source, **puzzle, "rules": setting.rules},
    }


@dataclass(frozen=True)
class Layout:
    row: Callable[[Row, int, Setting], Row]  # from a puzzle's plain fields and its place in its split
    template: str | None


LAYOUTS = {
    "plain": Layout(_plain, None),
    "trl": Layout(_trl, _QUESTION + _ANSWER_IN_TAGS),
    "verl": Layout(_verl, _QUESTION + _ANSWER_IN_TAGS),
    "reasoning-gym": Layout(_reasoning_gym, _QUESTION + _ANSWER_ALONE),
}


def prompt_template(given: str | None, layout: str, rules: Rules, *, one_target: bool) -> str | None:
    """The given template or the layout's own, with the rules written in."""
    template = LAYOUTS[layout].template if given is None else given
    if template is None:
        return None
    if (
        not isinstance(template, str)
        or len(template) > MAX_TEMPLATE
        or re.search("[\ud800-\udfff]", template)
    ):
        raise BadInput(f"the template must be UTF-8 text of at most {MAX_TEMPLATE:,} characters")
    for needed in ["{numbers}"] if one_target else ["{numbers}", "{target}"]:
        if needed not in template:
            raise BadInput(f"the template needs {needed}; it may hold {{numbers}}, {{target}} and {{rules}}")
    return template.replace("{rules}", " ".join(how_to_play(rules)))


def prompter(template: str) -> Callable[[Row], str]:
    """Fill in the placeholders. Any other braces, as in `\\boxed{}`, stay as typed."""
    pieces = _PLACEHOLDER.split(template)
    pieces[::2] = [text.replace("{", "{{").replace("}", "}}") for text in pieces[::2]]
    pieces[1::2] = ["{0}" if name == "numbers" else "{1}" for name in pieces[1::2]]
    fill = "".join(pieces).format
    return lambda puzzle: fill(str(puzzle["numbers"])[1:-1], puzzle["target"])
