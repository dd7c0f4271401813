"""How each file was understood, in words."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from crowdjudge.domain.base import natural
from crowdjudge.domain.campaign import Campaign, Item

_SHOWN_TESTERS = 8


def account(campaign: Campaign, *, with_items: bool) -> Iterator[str]:
    by_file = defaultdict(list)
    for item in campaign.items:
        by_file[item.source.file].append(item)
    for file, notes in groupby(campaign.notes, lambda note: note.source.file):
        testers = sorted({item.tester for item in by_file[file]}, key=natural)
        more = f" and {len(testers) - _SHOWN_TESTERS} more" if testers[_SHOWN_TESTERS:] else ""
        yield f"{file}: by {', '.join(testers[:_SHOWN_TESTERS])}{more}" if testers else file
        for note in notes:
            place = str(note.source).removeprefix(file).removeprefix(", ")
            first, *rest = note.message.split("; ") if note.status == "read" else [note.message]
            yield f"  {note.status:<11}{place}{': ' * bool(place)}{first}"
            yield from (f"{'':<13}{part}" for part in rest)
        for item in sorted(by_file[file], key=_place) if with_items else []:
            yield from _fields(item)
    yield f"Testers: {len(campaign.testers)}. Cases: {len(campaign.cases)}. Defects: {len(campaign.defects)}."


def _place(item: Item) -> tuple[str, int, str]:
    return item.source.sheet, item.source.row or 0, item.source.column.rjust(3)


def _fields(item: Item) -> Iterator[str]:
    place = str(item.source).removeprefix(f"{item.source.file}, ")
    yield f"  {item.kind} {item.id} by {item.tester}, {place}"
    for name, text in item.content.items():
        yield f"    {name}: {' / '.join(text.splitlines())}"
    for attachment in item.attachments:
        yield f"    attachment: {attachment.name}{' (picture found)' * bool(attachment.image)}"
