"""results.xlsx: a sheet for each table."""

import io
from collections.abc import Mapping
from datetime import datetime
from itertools import chain, count, islice
from typing import Any
from unicodedata import east_asian_width

from xlsxwriter import Workbook

from crowdjudge.output.tables import Table

_ROWS, _CHARACTERS = 1_048_575, 32_000  # What Excel holds under a header, and in a cell.
_SAMPLE, _WIDEST = 50, 60
_HEADER = {"bold": True, "font_color": "white", "bg_color": "#1f3a5f", "valign": "vcenter"}


def to_xlsx(sheets: Mapping[str, Table]) -> bytes:
    content = io.BytesIO()
    with Workbook(content, {"constant_memory": True}) as book:
        # A fixed date, so that the same result gives the same bytes.
        book.set_properties({"title": "Campaign results", "created": datetime(2000, 1, 1)})
        style = book.add_format(_HEADER)
        for name, table in sheets.items():
            rows = iter(table.rows)
            for number in count(1):
                sheet = book.add_worksheet(name if number == 1 else f"{name} {number}")
                if _fill(sheet, table._replace(rows=islice(rows, _ROWS)), style) < _ROWS:
                    break
    return content.getvalue()


def _fill(sheet: Any, table: Table, style: Any) -> int:
    """Returns the number of rows. Cells are written by type, so that no text becomes a formula or a link."""
    rows = iter(table.rows)
    sample = list(islice(rows, _SAMPLE))
    sheet.set_row(0, 22)
    for column, (name, *cells) in enumerate(zip(table.header, *sample, strict=True)):
        sheet.set_column(column, column, max([_width(name) + 4, *(_width(one) + 2 for one in cells if one)]))
        sheet.write_string(0, column, _text(str(name)), style)
    number = 0
    for number, row in enumerate(chain(sample, rows), 1):
        for column, cell in enumerate(row):
            if cell is None or cell == "":
                continue
            if isinstance(cell, str):
                sheet.write_string(number, column, _text(cell))
            else:
                sheet.write_number(number, column, cell)
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, number, len(table.header) - 1)
    return number


def _text(cell: str) -> str:
    """XlsxWriter copies a string between <r> and </r> into the file as XML; a final space stops that."""
    cell = cell[:_CHARACTERS]
    return f"{cell} " if cell.endswith("</r>") else cell


def _width(cell: object) -> int:
    return min(_WIDEST, sum(1 + (east_asian_width(letter) in "WF") for letter in str(cell)[:_WIDEST]))
