"""Simple tables: one header, then one record a row."""

from pathlib import Path

from crowdjudge.domain.settings.reading import Limits
from crowdjudge.domain.trees import Point
from crowdjudge.tools.readers.files import load, naming, read_text
from crowdjudge.tools.readers.sheets import TABLES, sheets_of


def read_table(path: Path) -> list[dict[str, str]]:
    with naming(path):
        header, *rows = filter(any, sheets_of(load(path, Limits()), path.suffix.lower(), Limits())[0].rows)
    return [dict(zip(header, row + [""] * len(header), strict=False)) for row in rows]


def read_points(path: Path) -> list[Point]:
    if path.suffix.lower() in TABLES:
        return [
            Point(id=r["id"], text=r["text"], path=tuple(filter(None, r.get("group", "").split(" > "))))
            for r in read_table(path)
        ]
    lines = filter(None, map(str.strip, read_text(path).split("\n")))
    return [Point(id=str(number), text=line) for number, line in enumerate(lines, 1)]
