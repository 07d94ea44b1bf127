"""A PDF in the making: its paper, headings, footers, and text that fits its place."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from threading import Lock
from typing import NamedTuple, TypeVar

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from fourfold.errors import BadInput
from fourfold.rules import Rules
from fourfold.sheets.fonts import BOLD, REGULAR, printable

Item = TypeVar("Item")

PAPERS = {"a4": A4, "letter": LETTER}
MAX_TITLE = 200
MAX_SEED = 100

# Lengths are in points. Everything is black or grey, to survive a photocopier.
MARGIN = 42
FOOTER = 14
BLACK, GREY, PALE = 0.0, 0.35, 0.65
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
DIGIT_HEIGHT = 0.73  # of the font's size
LEADING = 1.35

# ReportLab's fonts are shared, and embedding one moves a read position inside it.
_embedding = Lock()


class Box(NamedTuple):
    """A rectangle. As in PDF, heights are measured up from the foot of the page."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top - self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top - self.height / 2

    def inset(self, gap: float) -> "Box":
        return Box(self.left + gap, self.top - gap, self.width - 2 * gap, self.height - 2 * gap)

    def below(self, drop: float) -> "Box":
        return Box(self.left, self.top - drop, self.width, self.height - drop)

    def cells(self, columns: int, rows: int) -> list["Box"]:
        """Equal parts, in reading order."""
        width, height = self.width / columns, self.height / rows
        places = (divmod(at, columns) for at in range(columns * rows))
        return [
            Box(self.left + width * across, self.top - height * down, width, height)
            for down, across in places
        ]


def pages_of(items: Sequence[Item], each: int) -> Iterator[Sequence[Item]]:
    return (items[first : first + each] for first in range(0, len(items), each))


class Document:
    """The same drawing always gives the same bytes."""

    def __init__(self, title: str, rules: Rules, paper: str, seed: int | str | None) -> None:
        size = PAPERS.get(str(paper).strip().lower())
        if size is None:
            raise BadInput(f"paper must be {' or '.join(PAPERS)}, not {paper!r:.40}")
        if not isinstance(title, str) or len(title) > MAX_TITLE:
            raise BadInput(f"the title must be text of at most {MAX_TITLE} characters")
        if len(str(seed)) > MAX_SEED:
            raise BadInput(f"a seed may have at most {MAX_SEED} characters, to fit in the footer")
        self.title = printable(title, "title")
        source = f"fourfold · {rules.name} rules" + ("" if seed is None else f" · seed {seed}")
        self._source = printable(source, "footer")
        self._pages = 0
        self._file = BytesIO()
        self.page = Box(0, size[1], *size).inset(MARGIN)
        self.canvas = Canvas(self._file, size, invariant=True, initialFontName=REGULAR)  # type: ignore[arg-type]
        self.canvas.setTitle(self.title)
        self.canvas.setAuthor("")
        self.canvas.setSubject(self._source)
        self.canvas.setCreator("fourfold")

    def new_page(self) -> Box:
        """Turn the page and write its footer. Gives the space that is left."""
        if self._pages:
            self.canvas.showPage()
        self._pages += 1
        page = self.page
        self.write(self._source, page.left, page.bottom - FOOTER, 8, shade=GREY, room=page.width - 60)
        self.write(f"page {self._pages}", page.right, page.bottom - FOOTER, 8, shade=GREY, align=RIGHT)
        return page

    def headed_page(self, notes: str, *, named: bool = False) -> Box:
        """A new page under the title and some notes, with lines for a pupil's name if `named`."""
        space = self.new_page()
        if named:
            for label, start, end in (("Name", 0, 0.64), ("Date", 0.68, 1)):
                left, level = space.left + space.width * start, space.top - 10
                self.write(label, left, level, 10, shade=GREY)
                self.rule(left + 34, space.left + space.width * end, level - 2)
            space = space.below(24)
        size = next((size for size in (22, 19) if stringWidth(self.title, BOLD, size) <= space.width), 16)
        space = self.paragraph(self.title, space, size, font=BOLD)
        return self.paragraph(notes, space.below(2), 10).below(10)

    def paragraph(self, text: str, space: Box, size: float, *, font: str = REGULAR) -> Box:
        """Write wrapped lines at the top of `space`, and give what is left of it."""
        for line in simpleSplit(text, font, size, space.width):
            self.write(line, space.left, space.top - size, size, font=font, room=space.width)
            space = space.below(size * LEADING)
        return space

    def write(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        *,
        font: str = REGULAR,
        shade: float = BLACK,
        align: float = LEFT,
        room: float | None = None,
    ) -> float:
        """Write one line on the baseline `y`, shrunk if it is wider than `room`. Gives its width."""
        width: float = stringWidth(text, font, size)
        if room is not None and width > room:
            size, width = size * room / width, room
        self.canvas.setFont(font, size)
        self.canvas.setFillGray(shade)
        self.canvas.drawString(x - align * width, y, text)
        return width

    def rule(self, left: float, right: float, y: float, shade: float = PALE, weight: float = 0.6) -> None:
        self.pen(shade, weight).line(left, y, right, y)

    def frame(self, box: Box, radius: float, shade: float = PALE, weight: float = 0.6) -> None:
        self.pen(shade, weight).roundRect(box.left, box.bottom, box.width, box.height, radius)

    def pen(self, shade: float, weight: float) -> Canvas:
        self.canvas.setStrokeGray(shade)
        self.canvas.setLineWidth(weight)
        return self.canvas

    def finish(self) -> bytes:
        with _embedding:
            self.canvas.save()
        return self._file.getvalue()
