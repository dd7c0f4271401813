"""Read one file: its items, and a note on each sheet and row that says what became of it."""

from collections import Counter
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from itertools import chain
from pathlib import PurePosixPath
from typing import Literal, TypeVar

from crowdjudge.domain.campaign import Kind, Note, Source
from crowdjudge.domain.settings.reading import Reading
from crowdjudge.tools.readers.files import File, Unreadable
from crowdjudge.tools.readers.formats.detect import TABLES, sheets_of
from crowdjudge.tools.readers.formats.sheet import Sheet
from crowdjudge.tools.readers.headers import STORY, labeller
from crowdjudge.tools.readers.layout.entries import Entry, Listing, add_links, listing_of
from crowdjudge.tools.readers.layout.find import tables_of
from crowdjudge.tools.readers.layout.kinds import CLEAR, kind_of, own_evidence, type_column
from crowdjudge.tools.readers.layout.table import Table, is_prose
from crowdjudge.tools.readers.names import bare, is_aside, kind_named

T = TypeVar("T")

_MAYBE_TABLES = (".txt", ".html", ".htm")
_NO_HEADER = "no header was recognised; name its columns in reading.columns, or ignore it in reading.kinds"


@dataclass
class Report:
    """`is_work` is false for a file that is nobody's report, such as a list of testers."""

    file: File
    entries: list[Entry] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    is_work: bool = False

    def note(
        self,
        status: Literal["read", "skipped", "unreadable"],
        message: str,
        sheet: str = "",
        row: int | None = None,
    ) -> None:
        source = Source(file=self.file.name, sheet=sheet, row=row or None)
        self.notes.append(Note(status=status, source=source, message=message))
        self.is_work |= status != "skipped"


def setting_for(mapping: dict[str, T], *names: str) -> T | None:
    """The value for the first of the names that is a key, or that matches a key as a pattern."""
    for name in filter(None, map(str.casefold, names)):
        for pattern, value in mapping.items():
            if name == pattern.casefold() or fnmatchcase(name, pattern.casefold()):
                return value
    return None


def read_report(file: File, settings: Reading) -> Report:
    report = Report(file)
    try:
        if setting_for(settings.kinds, file.name) == "ignore":
            report.note("skipped", "ignored by reading.kinds")
        elif file.fault:
            raise Unreadable(file.fault)
        elif file.suffix in TABLES + _MAYBE_TABLES:
            _read_sheets(report, sheets_of(file.load(), file.suffix, settings.limits), settings)
    except Unreadable as error:
        report.note("unreadable", str(error))
    if file.suffix in _MAYBE_TABLES and not file.fault and not report.entries:
        return Report(file, notes=[note for note in report.notes if "ignored" in note.message])
    return report


def _read_sheets(report: Report, sheets: list[Sheet], settings: Reading) -> None:
    label, path = labeller(settings.columns), PurePosixPath(report.file.name)
    found = [(sheet, tables_of(sheet, label)) for sheet in sheets]
    full = [table for _, tables in found for table in tables if table.fields & STORY and table.lines]
    listed = {text for table in full for text in table.under("id", "title", "item")} if sheets[1:] else set()
    folders = [name for name in (report.file.root.name, *path.parts[:-1]) if not bare(name)]
    named = next(filter(None, map(kind_named, [path.stem, *reversed(folders)])), None)
    has_tables = any(tables for _, tables in found)
    for sheet, tables in found:
        chosen = setting_for(settings.kinds, f"{path}:{sheet.name}", sheet.name, str(path))
        if chosen == "ignore":
            report.note("skipped", "ignored by reading.kinds", sheet.name)
            continue
        aside = not chosen and (is_aside(sheet.name) or (is_aside(path.stem) and not named and not full))
        if not tables:
            is_lost = not aside and (chosen or not has_tables or _holds_work(sheet))
            report.note(
                *(("unreadable", _NO_HEADER) if is_lost else ("skipped", "it holds no items")), sheet.name
            )
        start = len(report.entries)
        for table in tables:
            kind = chosen or kind_of(table, sheet.name, None if full and not table.fields & STORY else named)
            if not chosen and _is_index(table, kind, aside, listed, bool(full)):
                report.note("skipped", "it is an index or a summary", sheet.name, table.row)
            else:
                _read_table(report, sheet, table, kind, by_row=not chosen)
        if tables and tables[0].layout == "rows":
            _check_above(report, sheet, tables[0])
        add_links(sheet, report.entries[start:])


def _holds_work(sheet: Sheet) -> bool:
    """Sentences in a regular grid, or on a sheet that is named for items; a cover has neither."""
    rows = [
        (len(cells), [at for at, text in cells.items() if is_prose(text)]) for cells in sheet.rows.values()
    ]
    grids = Counter(tuple(prose[:2]) for width, prose in rows if width > 2 and prose[1:])
    enough = {"defect": 1, "case": 1 if "report" not in sheet.name.lower() else 20, None: len(rows)}
    sentences = sum(bool(prose) for _, prose in rows[1:])
    return max(grids.values(), default=0) > 1 or sentences >= enough[kind_named(sheet.name)]


def _is_index(table: Table, kind: Kind | None, aside: bool, listed: set[str], beside_items: bool) -> bool:
    """A table with no steps and no results may only be about the items."""
    if table.fields & STORY or type_column(table) is not None:
        return aside and not table.fields & {"steps", "actual", "kind", "type"} and (beside_items or not kind)
    if aside and (beside_items or abs(own_evidence(table)) < CLEAR):
        return True
    if not beside_items:
        return False
    names = table.under("title", "item") or table.under("id")
    is_repeat = 2 * sum(name in listed for name in names) > len(names)
    is_list = (
        table.layout != "forms" and table.fields & {"id", "item"} and table.fields & {"title", "description"}
    )
    return is_repeat or not (kind or is_list)


def _read_table(report: Report, sheet: Sheet, table: Table, kind: Kind | None, *, by_row: bool) -> None:
    source = Source(file=report.file.name, sheet=sheet.name)
    is_typed = type_column(table) is not None
    listing = listing_of(table, kind or "defect", source, by_row=by_row)
    if not kind and not is_typed and listing.entries:
        outcome = "they were read as defects" if table.fields & STORY else "they were not read"
        message = f"its rows could be cases or defects, and {outcome}; say which in reading.kinds"
        report.note("unreadable", message, sheet.name, table.row)
        if not table.fields & STORY:
            return
    report.entries += listing.entries
    report.note("read", _summary(listing), sheet.name, table.row)
    for row, reason in listing.skipped.items():
        report.note("skipped", reason, sheet.name, row)
    if not listing.entries and not is_typed and len(set(filter(is_prose, chain(*table.values.values())))) > 1:
        report.note(
            "unreadable",
            "no item was found under this header; name its columns in reading.columns",
            sheet.name,
            table.row,
        )
    elif doubt := _doubt(listing):
        report.note("unreadable", f"{doubt}; name it in reading.columns", sheet.name, table.row)


def _summary(listing: Listing) -> str:
    table = listing.table
    counts = Counter(entry.kind for entry in listing.entries)
    found = " and ".join(f"{count} {kind}{'s' * (count != 1)}" for kind, count in sorted(counts.items()))
    fields = {at: name for name, columns in listing.columns.items() for at in columns}
    headers = {at: " ".join(label.text.split())[:40] for at, label in table.labels.items()}
    used = ", ".join(
        dict.fromkeys(f"{header} = {fields[at]}" for at, header in headers.items() if at in fields)
    )
    unused = ", ".join(
        dict.fromkeys(header for at, header in headers.items() if at not in fields and table.values[at])
    )
    parts = [f"{found or 'no items'} in {table.layout}", used, unused and f"not used: {unused}"]
    return "; ".join(filter(None, parts))


def _doubt(listing: Listing) -> str:
    """A column of sentences that was not understood matters when the items lack a main field."""
    table, entries = listing.table, listing.entries
    wanted = ["title", "steps", "expected", *(["actual"] if any(e.kind == "defect" for e in entries) else [])]
    missing = [name for name in wanted if not any(entry.fields.get(name) for entry in entries)]
    missing = [name for name in missing if name not in listing.columns]
    used = {at for columns in listing.columns.values() for at in columns}
    for at, values in table.values.items() if missing else []:
        label = table.labels.get(at)
        if (
            at not in used
            and not (label and label.sure)
            and 2 * sum(map(is_prose, set(values))) > len(entries)
        ):
            name = f'the column "{label.text[:40]}"' if label else f"column {at + 1}, which has no header,"
            return f"{name} was not understood, and may hold the {' or '.join(missing)}"
    return ""


def _check_above(report: Report, sheet: Sheet, table: Table) -> None:
    """Rows as full as items may lie above the header, as when a sheet was sorted with it."""
    for row, cells in sheet.rows.items():
        if row >= table.row:
            return
        is_full = len(cells.keys() & table.labels.keys()) >= max(3, 0.7 * len(table.labels))
        if (
            is_full
            and sum(is_prose(text) and not text.endswith(":") for text in cells.values())
            >= 2 + (len(cells) > 4)
            and not any(labeller({})(text).sure for text in cells.values())
        ):
            report.note(
                "unreadable",
                "it looks like an item, but lies above the header; move it below",
                sheet.name,
                row,
            )
