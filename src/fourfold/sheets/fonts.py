"""The typeface of the sheets, and which text it can print."""

import unicodedata
from importlib.metadata import distribution

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from fourfold.errors import BadInput

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"
_RIGHT_TO_LEFT = ("R", "AL")


def _register(name: str) -> TTFont:
    """DejaVu covers Europe's scripts and mathematical signs. Matplotlib ships it, and is never imported."""
    path = distribution("matplotlib").locate_file(f"matplotlib/mpl-data/fonts/ttf/{name}.ttf")
    font = TTFont(name, str(path))
    registerFont(font)
    return font


_GLYPHS = {*_register(REGULAR).face.charToGlyph} & {*_register(BOLD).face.charToGlyph}


def printable(text: str, what: str) -> str:
    """A user's text on one line. What would come out as empty boxes, or backward, is refused."""
    visible = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    line = " ".join(unicodedata.normalize("NFC", visible).split())
    # The font has Georgian in its everyday letters, but not in their all-capitals style.
    line = "".join(letter if ord(letter) in _GLYPHS else letter.lower() for letter in line)
    for letter in line:
        unfit = unicodedata.category(letter) == "Cc" or unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT
        if unfit or ord(letter) not in _GLYPHS:
            raise BadInput(
                f"cannot print {letter!r} (U+{ord(letter):04X}) in the {what}; "
                "sheets print Latin, Greek, Cyrillic, Armenian and Georgian letters"
            )
    return line
