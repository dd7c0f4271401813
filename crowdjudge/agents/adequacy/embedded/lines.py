"""A document as entries: its markup read, its wrapped lines joined, and its numbering recognised."""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from crowdjudge.agents.adequacy.embedded.vocabulary import is_title, run_on, width

_HIDDEN = re.compile(r"\A---\n(?:\w[\w-]*:.*\n(?:[ -] .*\n)*)+---\n|<!--[^<]*?-->")
_MARKUP = re.compile(r"!\[[^\[\]]*\]\([^()]*\)|\*\*|__|`|</?(?:b|i|u|p|em|strong|span|div)>|\\(?=[^\w\s])")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_FURNITURE = re.compile(  # rules, page numbers and the lines of a table of contents
    r"^[\W_]*$|^\W{0,3}(?:page |第 ?)?\d+(?: ?(?:of|/) ?\d+| ?页.{0,8})?\W{0,3}$|(?:[.·]{4}|…{2}) ?\d+$",
    re.IGNORECASE,
)
_HEADING = re.compile(r"(#{1,6}) (.*?)(?: #+)?$")
_MARKER = re.compile(
    r"\[?(?P<code>[A-Z]{1,6}(?:[-_][A-Z]{1,8})?[-_]\d{1,5}(?:[.-]\d{1,3}){0,4}|(?:N?FR|REQ|R|F|U[CS])\d[\d.]{0,8}(?<!\.))"
    r"(?:\]|[:：.]| [-–—](?= )|(?= [^a-z]))"
    r"|(?P<dotted>\d{1,3}(?:\.\d{1,3}){1,8})(?:[.、:：)](?!\d)|(?=[ \u3400-\u9fff]))"
    r"|(?:第|[(（])?(?P<ordinal>\d{1,4}|[一二三四五六七八九十]{1,3})(?:[.．](?!\d)|[、)）章节条]|部分)"
    r"|\(?(?P<letter>[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})[.)](?= )"
    r"|(?P<circled>[①-⑳])"
    r"|(?P<bare>\d{1,2})(?= [A-Z\u3400-\u9fff])"
    r"|(?P<bullet>[-*+–](?= |[\u3400-\u9fff])|[•·●○◦▪■□◆◇➢►✓\uf0a7\uf0b7])(?: \[[ xX]\])?"
)
_FINISHED = re.compile(r"[.。;；!！?？:：][\"'”’)）]?$")
_DANGLING = re.compile(r"(?:[,，、(（]|\b(?:an?|the|and|or|of|with|that|than|their|its))$")
_LABEL = 5  # words in the longest heading that nothing marks as one
_FULL = 40  # columns from which a line may have been wrapped


@dataclass
class Entry:
    text: str
    style: str = ""
    """How it is marked: entries of one list share a style. Prose has none."""
    number: str = ""
    level: int = 0
    """Of a Markdown heading."""
    indent: int = 0
    apart: bool = False
    """After a blank line."""
    whole: bool = False
    """Its text holds the steps of one scenario, so it must not be split."""
    children: list["Entry"] = field(default_factory=list)

    @property
    def marked(self) -> bool:
        """Whether the document makes it a heading or an item of a list."""
        return bool(self.level) or self.style not in ("", "label")

    @property
    def absolute(self) -> bool:
        """Whether its number holds for the whole document, not only within its list."""
        return self.style in ("code", "dotted")


def entries(document: str) -> list[Entry]:
    lines = list(_lines(document))
    punctuated = sum(bool(_FINISHED.search(line.text)) for line in lines) * 5 >= len(lines)
    found: list[Entry] = []
    before = Entry("")
    for line in lines:
        entry = _marked(line)
        if found and _continues(before, line, entry, punctuated):
            found[-1].text = run_on([found[-1].text, line.text])
            found[-1].style = found[-1].style.removeprefix("label")  # wrapped, it is prose after all
        else:
            found.append(entry)
        before = line
    return _with_headings(found)


def _with_headings(found: list[Entry]) -> list[Entry]:
    """Where blocks of lines each start with a short one, the short lines within a block are no headings."""
    starts = sum(one.style == "label" and one.apart and not after.apart for one, after in pairwise(found))
    return [
        replace(one, style="") if starts > 1 and one.style == "label" and not one.apart else one
        for one in found
    ]


def _lines(document: str) -> Iterator[Entry]:
    raws = _HIDDEN.sub("", "\n".join(document.lstrip("\ufeff").splitlines())).split("\n")
    apart, fenced = True, False
    for raw, following in zip(raws, [*raws[1:], ""], strict=True):
        fenced ^= raw.lstrip().startswith(("```", "~~~"))
        plain = html.unescape(_LINK.sub(r"\1", _MARKUP.sub("", raw.replace("\\|", "¦").replace("<br>", " "))))
        text = " ".join(plain.lstrip("> ").split())
        if fenced or raw.lstrip().startswith("```") or _FURNITURE.search(text):
            apart = apart or "|" not in text
            continue
        level = (
            {"===": 1, "---": 2}.get(following[:3], 0) * (len(set(following.strip())) == 1) * is_title(text)
        )
        if heading := _HEADING.match(text):
            level, text = len(heading[1]), heading[2]
        spaced = raw.replace("\u3000", "  ").expandtabs(4)
        if text:
            yield Entry(text, level=level, indent=len(spaced) - len(spaced.lstrip()), apart=apart)
        apart = False


def _marked(line: Entry) -> Entry:
    if line.text.startswith("|"):
        return Entry(line.text, "row", apart=line.apart)
    style, number, text = "", "", line.text
    while not number and (marker := _MARKER.match(text)) and text[marker.end() :].strip():
        style, text = marker.lastgroup or "", text[marker.end() :].strip()
        if style == "bullet" and not _MARKER.match(text):
            break
        number = "" if style == "bullet" else _number(marker[style])
        if style in ("ordinal", "letter"):
            style = _shape(marker[0])
    if not style and not line.level and is_title(text) and text.count(" ") < _LABEL:
        style = "label"
    return Entry(text, "1." if style == "bare" else style, number, line.level, line.indent, line.apart)


def _shape(marker: str) -> str:
    """ "(3)" and "（4）" both look like "(1)"."""
    shape = unicodedata.normalize("NFKC", marker)
    for figures, first in (
        (r"\d+", "1"),
        ("[一二三四五六七八九十]+", "一"),
        ("[a-z]+", "a"),
        ("[A-Z]+", "A"),
    ):
        shape = re.sub(figures, first, shape)
    return shape.replace("、", ".")


def _number(figure: str) -> str:
    if figure.isascii() or figure.isdecimal():
        return figure
    tens, ten, units = figure.rpartition("十")
    value = int(unicodedata.numeric(units[-1])) if units else 0
    return str(value + 10 * (int(unicodedata.numeric(tens[0])) if tens else bool(ten)))


def _continues(before: Entry, line: Entry, entry: Entry, punctuated: bool) -> bool:
    """Whether a line is the rest of the one before. A wrapped "2.5 seconds" is no new requirement."""
    if before.level or line.level or before.text.startswith("|") or _FINISHED.search(before.text):
        return False
    lower, full = entry.text[0].islower(), width(before.text) >= _FULL
    if entry.style not in ("", "label"):
        return entry.style == "dotted" and lower and full and punctuated and not line.apart
    if line.apart:
        return lower and full and punctuated
    return bool(_DANGLING.search(before.text[-10:])) or (punctuated and (lower or full))
