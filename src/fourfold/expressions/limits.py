"""How much text is read, and how large a number may grow. work.py limits the effort."""

from fourfold.errors import TooLarge

MAX_LENGTH = 20_000
MAX_NESTING = 120
MAX_OPERATIONS = 250  # This bounds a tree's depth too, well within Python's recursion limit.
MAX_NUMERAL = 600
MAX_BITS = 100_000  # A longer number is kept as a product of powers.
MAX_FACTORIAL = 100_000

TOO_MANY_OPERATIONS = f"has more than {MAX_OPERATIONS} operations"


def short_text(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise TooLarge(f"is longer than {MAX_LENGTH:,} characters")
    return text


def short_numeral(text: str) -> str:
    if len(text) > MAX_NUMERAL:
        raise TooLarge(f"has a number with more than {MAX_NUMERAL} digits")
    return text
