"""The cases and defects of one table, before it is known whose they are."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field

from crowdjudge.domain.campaign import Kind, Source
from crowdjudge.tools.readers.files import MEDIA
from crowdjudge.tools.readers.formats.sheet import Cell, Link, Sheet, column_letters
from crowdjudge.tools.readers.layout.columns import Columns, columns_of
from crowdjudge.tools.readers.layout.fields import fields_of
from crowdjudge.tools.readers.layout.kinds import CLEAR, own_evidence, row_kind, type_column
from crowdjudge.tools.readers.layout.rows import groups_of
from crowdjudge.tools.readers.layout.strays import Strays
from crowdjudge.tools.readers.layout.table import Table

_KINDS: dict[str, Kind] = {"case": "case", "defect": "defect"}


@dataclass(slots=True)
class Entry:
    kind: Kind
    source: Source
    at: Cell
    fields: dict[str, str]
    author: str
    attachments: list[Link]


@dataclass
class Listing:
    """What a table gave: its entries, and the reason for each row that was passed over."""

    table: Table
    columns: Columns
    entries: list[Entry] = field(default_factory=list)
    skipped: dict[int, str] = field(default_factory=dict)


def listing_of(table: Table, kind: Kind, source: Source, *, by_row: bool = True) -> Listing:
    """With `by_row`, a type column outweighs `kind`."""
    columns = {kind: columns_of(table, kind)}
    listing = Listing(table, columns[kind])
    typed = type_column(table) if by_row else None
    types = Counter(map(row_kind, table.values[typed] if typed is not None else []))
    is_mixed = bool(types["case"] or types["other"]) and own_evidence(table) < CLEAR
    strays = Strays(table, columns[kind])
    for lines in groups_of(table, columns[kind]):
        row = lines[0].at[0]
        said = "" if typed is None else next((line.cells[typed] for line in lines if typed in line.cells), "")
        own = _KINDS.get(row_kind(said), kind)
        if own not in columns:
            columns[own] = columns_of(table, own)
        fields, names = fields_of(lines, table, columns[own], own)
        is_other = row_kind(said) == "other" or (said and not row_kind(said) and not fields.get("steps"))
        if is_mixed and is_other:
            listing.skipped[row] = f"its type is {said[:40]}"
        elif reason := strays.why(lines, fields, own):
            listing.skipped[row] = reason
        else:
            author = fields.pop("tester", "") or table.author
            fields.pop("step_number", None)
            if fields.get("case") == "0":  # How some trackers write that there is none.
                del fields["case"]
            if (filed_as := fields.pop("kind", "")) and not row_kind(filed_as):
                fields.setdefault("type", filed_as)
            column = column_letters(lines[0].at[1]) if table.layout == "columns" else ""
            place = Source(file=source.file, sheet=source.sheet, row=row, column=column)
            links = [Link(lines[0].at, name) for name in dict.fromkeys(names)]
            listing.entries.append(Entry(own, place, lines[0].at, fields, author, links))
    return listing


def add_links(sheet: Sheet, entries: list[Entry]) -> None:
    """Give each picture and hyperlink to the item at or above which it lies."""
    starts: dict[int, list[Entry]] = {}
    for entry in sorted(entries, key=lambda entry: entry.at) if sheet.links else []:
        starts.setdefault(entry.at[0], []).append(entry)
    rows = list(starts)
    for link in sorted(sheet.links, key=lambda link: link.at):
        if not (index := bisect_right(rows, link.at[0])):
            continue
        beside = starts[rows[index - 1]]
        entry = beside[max(bisect_right(beside, link.at[1], key=lambda entry: entry.at[1]) - 1, 0)]
        others = [
            each for each in entry.attachments if each.part or each.target not in (link.text, link.target)
        ]
        if link.part or link.target.lower().endswith(MEDIA) or len(others) < len(entry.attachments):
            entry.attachments = [*others, link]
