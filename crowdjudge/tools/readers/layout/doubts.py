"""Tell sheets that hold no items from work that was not understood."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from crowdjudge.domain.campaign import Kind
from crowdjudge.tools.readers.formats.sheet import Sheet
from crowdjudge.tools.readers.headers import NAMES, STORY, label
from crowdjudge.tools.readers.layout.columns import is_verdict, mostly
from crowdjudge.tools.readers.layout.entries import Listing
from crowdjudge.tools.readers.layout.kinds import CLEAR, own_evidence, type_column
from crowdjudge.tools.readers.layout.strays import names_count
from crowdjudge.tools.readers.layout.table import Table, is_prose
from crowdjudge.tools.readers.names import kind_named

_PLAN = {"steps", "expected"}


def holds_work(sheet: Sheet) -> bool:
    """Sentences in a regular grid, or on a sheet that is named for items; a cover has neither."""
    rows = [
        (len(cells), [at for at, text in cells.items() if is_prose(text)]) for cells in sheet.rows.values()
    ]
    grids = Counter(tuple(prose[:2]) for width, prose in rows if width > 2 and prose[1:])
    enough = {"defect": 1, "case": 1 if "report" not in sheet.name.lower() else 20, None: len(rows)}
    sentences = sum(bool(prose) for _, prose in rows[1:])
    return max(grids.values(), default=0) > 1 or sentences >= enough[kind_named(sheet.name)]


class Neighbours:
    """What the other tables of a file show: a table with no steps and no results may only be about them."""

    def __init__(self, sheets: list[Sheet], tables: list[Table]) -> None:
        self._sheets = {sheet.name.casefold() for sheet in sheets}
        self.full = [table for table in tables if table.fields & STORY and table.lines]

    def is_index(self, table: Table, kind: Kind | None, *, aside: bool) -> bool:
        if table.fields & STORY or type_column(table) is not None:
            if kind == "case" and not table.fields & _PLAN and self._repeats(table):
                return True  # The results of a run of those cases.
            return aside and bool(self.full) and not table.fields & {"steps", "actual", *NAMES}
        if aside and (self.full or abs(own_evidence(table)) < CLEAR):
            return True
        if not self.full:
            return False
        if (
            self._repeats(table)
            or _counts_items(table)
            or _is_legend(table)
            or (kind != "defect" and self._names_sheets(table))
        ):
            return True
        is_list = table.fields & {"id", "item"} and table.fields & {"title", "description"}
        return not (kind or (is_list and table.layout != "forms" and table.lines[1:]))

    def _repeats(self, table: Table) -> bool:
        others = [other for other in self.full if other.fields & _PLAN or not table.fields & STORY]
        listed = {text for other in others for text in other.under("id", "title", "item")}
        return mostly(table.under("title", "item") or table.under("id"), listed.__contains__)

    def _names_sheets(self, table: Table) -> bool:
        columns = ({text.casefold() for text in values} for values in table.values.values())
        return any(2 * len(names & self._sheets) > len(table.lines) for names in columns)


def _counts_items(table: Table) -> bool:
    headers = [header.text for at, header in table.labels.items() if mostly(table.values[at], str.isdigit)]
    return sum(map(is_verdict, headers)) > 1 or any(map(names_count, headers))


def _is_legend(table: Table) -> bool:
    """Each severity, status or the like once, with what it means."""
    first = min(table.labels)
    values = table.values[first]
    is_scale = table.labels[first].field in ("severity", "priority", "outcome", "type")
    return is_scale and len(table.labels) == 2 and len(set(values)) == len(values)


def doubt(listing: Listing) -> str:
    """A column of sentences that was not understood matters when the items lack a main field."""
    table, entries = listing.table, listing.entries
    if not entries and type_column(table) is None:
        sentences = set(filter(is_prose, chain(*table.values.values())))
        return "no item was found under this header" if len(sentences) > 1 else ""
    wanted = ["title", "steps", "expected", *(["actual"] if any(e.kind == "defect" for e in entries) else [])]
    missing = [name for name in wanted if not any(entry.fields.get(name) for entry in entries)]
    missing = [name for name in missing if name not in listing.columns]
    used = {at for columns in listing.columns.values() for at in columns}
    for at, values in table.values.items() if missing else []:
        header = table.labels.get(at)
        if (
            at not in used
            and not (header and header.sure)
            and 2 * sum(map(is_prose, set(values))) > len(entries)
        ):
            name = f'the column "{header.text[:40]}"' if header else f"column {at + 1}, which has no header,"
            return f"{name} was not understood, and may hold the {' or '.join(missing)}"
    return ""


def unread_rows(sheet: Sheet, tables: list[Table]) -> Iterator[tuple[int, str]]:
    """Sentences that lie outside every table of the sheet, and look like work."""
    first = tables[0]
    if first.layout != "rows":
        taken = sum(len(text) for table in tables for text in table.under(*table.fields - {""}))
        texts = (text for cells in sheet.rows.values() for text in cells.values())
        if sum(len(text) for text in texts if is_prose(text) and not label(text).sure) > 3 * taken + 500:
            yield first.row, "most of this sheet was not understood; lay it out with one item a row"
        return
    for row, cells in sheet.rows.items():
        if row >= first.row:
            return
        is_full = len(cells.keys() & first.labels.keys()) >= max(3, 0.7 * len(first.labels))
        is_prose_enough = sum(map(is_prose, cells.values())) >= 2 + (len(cells) > 4)
        if (
            is_full
            and is_prose_enough
            and sum(label(text).sure for text in cells.values()) < 1 + (len(cells) > 4)
        ):
            yield row, "it looks like an item, but lies above the header; move it below"
