"""The outline without what is no requirement: introductions, glossaries, and who wrote it when."""

from dataclasses import replace

from crowdjudge.agents.adequacy.embedded.lines import Entry
from crowdjudge.agents.adequacy.embedded.vocabulary import (
    MODAL,
    NAMED,
    finder,
    is_lead,
    is_title,
    role_of,
    width,
    with_name,
)

_ABOUT = finder("about")
_VALUE = 12  # columns of the longest value of a listed attribute; "Status: shows who is online" is a feature


def pruned(entry: Entry, top: bool = False, introducing: bool = False) -> Entry:
    """Parts of one requirement, such as its precondition and its flow, are folded into its text."""
    kept: list[Entry] = []
    details: list[Entry] = []
    for child, role in zip(entry.children, _roles(entry.children), strict=True):
        inside = introducing or role == "introductions"
        if role in ("asides", "attributes") or (
            not child.marked and not child.children and _ABOUT.match(child.text)
        ):
            continue
        rest = pruned(child, introducing=inside)
        if role == "details" and not top:
            details.append(child)
        elif role == "descriptions" and not top:
            named = NAMED.fullmatch(child.text)
            kept += [*([Entry(named[3])] if named else []), *rest.children]
        elif rest.children or _stands(rest, inside):
            kept.append(rest)
    if details and not introducing and not any(child.marked or child.children for child in kept):
        said = " ".join(map(_flat, (*kept, *details)))
        text = with_name(entry.text, said) if is_title(entry.text) else f"{entry.text} {said}"
        return replace(entry, text=text, children=[], whole=True)
    # Beside other sections, one called "Input" or "Steps" is a feature like them.
    kept += [pruned(child) for child in details if (child.level or child.number) and not introducing]
    return replace(entry, children=_without_preamble(kept, top))


def _roles(entries: list[Entry]) -> list[str]:
    """A listed "Input: ..." is part of a form only beside other such parts."""
    roles = list(map(_role, entries))
    form = sum(map(bool, roles)) > 1
    return [
        role if form or entry.children or entry.level or not entry.marked or role == "attributes" else ""
        for entry, role in zip(entries, roles, strict=True)
    ]


def _role(entry: Entry) -> str:
    """By its title, or by the label before its colon."""
    if not (named := NAMED.fullmatch(entry.text)):
        role = role_of(entry.text)
        listed = entry.style == "bullet" and not entry.children
        return "" if listed or (role == "attributes" and not is_lead(entry.text)) else role
    role = role_of(named[1])
    feature = entry.number or MODAL.search(entry.text) or (entry.marked and width(named[3]) > _VALUE)
    return "" if feature and role in ("asides", "attributes") else role


def _stands(entry: Entry, introducing: bool) -> bool:
    """Whether an entry with nothing under it is a requirement."""
    if introducing:
        return entry.marked and bool(MODAL.search(entry.text)) and not _role(entry)
    if entry.level == 1 and not entry.number:
        return entry.whole
    return bool(entry.number) or not is_lead(entry.text)


def _without_preamble(entries: list[Entry], top: bool) -> list[Entry]:
    """Prose before the first section is an introduction; so is prose before a list that requires nothing."""
    parts = [at for at, entry in enumerate(entries) if entry.marked or (entry.style and entry.children)]
    if not parts:
        return entries
    cover = top and bool(entries[parts[0]].children) and is_title(entries[parts[0]].text)
    preamble = [
        entry for entry in entries[: parts[0]] if entry.children or (not cover and MODAL.search(entry.text))
    ]
    return preamble + entries[parts[0] :]


def _flat(entry: Entry) -> str:
    return " ".join([entry.text, *map(_flat, entry.children)])
