"""Find the tables of a sheet: items in rows, in columns, or as forms."""

import re
from collections import defaultdict
from itertools import islice, pairwise, takewhile

from crowdjudge.tools.readers.formats.sheet import Cells, Sheet
from crowdjudge.tools.readers.headers import CONTENT, NAMES, STORY, WORDS, Label, Labeller
from crowdjudge.tools.readers.layout.forms import forms, label_columns, pairs
from crowdjudge.tools.readers.layout.table import Line, Table, header_of

# A header or the first form must come within this many filled rows.
_TOP = 100
_HEADER_WORD = re.compile(
    "|".join(stem for field, stems in WORDS["clues"].items() if field in CONTENT for stem in stems),
    re.IGNORECASE,
)


def tables_of(sheet: Sheet, label: Labeller) -> list[Table]:
    top = dict(islice(sheet.rows.items(), _TOP))
    above: dict[int, Cells] = {}
    outline = None
    for row, cells in top.items():
        header = header_of(cells, label)
        if header and _is_in_a_form(header, top, label):
            header = {}
        fields = _fields(header)
        if fields & STORY or (len(fields) >= 4 and fields & {"id", "serial"}):
            if _lists_steps(header, sheet, above, label):
                return forms(sheet.rows, label)
            return _in_rows(sheet, row, label)
        if header and outline is None:
            outline = row
        above[row] = cells
    columns = label_columns(top, label)
    fields = set().union(*columns.values())
    if len(fields) >= 3 and fields & (STORY if outline is not None else CONTENT):
        return _in_columns(sheet, columns, label) or forms(sheet.rows, label)
    if outline is None:
        row, cells = next(iter(top.items()))
        if not any(label(text).sure and label(text).field in CONTENT - {"item"} for text in cells.values()):
            return []
        outline = row
    return _in_rows(sheet, outline, label)


def _fields(labels: dict[int, Label]) -> set[str]:
    return {label.field for label in labels.values()} - {""}


def _is_in_a_form(header: dict[int, Label], rows: dict[int, Cells], label: Labeller) -> bool:
    """A category, a label and a value in a row look like a short header, but for the labels around them."""
    known = [column for column, each in header.items() if each.sure]
    if len(known) != 2 or known[-1] == max(header):
        return False
    return len(label_columns(rows, label).get(known[-1], ())) >= 4


def _lists_steps(header: dict[int, Label], sheet: Sheet, above: dict[int, Cells], label: Labeller) -> bool:
    """Whether the header is over the steps of one item, which a form above it names."""
    fields = {each.field for each in header.values() if each.about != "defect" or each is header[min(header)]}
    if fields & {"id", "title", "scenario", "item"} or {"description", "steps"} <= fields:
        return False
    below = (cells.get(min(header), "") for cells in islice(sheet.rows.values(), len(above) + 1, None))
    if list(takewhile(lambda text: not label(text).sure, below)).count("1") > 1:
        return False  # The steps start again under one header, so they are of several items.
    steps = [column for column, each in header.items() if each.field == "steps"]
    whole = sum("\n2" in cells.get(column, "") for cells in sheet.rows.values() for column in steps)
    named = {each.field for cells in above.values() for _, each, text in pairs(cells, label) if each and text}
    return bool(named & {"id", *NAMES}) and ("id" in named or whole < 2)


def _in_rows(sheet: Sheet, first: int, label: Labeller) -> list[Table]:
    """A sheet may repeat its header, or go on under another."""
    merged = _merged(sheet)
    tables: list[Table] = []
    header: Cells = {}
    author = ""
    for row, cells in sheet.rows.items():
        if row < first:
            named = (text for _, each, text in pairs(cells, label) if each and each.field == "tester")
            author = author or next(named, "")
        elif cells == header:
            continue
        elif tables and not tables[-1].lines and _is_subheader(cells, label):
            tables[-1].labels |= {column: label(text) for column, text in cells.items()}
        elif row == first or _is_another_header(cells, label):
            header = cells
            tables.append(Table("rows", row, _labels(sheet, row, label), author=author))
        else:
            tables[-1].lines.append(Line((row, 0), cells, merged.get(row, {})))
    for table in tables:
        _title_by_headings(table, label)
    return tables


def _title_by_headings(table: Table, label: Labeller) -> None:
    """Where no column names the items, a lone cell above step 1 does."""
    if not any(each.field in {"id", *NAMES} for each in table.labels.values()):
        for line, below in pairwise(table.lines):
            if len(line.cells) == 1 and "1" in below.cells.values():
                table.labels[-1] = label("Title")
                line.cells = dict.fromkeys([-1], *line.cells.values())


def _labels(sheet: Sheet, row: int, label: Labeller) -> dict[int, Label]:
    cells = dict(sheet.rows[row])
    for (top, left), (bottom, right) in sheet.merges:
        if top <= row <= bottom and (text := sheet.rows.get(top, {}).get(left)):
            cells = dict.fromkeys(range(left, min(right, left + 20) + 1), text) | cells
    return {column: label(text) for column, text in sorted(cells.items())}


def _is_subheader(cells: Cells, label: Labeller) -> bool:
    if not all(label(text).sure and not text[-1].isdigit() for text in cells.values()):
        return False
    return len({label(text).field for text in cells.values()} - {"item"}) > 1


def _is_another_header(cells: Cells, label: Labeller) -> bool:
    """Stricter than for the first header, since a mistake here would lose an item."""
    if max(map(len, cells.values())) > 100:
        return False
    short = [text for text in cells.values() if len(text) < 30 and not text[-1].isdigit()]
    if 4 * len(short) < 3 * len(cells) or not _HEADER_WORD.search("\n".join(short)):
        return False
    sure = [label(text).field for text in short if label(text).sure]
    return (
        len(set(sure) - {"item"}) >= 3 and 3 * len(sure) >= 2 * len(cells) and bool(header_of(cells, label))
    )


def _merged(sheet: Sheet) -> dict[int, Cells]:
    merged: dict[int, Cells] = defaultdict(dict)
    last, reached = max(sheet.rows), defaultdict[int, int](int)
    for (top, left), (bottom, _) in sorted(sheet.merges):
        if top > reached[left]:
            reached[left] = bottom
            for row in range(top + 1, min(bottom, last) + 1):
                merged[row][left] = sheet.rows.get(top, {}).get(left, "")
    return merged


def _in_columns(sheet: Sheet, columns: dict[int, set[str]], label: Labeller) -> list[Table]:
    """Labels down one column, and an item in each column to its right."""
    side = max(columns, key=lambda column: len(columns[column]))
    if any(column > side and len(fields) >= 3 for column, fields in columns.items()):
        return []
    blocks: list[dict[int, Label]] = [{}]
    for row, cells in sheet.rows.items():
        if side in cells:
            each = label(cells[side])
            if each.field in ("id", "title") and each in blocks[-1].values():
                blocks.append({})
            blocks[-1][row] = each
    tables = []
    for labels in blocks:
        items: dict[int, Cells] = defaultdict(dict)
        for row in labels:
            for column, text in sheet.rows[row].items():
                if column > side:
                    items[column][row] = text
        first = min((row for row, each in labels.items() if each.field not in ("", "ignore")), default=0)
        lines = [Line((first, column), cells) for column, cells in sorted(items.items())]
        tables.append(Table("columns", first, labels, lines))
    return tables if any(sum(_is_item(line, table) for line in table.lines) > 1 for table in tables) else []


def _is_item(line: Line, table: Table) -> bool:
    fields = {table.labels[row].field for row in line.cells}
    return bool(fields & {"id", *NAMES}) and bool(fields & STORY or not table.fields & STORY)
