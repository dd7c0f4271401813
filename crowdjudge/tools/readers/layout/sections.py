"""Steps, expected and actual results that are written as sections of one cell."""

import html
import json
import re
from collections import defaultdict
from contextlib import suppress

from crowdjudge.tools.readers.formats.nested import steps_text
from crowdjudge.tools.readers.headers import STORY, WORDS, Label, Labeller, label
from crowdjudge.tools.readers.markup import NUMBER, html_text

_MAJOR = STORY | {"precondition"}
# Among steps, a line such as "Device: phone" is part of a step; these open a section only as headings.
_MINOR = {"description", "environment", "data", "severity", "priority", "notes", "attachments", "criteria"}

_LABELLED = re.compile(
    r"[\s#>*_+-]{0,8}+(?:h\d\.\s?)?[*_+\[【]{0,3}+([^*_+\[\]【】:：]{1,40}+)(?:[*_+\]】]{1,3}+ ?[:：]?|[:：]|$)[*_]{0,3}+"
)
_STEMS = "|".join(stem for field in (*sorted(_MAJOR), "environment") for stem in WORDS["clues"][field])
_ANY = re.compile(rf"(?:{_STEMS}|result|condition|结果)[^\n:：*\]】]{{0,20}}+(?:[:：*\]】]|$)", re.I | re.M)
_LONG = "|".join(
    word for field in sorted(STORY) for word in WORDS["fields"][field] if re.search(_STEMS, word)
)
_IN_LINE = re.compile(
    rf"(?<=[.;,!。；，！]) ?(?=(?:{_LONG.replace('(', '[(]').replace(')', '[)]')})s? ?[:：])", re.I
)
_LIST = re.compile(r"(?:^|(?<=[\s:：]))[(（]?1\s?[.．、)）,，](?!\d)")
_SECOND = re.compile(r"(?<![\d.])2\s?[.．、)）,，]")
_AZURE_TEXT = re.compile(r"<parameterizedString[^<>]*+(?:(?<=/)>|>([^<]*+))")


def labelled(line: str, label: Labeller = label) -> tuple[Label, str] | None:
    """The label that a line starts with, and the rest of the line."""
    start = _LABELLED.match(line)
    if start and (found := label(start[1].strip())).sure and not any(map(str.isdigit, found.text)):
        return found, line[start.end() :].strip()
    return None


def unpacked(steps: str) -> str:
    """Xray keeps a case's steps as JSON in one cell, and Azure DevOps as XML."""
    if steps.startswith("<steps"):
        texts = [html_text(html.unescape(text)) for text in _AZURE_TEXT.findall(steps)]
        return steps_text(
            [{"action": a, "expected": b} for a, b in zip(texts[::2], texts[1::2], strict=False)]
        )
    if steps.startswith("[") and steps.endswith("]"):
        with suppress(ValueError, RecursionError):
            return steps_text(json.loads(steps)) or steps
    return steps


def split(fields: dict[str, str], home: str, result: str) -> None:
    """Move the sections of the field `home` to their own fields, where those are empty.

    `result` is the field that a section called just "Result" belongs to.
    """
    text = fields.get(home, "")
    if not _ANY.search(text):
        return
    parts: dict[str, list[str]] = defaultdict(list)
    current = home
    for line in _IN_LINE.sub("\n", text).split("\n"):
        found, rest = labelled(line) or (Label(""), "")
        field = {"result": result, "title": "description"}.get(found.field, found.field)
        is_heading = field in _MINOR and (current != "steps" or not rest)
        if (field in _MAJOR or is_heading) and (field == home or not fields.get(field)):
            parts[field].append(line if field == "environment" and found.rank > 2 and rest else rest)
            current = current if rest and field in ("environment", "severity", "priority") else field
            continue
        if (
            current in ("expected", "actual")
            and _follows(line, parts["steps"])
            and not _follows(line, parts[current])
        ):
            current = "steps"
        parts[current].append(line)
    if (
        parts.keys() != {home}
        or len(parts[home]) != text.count("\n") + 1
        or labelled(text.partition("\n")[0])
    ):
        fields[home] = ""
        fields.update({field: text for field, lines in parts.items() if (text := "\n".join(lines).strip())})


def find_steps(fields: dict[str, str]) -> None:
    """Where there are no steps, a numbered list in the description is the steps."""
    text = fields.get("description", "")
    if not fields.get("steps") and (first := _LIST.search(text)) and _SECOND.search(text, first.end()):
        fields["description"], fields["steps"] = text[: first.start()].strip(), text[first.start() :]


def _follows(line: str, lines: list[str]) -> bool:
    """Whether the line has the next number of a list."""
    if not (number := NUMBER.match(line)):
        return False
    last = next(filter(None, map(NUMBER.match, reversed(lines[-20:]))), None)
    return int(number[1]) == (int(last[1]) + 1 if last else 1 + any(lines))
