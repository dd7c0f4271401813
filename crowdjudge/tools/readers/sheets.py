"""Turn a file of any table format into sheets of text cells."""

import csv
import datetime
import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from python_calamine import CalamineWorkbook

from crowdjudge.domain.settings.reading import Limits
from crowdjudge.tools.readers.files import Unreadable, decode, parsing

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".et")
JSON = (".json", ".jsonl", ".ndjson")
TABLES = (*WORKBOOKS, *JSON, ".csv", ".tsv")

Cell = tuple[int, int]
_WORKBOOK_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass
class Sheet:
    """Rows and columns count from 0. A row may be shorter or longer than its neighbours."""

    name: str
    rows: list[list[str]]
    merges: list[tuple[Cell, Cell]] = field(default_factory=list)


def sheets_of(data: bytes, suffix: str, limits: Limits) -> list[Sheet]:
    if not data.strip():
        raise Unreadable("is empty")
    if data.startswith(_WORKBOOK_MAGIC) or suffix in WORKBOOKS:
        with parsing("a workbook"):
            return list(_workbook(data, limits))
    text = decode(data)
    if suffix in JSON:
        with parsing("JSON"):
            records = (
                json.loads(text) if suffix == ".json" else [json.loads(x) for x in text.split("\n") if x]
            )
            keys = list({key: None for record in records for key in record})
            return [Sheet("", _bounded([keys, *([r.get(key) for key in keys] for r in records)], limits))]
    with parsing("CSV"):
        return [Sheet("", _bounded(_delimited(text), limits))]


def _text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds")
    return "" if value is None else str(value)


def _bounded(rows: Iterable[Iterable[Any]], limits: Limits) -> list[list[str]]:
    return [[(cell if type(cell) is str else _text(cell)).strip() for cell in row] for row in rows]


def _workbook(data: bytes, limits: Limits) -> Iterator[Sheet]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        yield Sheet(
            name, _bounded(sheet.to_python(skip_empty_area=False), limits), sheet.merged_cell_ranges or []
        )


def _delimited(text: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=max(",;\t", key=text.partition("\n")[0].count))
