"""Puts a page's HTML into another language, so that the HTML itself needs no marks.

Each run of text is one message, and so is each attribute that a person reads. A <kbd> stays inside its sentence, where
the catalogue writes it between backticks. An element that has lang="en" is left as it is, with all that it holds.
"""

import re
from collections.abc import Callable
from html import escape
from html.parser import HTMLParser

_READ = ("aria-label", "title", "placeholder", "alt")
_KEY = re.compile(r"`([^`]*)`")


def reword(page: str, translate: Callable[[str], str]) -> str:
    rewriter = _Rewriter(translate)
    rewriter.feed(page)
    rewriter.close()
    return "".join(rewriter.written)


class _Rewriter(HTMLParser):
    def __init__(self, translate: Callable[[str], str]) -> None:
        super().__init__()
        self.written: list[str] = []
        self._translate = translate
        self._text = ""
        self._english: list[str] = []
        """The tag that has lang="en", once for itself and once for each open element of the same kind inside it."""

    def handle_decl(self, decl: str) -> None:
        self.written.append(f"<!{decl}>")

    def handle_data(self, data: str) -> None:
        self._text += data

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]], end: str = ">") -> None:
        if tag == "kbd":
            self._text += "`"
            return
        self._end_text()
        if tag in self._english or (not self._english and tag != "html" and ("lang", "en") in attrs):
            self._english.append(tag)
        worded = ((name, self._word(value or "") if name in _READ else value or "") for name, value in attrs)
        self.written += [f"<{tag}", *(f' {name}="{escape(value)}"' for name, value in worded), end]

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs, "/>")

    def handle_endtag(self, tag: str) -> None:
        if tag == "kbd":
            self._text += "`"
            return
        self._end_text()
        if tag in self._english:
            self._english.pop()
        self.written.append(f"</{tag}>")

    def _end_text(self) -> None:
        self.written.append(_KEY.sub(r"<kbd>\1</kbd>", escape(self._word(self._text), quote=False)))
        self._text = ""

    def _word(self, text: str) -> str:
        if self._english or not any(map(str.isalpha, text)):
            return text
        return text.replace(text.strip(), self._translate(" ".join(text.split())))
