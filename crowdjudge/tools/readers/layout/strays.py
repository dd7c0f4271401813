"""Rows among the items that are none: headings, totals, legends and hints."""

import re
from functools import cached_property

from crowdjudge.domain.campaign import Kind
from crowdjudge.tools.readers.headers import STORY, WORDS, is_among, key, label, spaced
from crowdjudge.tools.readers.layout.columns import Columns, is_verdict
from crowdjudge.tools.readers.layout.fields import is_file
from crowdjudge.tools.readers.layout.table import Line, Table

_SUBSTANCE = ("title", "description", "steps", "expected", "actual")
_HINT = re.compile(r"<[^<>]+>|\[[^\[\]]+\]")
_DIGITS = re.compile(r"\d+")
_COUNT = re.compile(r"\d[\d.,%() ]*+")
_HEADING = "it is a heading or a remark"
_TOTAL = "it sums the table up"


class Strays:
    """Judges a thin row by what the full rows of its table look like."""

    def __init__(self, table: Table, columns: Columns) -> None:
        self._table, self._columns = table, columns

    def why(self, lines: list[Line], fields: dict[str, str], kind: Kind) -> str:
        """Why the lines are no item; empty if they are one."""
        said = [text for name in _SUBSTANCE if (text := fields.get(name))]
        if not said:
            return "it has no title, description, steps or result"
        cells = [text for line in lines for text in line.cells.values()]
        name, is_told = fields.get("id", ""), any(map(fields.get, STORY))
        if cells[2:] and all(map(_HINT.fullmatch, cells)):
            return "it holds only the form's hints"
        if not _DIGITS.search(name) and cells[1:] and all(map(_is_tally, cells)):
            return _TOTAL
        if name and self._table.layout == "rows" and self._is_odd(name, is_thin=not (is_told or cells[2:])):
            return _HEADING
        if cells[3:] or (cells[1:] and is_told and not is_among(cells[0], "cells", "totals")):
            return ""
        if all(map(is_file, said)):
            return "it holds only a link"
        if not cells[1:]:
            # Where items have no ids, a lone title may be one; only a few words are surely a heading.
            is_lone = "id" in self._columns or (kind == "case" and _is_brief(cells[0]))
            return _HEADING if is_lone and not is_told and self._full else ""
        is_label = label(cells[0]).field in ("tester", "date", "ignore") and not cells[0][-1].isdigit()
        return _TOTAL if is_label or is_among(cells[0], "cells", "totals") else ""

    def _is_odd(self, name: str, *, is_thin: bool) -> bool:
        """Whether what stands in the id column is not an id, as the table's items write theirs."""
        if not _DIGITS.search(name):
            is_label = is_among(name, "cells", "totals") or (label(name).sure and label(name).field != "item")
            return (is_thin or is_label) and bool(self._shapes)
        return is_thin and len(self._shapes) == 1 and _shape(name) not in self._shapes

    @cached_property
    def _full(self) -> list[Line]:
        """The rows with several cells, unless they are the exception."""
        full = [line for line in self._table.lines if len(line.cells) > 2]
        return full if full[1:] and 3 * len(full) >= len(self._table.lines) else []

    @cached_property
    def _shapes(self) -> set[tuple[str, int]]:
        """The ways in which ids are written, if most of them have steps or results beside them."""
        at, story = self._columns["id"][0], {at for name in STORY for at in self._columns.get(name, ())}
        named = [line.cells for line in self._table.lines if _DIGITS.search(line.cells.get(at, ""))]
        told = [cells[at] for cells in named if story & cells.keys()]
        return set(map(_shape, told)) if told[1:] and 2 * len(told) > len(named) else set()


def _shape(name: str) -> tuple[str, int]:
    """`TC_01` is like `tc7`, but `1` is not like `1.1`."""
    return key(name)[:2], len(_DIGITS.findall(name))


def _is_tally(text: str) -> bool:
    """A count, or what one is called."""
    return (
        bool(_COUNT.fullmatch(text))
        or is_verdict(text)
        or is_among(text, "cells", "totals")
        or names_count(text)
    )


def names_count(text: str) -> bool:
    """A label such as "Number of failed cases"."""
    is_counted = len(text) < 40 and spaced(text).startswith(tuple(WORDS["cells"]["counts"]))
    return is_counted and bool(label(text).about or any(map(is_verdict, text.split())))


def _is_brief(text: str) -> bool:
    return len(text.split()) <= 3 and len(text.encode()) <= 24
