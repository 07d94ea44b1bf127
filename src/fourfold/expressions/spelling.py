"""Respell mathematics, as people and models type it, in the ASCII that the parser reads."""

import re
import unicodedata
from collections.abc import Callable

_SIGNS = {
    "*": "×✕✖⨉⨯·⋅∙•∗⁎・х",
    "/": "÷:∶∕⁄➗",
    "-": "−–—‐‑‒➖ー",
    "+": "➕",
    "(": "【〔〈《⟨「",
    ")": "】〕〉》⟩」",
    "=": "→⇒⟹",
    " sqrt ": "√",
    " gamma ": "γ",
    " ": "$`&\"'“”‘’✓✔✅\ufe0f\u200b\u2060\ufeff",
}
_ASCII = {ord(sign): plain for plain, signs in _SIGNS.items() for sign in signs}
_WORDS = {
    "*": "times cdot ast multiplied_by",
    "/": "div divided_by over",
    "+": "plus",
    "-": "minus",
    "=": "equals is to rightarrow implies",
    " frac ": "dfrac tfrac cfrac",
    "{": "lbrace",
    "}": "rbrace",
    "[": "lbrack",
    "]": "rbrack",
    " ": "left right big bigl bigr bigg biggl biggr quad qquad displaystyle textstyle checkmark "
    "text textbf mathrm mathbf boxed fbox",
}
_MEANINGS = {word: plain for plain, words in _WORDS.items() for word in words.split()}
_CARDS = {"a": " 1 ", "j": " 11 ", "q": " 12 ", "k": " 13 ", "x": "*"}
_OVERLINE = "[\u0304\u0305\u0307]"

_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\\(?:begin|end)\{[a-z*]{1,20}\}|\\[][(),;! ]", " "),
    (r"\\([{}%])", r"\1"),
    # Repeating digits: a bar over each, or a dot over the first and the last.
    (
        r"\\(?:overline|bar|dot) *+(?:\{(\d+)\}|(\d))",
        lambda bar: re.sub(r"\d", "\\g<0>\u0305", bar[1] or bar[2]),
    ),
    (rf"\d{_OVERLINE}(?:\d*+{_OVERLINE})*+", lambda digits: f"({re.sub(_OVERLINE, '', digits[0])})"),
    (r"\\sqrt *+\[", " root["),
    # LaTeX lets an argument of one digit go without braces: \frac83.
    (r"(\\[dtc]?frac *+)(\d)", r"\1{\2}"),
    (r"(\\[dtc]?frac *+\{\d++\} *+)(\d)", r"\1{\2}"),
    (r"(multiplied|divided) by", r"\1_by"),
    (r"\\?([a-z_]+)", lambda word: _respell_word(word[1])),
    (r"==|=>|->", "="),
]


def respell(text: str) -> str:
    """Signs, cards, words and LaTeX become `+ - * / ^`, digits and function names."""
    text = fold(text).replace("\\:", " ").translate(_ASCII)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return text


def fold(text: str) -> str:
    """Lower case, with full-width characters and every script's digits in ASCII, and LaTeX's words bare."""
    if not text.isascii():
        # Folding alone would turn 4² into 42 and 2½ into 21/2.
        text = re.sub(r"[⁺⁻]?[⁰¹²³⁴-⁹]+", r"^(\g<0>)", text)
        text = "".join(map(_fold_character, text))
    return re.sub(r"\\(?:text|textbf|mathrm|operatorname)\{([^{}\d]*+)\}", r" \1 ", text.lower())


def _fold_character(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    plain = unicodedata.normalize("NFKC", character)
    if "⁄" in plain[1:]:
        return " frac{{{}}}{{{}}}".format(*plain.split("⁄"))
    if character in "∛∜":
        return f" root[{3 + '∛∜'.index(character)}]"
    # A subscript or circled digit is not a digit of its neighbour.
    return f" {plain} " if character.isnumeric() and character not in "⁰¹²³⁴⁵⁶⁷⁸⁹" else plain


def _respell_word(word: str) -> str:
    if not word.strip("ajqkx"):
        return "".join([_CARDS[letter] for letter in word])
    if word.startswith("xsqrt"):
        return f"*{word[1:]}"
    return _MEANINGS.get(word, f" {word}")
