"""The reader of the help pages.

The pages are English text files in pages/, which gettext translates paragraph by paragraph. The
first paragraph is the title. A paragraph that starts with `# ` is a heading. `see:` names other
topics. `picture:` is a row of cards and signs, with commas between cards that overlap, and
`caption:` is the text under the picture.
"""

from collections.abc import Callable
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

_PAGES = Path(__file__).with_name("pages")
_FIELDS = "see", "picture", "caption"


class Paragraph(NamedTuple):
    text: str
    heading: bool


class Topic(NamedTuple):
    """The contents of one page of help."""

    title: str
    body: list[Paragraph]
    see: str = ""
    picture: str = ""
    caption: str = ""

    def section(self, heading: str) -> list[str]:
        """Return the paragraphs under a heading."""
        rest = self.body[self.body.index(Paragraph(heading, True)) + 1 :]
        return [each.text for each in takewhile(lambda each: not each.heading, rest)]

    def translated(self, _: Callable[[str], str]) -> "Topic":
        body = [each._replace(text=_(each.text)) for each in self.body]
        return self._replace(
            title=_(self.title), body=body, caption=self.caption and _(self.caption)
        )

    def texts(self) -> list[str]:
        """Return every string of the topic that needs translating."""
        return [*filter(None, [self.title, self.caption, *(each.text for each in self.body)])]


def _read(page: Path) -> Topic:
    """Parse one help file."""
    title, *rest = (" ".join(each.split()) for each in page.read_text("utf-8").split("\n\n"))
    body, fields = [], {}
    for paragraph in filter(None, rest):
        name, _, value = paragraph.partition(": ")
        if name in _FIELDS:
            fields[name] = value
        else:
            body.append(Paragraph(paragraph.removeprefix("# "), paragraph.startswith("# ")))
    return Topic(title, body, **fields)


@cache
def topics() -> dict[str, Topic]:
    """Return every help topic, keyed by its file's name without the suffix."""
    return {page.stem: _read(page) for page in sorted(_PAGES.glob("*.txt"))}
