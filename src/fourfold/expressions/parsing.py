"""`parse`. The readers load on first use, since solving needs none of them."""

from typing import Literal

from fourfold.errors import BadInput
from fourfold.expressions.limits import short_text
from fourfold.expressions.tree import Expression


def parse(text: str, *, notation: Literal["infix", "rpn"] = "infix") -> Expression:
    """Read an expression. Infix may be ASCII, Unicode or LaTeX; `rpn` may be spaced or compact.

    >>> parse("444++4/", notation="rpn")
    <Expression (4 + 4 + 4) / 4>

    Raises a `BadInput` that says what is wrong and where. The text is never executed.
    """
    from fourfold.expressions import infix, rpn, spelling

    if not isinstance(text, str):
        raise BadInput(f"an expression must be text, not {type(text).__name__}")
    if notation not in ("infix", "rpn"):
        raise BadInput(f"notation must be 'infix' or 'rpn', not {notation!r:.40}")
    try:
        if notation == "rpn":
            return rpn.read_rpn(short_text(text))
        return infix.reader_of(text if infix.is_plain(short_text(text)) else spelling.respell(text)).whole()
    except BadInput as error:
        raise type(error)(f"the expression {error}") from None
