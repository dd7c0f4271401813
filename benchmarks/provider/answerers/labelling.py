"""Labels by dice. Triage reads every report as a defect, unless a model slips."""

import json
import re

from benchmarks.provider.request import Json, Request, dice
from benchmarks.provider.words import sentence

_CATEGORY = re.compile(r'^- (?!example \d)(.+?) = ("(?:[^"\\]|\\.)*"):', re.MULTILINE)


def label(request: Request, item: Json) -> Json:
    content = {name: text for name, text in item.items() if name != "answers"}
    choices: dict[str, list[str]] = {}
    for dimension, category in _CATEGORY.findall(request.instructions):
        choices.setdefault(dimension, []).append(json.loads(category))
    said = {"reason": sentence("English", 14, request.model, content)}
    for dimension, names in choices.items():
        common = 0 if dimension == "kind" else dice(content, dimension).randrange(len(names))
        slips = "answers" not in item and request.slips(content, dimension)
        said[dimension] = names[(common + slips) % len(names)]
    return said


def feedback(request: Request, item: Json) -> Json:
    return dict(item[dice(request.model, item).choice(["ruling", "your_answer"])])


def rewrite(request: Request, item: Json) -> Json:
    return {"prompt": f"{sentence('English', 20, request.model, item)}\n\n{item['prompt']}"}


ANSWERERS = {
    **dict.fromkeys(("label", "label ruling", "triage", "triage ruling"), label),
    "label feedback": feedback,
    "rewrite prompt": rewrite,
}
