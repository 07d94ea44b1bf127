"""Find the one final answer in a completion.

Every pattern here is anchored, bounded or possessive, so that the time is linear in the text.
"""

import re
from collections.abc import Iterable, Mapping

Found = tuple[int, str]  # where an answer starts, and its text

# A leading `.*` makes `match` find the last occurrence.
_THOUGHT_END = re.compile(r".*</think(?:ing)?>", re.I | re.S)
_THOUGHT_START = re.compile(r"<think(?:ing)?>", re.I)
_TAG_START = re.compile(r".*<answer>", re.I | re.S)
_TAG_END = re.compile(r".*</answer>", re.I | re.S)
_BOX_START = re.compile(r".*(?:boxed|\\fbox) ?\{", re.S)
_LABEL = re.compile(
    r"(?:.*[\n>]|)[ \t#*_-]{0,12}+(?:(?:the|my) )?(?:final )?answer(?: is)?[*_ ]{0,3}+[:：][*_]{0,2}",
    re.I | re.S,
)
_LEAD_IN = re.compile(r".*(?:\bis\b:?|[a-z]{2}[*_]{0,2}:)", re.I)
_END_TOKEN = re.compile(r"<[|｜][^<>\n]{1,40}[|｜]>|</s>|<eos>|<pad>|<end_of_turn>|</answer>")
_BRACE = re.compile(r"[{}]")
_DIGIT = re.compile(r"\d")
_WORKING = re.compile(r"\d\D++\d")
_ONE_PLAIN_LINE = re.compile(r"[0-9(][-+*/()0-9 ]*+(?<=[0-9)])")
_ONE_PLAIN_TAG = re.compile(r"<answer>\s*+([0-9(][-+*/()0-9 ]*+)\s*+</answer>\s*+")
_WRAPPERS = (("```", "```"), ("`", "`"), ("**", "**"), ("", "**"), ("$", "$"), ("\\(", "\\)"), ("\\[", "\\]"))
_FENCES = {"", "$$", "\\[", "\\]", "```", "```text", "```math", "```latex", "```python"}
_MOST_WRAPPERS = 4


def extract_answer(completion: object) -> str | None:
    """The final answer in a completion or a list of chat messages, or None if it gives none.

    That is the last one marked by `<answer>` tags, `\\boxed{}` or an `Answer:` line, or else the last line.
    Only one is ever returned, so a list of guesses gains nothing.
    """
    text = text_of(completion)
    return marked_answer(text) or last_line(text)


def text_of(completion: object) -> str:
    """What the model said last: a string as it is, or the text of the last assistant message."""
    if isinstance(completion, str):
        return completion
    for message in reversed(_listed(completion)):
        if isinstance(message, Mapping) and message.get("role", "assistant") == "assistant":
            parts = _listed(message.get("content"))
            texts = (part.get("text") if isinstance(part, Mapping) else part for part in parts)
            return "".join(text for text in texts if isinstance(text, str))
    return ""


def marked_answer(text: str) -> str | None:
    """The answer that the text marks as its answer, outside its thinking."""
    if _ONE_PLAIN_LINE.fullmatch(text):
        return None
    if plain := _ONE_PLAIN_TAG.fullmatch(text, max(text.rfind("<answer>"), 0)):
        return plain[1].rstrip()
    text = _after_thinking(text)
    marked = sorted(filter(None, (_tagged(text), _boxed(text), _labelled(text))), reverse=True)
    answers = [_unwrapped(answer) for _, answer in marked]
    # A closing `\boxed{24}` restates the target; it does not replace an expression marked another way.
    return next(filter(_WORKING.search, answers), None) or next(filter(None, answers), None)


def last_line(text: str) -> str | None:
    """The last line, if it holds a number and the thinking is over."""
    if _ONE_PLAIN_LINE.fullmatch(text):
        return text
    text = _after_thinking(text)
    if _THOUGHT_START.search(text):
        return None  # cut off while thinking
    line = _first_statement(reversed(_END_TOKEN.sub("", text).splitlines()))
    return _unwrapped(line) if _DIGIT.search(line) else None


def _listed(value: object) -> list[object]:
    if hasattr(value, "tolist"):  # NumPy
        value = value.tolist()
    return list(value) if isinstance(value, list | tuple) else [value]


def _after_thinking(text: str) -> str:
    thought = _THOUGHT_END.match(text)
    return text[thought.end() :] if thought else text


def _tagged(text: str) -> Found | None:
    # The closing tag is missing where it was the stop string.
    closed = _TAG_END.match(text)
    end = closed.end() if closed else len(text)
    opened = _TAG_START.match(text, 0, end)
    if opened is None:
        return None
    return opened.end(), text[opened.end() : end - len("</answer>") if closed else end]


def _boxed(text: str) -> Found | None:
    if opened := _BOX_START.match(text):
        depth = 1
        for brace in _BRACE.finditer(text, opened.end()):
            depth += 1 if brace[0] == "{" else -1
            if depth == 0:
                return opened.end(), text[opened.end() : brace.start()]
    return None


def _labelled(text: str) -> Found | None:
    label = _LABEL.match(text)
    if label is None:
        return None
    return label.end(), _first_statement(text[label.end() :].splitlines())


def _first_statement(lines: Iterable[str]) -> str:
    """The first line that says something, less a lead-in such as "So the expression is"."""
    line = next((line for line in lines if line.strip() not in _FENCES), "")
    lead_in = _LEAD_IN.match(line)
    return line[lead_in.end() :] if lead_in and _DIGIT.search(line, lead_in.end()) else line


def _unwrapped(answer: str) -> str:
    """Without end tokens, a full stop, and the marks of Markdown and of LaTeX's mathematics."""
    lines = _END_TOKEN.sub("", answer).splitlines()
    answer = "\n".join(line for line in lines if line.strip() not in _FENCES)
    for _ in range(_MOST_WRAPPERS):
        answer = answer.strip().removesuffix(".").rstrip()
        for start, end in _WRAPPERS:
            if answer.startswith(start) and answer.endswith(end):
                answer = answer[len(start) : -len(end)]
                break
        else:
            break
    return answer.strip()
