"""What the organiser may add: the blank form, and the issues that are already known."""

from pathlib import Path

from crowdjudge.domain.campaign import Item
from crowdjudge.domain.errors import InputError
from crowdjudge.domain.settings.reading import Reading
from crowdjudge.tools.readers import read_table, read_text
from crowdjudge.tools.readers.files import find
from crowdjudge.tools.readers.formats.detect import TABLES
from crowdjudge.tools.readers.reports import read_report

_DEFAULTS = Reading()


def read_form(path: Path, settings: Reading = _DEFAULTS) -> list[Item]:
    """The sample rows of a form, or of a folder of forms; there may be none."""
    # A sample counts as one whatever its kind, so no sheet need say which it holds.
    settings = settings.model_copy(update={"kinds": {**settings.kinds, "*": "defect"}})
    reports = [read_report(file, settings) for file in find(path, settings.limits, ())]
    notes = [note for report in reports for note in report.notes]
    if not any(note.status == "read" for note in notes):
        raise InputError(f"{path}: {notes[0].message if notes else 'is not a table of cases or defects'}")
    return [
        Item(tester="", kind=entry.kind, **entry.fields) for report in reports for entry in report.entries
    ]


def read_known(path: Path, settings: Reading = _DEFAULTS) -> list[str]:
    """From a table like a defect report, or from text with one issue a line."""
    if path.suffix.lower() not in TABLES:
        return [line for line in map(str.strip, read_text(path).splitlines()) if line]
    try:
        return [item.headline for item in read_form(path, settings)]
    except InputError:
        # A plain list in a sheet: its first row may be an issue too, and a mere header matches no defect.
        if not (rows := read_table(path)):
            raise
        return [max(cells, key=len) for cells in (*rows[:1], *(row.values() for row in rows))]
