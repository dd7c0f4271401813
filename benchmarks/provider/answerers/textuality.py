"""Verdicts by dice. Reasons are as long as the prompts allow."""

import re
from typing import Any

from benchmarks.provider.request import Json, Request, dice
from benchmarks.provider.words import sentence

PASS_RATE = 0.8


def check(request: Request, item: Json) -> Json:
    said, content = {}, dice(item).random()
    for indicator, schema in request.types["A"]["properties"].items():
        if count := re.search(r"\{(\d+)\}", schema.get("pattern", "")):
            marks = "".join(
                "NY"[
                    (dice(content, indicator, n).random() < PASS_RATE) != request.slips(content, indicator, n)
                ]
                for n in range(int(count[1]))
            )
            words = 14 if "N" in marks or "if all are Y" not in request.instructions else 6
            said[f"{indicator} why"] = sentence(item["language"], words, request.model, content, indicator)
            said[indicator] = marks
    return said


def arbitrate(request: Request, item: Json) -> Json:
    rulings = [
        {
            "checkpoint": checkpoint,
            "thinking": sentence("English", 30, item, checkpoint),
            "met": dice(item, checkpoint).random() < 0.5,
            "why": sentence(item["language"], 14, item, checkpoint),
        }
        for checkpoint in item["disputed"]
    ]
    return {"rulings": rulings}


def draft(request: Request, item: Json) -> Json:
    def words(*seed: Any) -> Json:
        return {"en": sentence("English", 12, item, *seed), "zh": sentence("Chinese", 12, item, *seed)}

    parts = ("question", "met", "unmet", "fix")
    return {
        "name": {"en": item["name"], "zh": item["name"]},
        "asks": {"en": item["asks"], "zh": item["asks"]},
        "checkpoints": [{part: words(part, number) for part in parts} for number in range(item["points"])],
    }


ANSWERERS = {"check cases": check, "check defects": check, "arbitrate": arbitrate, "draft": draft}
