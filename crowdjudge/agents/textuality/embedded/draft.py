"""An item as the rules read it."""

import re

from crowdjudge import prompts
from crowdjudge.domain.campaign import Item

WORDS = {name: words.split(", ") for name, words in prompts.data("words/writing").items()}


def size(text: str) -> float:
    return len(re.findall(r"[a-zA-Z0-9]+", text)) + len(re.findall(r"[\u3400-\u9fff]", text)) / 1.5


def has(text: str, name: str) -> bool:
    text = text.lower()
    return any(word in text for word in WORDS[name])


def given(text: str) -> bool:
    return size(text) > 0 and text.lower() not in WORDS["blank"]


class Draft:
    def __init__(self, item: Item) -> None:
        self.item = item
        self.numbers = [int(n) for n in re.findall(r"(?<![\d.])(\d\d?)[.、)](?!\d)", item.steps)]
        self.steps = item.steps.splitlines()
        self.response = item.actual or item.description
        self.result = item.expected if item.kind == "case" else self.response
        self.text = "\n".join((item.title, item.description, item.steps, item.expected))
