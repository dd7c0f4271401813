"""Rows that report nothing: empty ones, gibberish, and defects that say that all is well."""

import re
from collections.abc import Iterator

from crowdjudge.agents.screening.corpus import Corpus
from crowdjudge.agents.screening.gibberish import is_noise, strange
from crowdjudge.agents.screening.words import Row, listed, pattern, specific, words

_FILE = re.compile(r"\S{1,200}\.(png|jpe?g|gif|bmp|webp|mp4|mov)", re.I)


def find_junk(corpus: Corpus) -> Iterator[tuple[Row, str]]:
    for row in corpus.rows:
        if reason := _hollow(row) or (_all_clear(row) if row.item.kind == "defect" else ""):
            yield row, reason
    for row in strange(corpus):
        yield row, "The text is gibberish: it names no action or fault, and nothing in this campaign."


def _hollow(row: Row) -> str:
    item, about = row.item, specific(row.story)
    if about and not _FILE.fullmatch("".join(row.texts)):
        return "The text is gibberish: random keys, random characters or dummy text." * is_noise(row, about)
    # "The app does not open" is a bug in the plainest words, and a form may keep its text in other columns.
    fails = "not" in row.story and not {"open", "run", "show", "enter", "click"}.isdisjoint(row.story)
    if fails or (not row.story and len(specific(words(f"{item.notes} {item.criteria}"))) > 2):
        return ""
    return "The row is empty or holds only placeholders: it says neither what was tested nor what went wrong."


def _all_clear(row: Row) -> str:
    item, faults = row.item, listed("faults")
    if (actual := words(item.actual)) and actual == words(item.expected) and faults.isdisjoint(row.story):
        return "The actual result is the expected one, so the row reports no fault."
    # Steps such as "the app opens normally" lead up to a fault, so only the last one tells the result.
    result = item.actual or item.description or item.steps.rpartition("\n")[2]
    found = pattern("all_clear").search(f"{result}\n{item.title}")
    if found and faults.isdisjoint(words(pattern("all_clear").sub(" ", "\n".join(row.texts)))):
        return f'The row says "{found[0]}", and reports no fault.'
    return ""
