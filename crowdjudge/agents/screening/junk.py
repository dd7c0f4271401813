"""Rows that report nothing: empty ones, gibberish, and defects that say that all is well."""

import re
from collections.abc import Iterator

from crowdjudge.agents.screening.corpus import Corpus
from crowdjudge.agents.screening.gibberish import is_noise, noise_in, strange
from crowdjudge.agents.screening.words import Row, listed, pattern, specific, words

_FILE = re.compile(r"\S{1,200}\.(png|jpe?g|gif|bmp|webp|mp4|mov)", re.I)


def find_junk(corpus: Corpus) -> Iterator[tuple[Row, str]]:
    noisy, salad = noise_in(corpus), {row.item.key for row in strange(corpus)}
    for row in corpus.rows:
        if reason := _hollow(row, noisy) or (_all_clear(row) if row.item.kind == "defect" else ""):
            yield row, reason
        elif row.item.key in salad:
            yield row, "The text is gibberish: its words make no report about this product."


def _hollow(row: Row, noisy: set[str]) -> str:
    item, about = row.item, specific(row.story)
    if about and (item.steps or not _FILE.fullmatch("".join(row.texts))):
        return (
            "The text is gibberish: random keys or characters, or dummy text."
            if is_noise(row, about, noisy)
            else ""
        )
    # "The app does not open" is a bug in the plainest words, and a form may keep its text in other columns.
    fails = "not" in row.story and not {"open", "run", "show", "enter", "click"}.isdisjoint(row.story)
    if fails or (not row.story and len(specific(words(f"{item.notes} {item.criteria}"))) > 2):
        return ""
    return "The row is empty or holds only placeholders: it says neither what was tested nor what went wrong."


def _all_clear(row: Row) -> str:
    item, faults = row.item, listed("faults")
    if (
        "normal" in (actual := words(item.actual))
        and actual == words(item.expected)
        and faults.isdisjoint(row.story)
    ):
        return "The actual result is the expected one, so the row reports no fault."
    # Steps such as "the app opens normally" lead up to a fault, so only the last one tells the result.
    result = item.actual or item.description or item.steps.rpartition("\n")[2]
    clear = pattern("all_clear")
    in_title, in_result = clear.search(item.title), clear.search(result)
    if not (found := in_result or in_title):
        return ""
    # "A wrong password" in the steps makes "works fine" a bug, unless the title says that all is well too.
    told = (item.title, item.description, result) if in_title and in_result else row.texts
    if faults.isdisjoint(words(clear.sub(" ", "\n".join(told)))):
        return f'The row says "{found[0]}", and reports no fault.'
    return ""
