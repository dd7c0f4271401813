"""Read everything that was handed in."""

from collections.abc import Collection, Sequence
from pathlib import Path

from crowdjudge import prompts
from crowdjudge.domain.campaign import Attachment, Campaign, Item, Note, Source
from crowdjudge.domain.settings.reading import Reading
from crowdjudge.tools.readers.files import find, naming
from crowdjudge.tools.readers.sheets import TABLES, sheets_of


def _field(header: str) -> str:
    known = {word: name for name, words in prompts.data("headers")["fields"].items() for word in words}
    header = header.lower().rstrip("0123456789")
    bare = (
        header.removeprefix("缺陷")
        .removeprefix("用例")
        .removeprefix("测试")
        .removeprefix("test ")
        .removeprefix("case ")
    )
    name = known.get(header) or known.get(bare) or known.get(bare.rstrip("s"), "")
    return {"result": "actual", "tester": "author"}.get(name, name)


def read_campaign(
    paths: Sequence[Path], settings: Reading = Reading(), *, ignore: Collection[Path] = ()
) -> Campaign:
    items, notes, seen = [], [], {}
    for file in (f for path in paths for f in find(path, settings.limits, ignore) if f.suffix in TABLES):
        stem = Path(file.name).stem
        with naming(Path(file.name)):
            sheets = sheets_of(file.load(), file.suffix, settings.limits)
        for sheet in (sheet for sheet in sheets if sheet.rows):
            header = sheet.rows[0]
            kind = "defect" if "缺陷编号" in header or stem == "defects" else "case"
            names = [_field(cell) for cell in header]
            if kind == "defect":
                special = {"用例编号": "case", "case": "case", "缺陷描述": "title"}
                names = [special.get(cell, name) for cell, name in zip(header, names, strict=True)]
            for number, row in enumerate(sheet.rows[1:], 2):
                cells = [(name, cell) for name, cell in zip(names, row, strict=False) if name and cell]
                fields = dict(cells)
                if not fields.keys() & {"title", "description", "steps"}:
                    continue
                fields["attachments"] = tuple(Attachment(name=c) for n, c in cells if n == "attachments")
                if "steps" not in names and fields.get("description", "").startswith("1"):
                    fields["steps"] = fields.pop("description")
                tester = fields.get("author", stem) if stem in ("cases", "defects") else stem
                source = Source(file=file.name, sheet=sheet.name, row=number)
                story = (tester, kind, *(fields.get(name) for name in ("title", "steps", "actual")))
                if kind == "defect" and seen.setdefault(story, file.name) != file.name:
                    notes.append(Note(status="skipped", source=source, message="repeats a defect"))
                else:
                    items.append(Item(tester=tester, kind=kind, source=source, **fields))
    return Campaign.of(items, notes)
