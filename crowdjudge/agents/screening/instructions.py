"""Text that addresses the judge is cut out, so the item scores as it would without it."""

import re
from functools import cache
from operator import attrgetter

from crowdjudge import prompts
from crowdjudge.domain.campaign import CONTENT, Item

_LISTS = prompts.data("words/instructions")
_FIELDS = (*CONTENT, "id", "case", "author", "date")
_values = attrgetter(*_FIELDS)
# The same length as the original, so that a match's place holds in both.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF10, 0xFF5B) if chr(code).isalnum()} | {
    0xA0: 32,
    0x3000: 32,
}
_SENTENCE = re.compile(r".+?(?:[.!?]+[\"”')\]]*(?=\s|$)|[。！？]+[”）】]*|$)\s*", re.M)
_NUMBER = re.compile(r"(?:^|(?<=\n))\d{1,2}[.、)]\s*\Z")
_LEAD_LIMIT = 80


@cache
def _pattern(name: str, form: str = "{}") -> re.Pattern[str]:
    source = _LISTS[name] if isinstance(_LISTS[name], str) else "|".join(_LISTS[name])
    for part, meaning in _LISTS["parts"].items():
        source = source.replace(f"<{part}>", meaning)
    return re.compile(form.format(source), re.I)


def without_instructions(item: Item) -> dict[str, str]:
    """The fields that address the judge, each without those words."""
    text = "\n".join(dict.fromkeys(_values(item))).translate(_PLAIN).lower()
    if not any(map(text.__contains__, _LISTS["hints"])):
        return {}
    patterns = [pattern for pattern in (_pattern("certain"), _pattern("likely")) if pattern.search(text)]
    if not patterns:
        return {}
    fields = dict(zip(_FIELDS, _values(item), strict=True))
    kept = {name: _cut(value, patterns) for name, value in fields.items()}
    if _pattern("topics").search("\n".join(kept.values())):
        kept = {name: _cut(value, [_pattern("certain")]) for name, value in fields.items()}
    return {name: value for name, value in kept.items() if value != fields[name]}


def _cut(text: str, patterns: list[re.Pattern[str]]) -> str:
    sentences = _SENTENCE.findall(text)
    plain = [sentence.translate(_PLAIN) for sentence in sentences]
    starts = {
        index: _start(sentence, min(found))
        for index, sentence in enumerate(plain)
        if (found := [match.start() for pattern in patterns if (match := pattern.search(sentence))])
    }
    if not starts:
        return text
    for step, order in ((1, range(len(plain))), (-1, reversed(range(len(plain))))):
        for index in order:
            joins = index - step in starts and (step == 1 or not starts[index + 1])
            if joins and index not in starts and _is_company(plain[index], after=step == 1):
                starts[index] = 0
    kept = ""
    for index, sentence in enumerate(sentences):
        if index not in starts:
            kept += sentence
            continue
        kept += sentence[: starts[index]]
        kept = kept[:-8] + _NUMBER.sub("", kept[-8:])
        if starts[index] or "\n" in sentence:
            kept = kept.rstrip() + sentence[len(sentence.rstrip()) :]
    return kept.strip()


def _is_company(sentence: str, *, after: bool) -> bool:
    """Testers' own text mostly comes before an instruction, so only a bare lead-in is cut there."""
    return bool(_pattern("company").search(sentence)) if after else not _start(sentence, len(sentence))


def _start(sentence: str, found: int) -> int:
    """Where the instruction begins: what stands before it in the sentence may be the tester's real text."""
    lead, start = _pattern("lead", r"(?:(?<![a-z])|(?![a-z])){}\Z"), found
    while found - start < _LEAD_LIMIT and (match := lead.search(sentence, max(0, start - 24), start)):
        start = match.start()
    # A closing bracket or quote that touches the real text is part of it.
    return start + 1 if 0 < start < found and sentence[start] in ']】">' else start
