"""How much text is read. values.py limits magnitude, and work.py limits effort."""

from fourfold.errors import TooLarge

MAX_LENGTH = 20_000
MAX_NESTING = 120
MAX_OPERATIONS = 250  # This bounds a tree's depth too, well within Python's recursion limit.
MAX_NUMERAL = 600

TOO_MANY_OPERATIONS = f"has more than {MAX_OPERATIONS} operations"


def short_text(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise TooLarge(f"is longer than {MAX_LENGTH:,} characters")
    return text


def short_numeral(text: str) -> str:
    if len(text) > MAX_NUMERAL:
        raise TooLarge(f"has a number with more than {MAX_NUMERAL} digits")
    return text
