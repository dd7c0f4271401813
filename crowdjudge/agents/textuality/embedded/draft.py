"""An item as the rules read it, and the register of rules."""

import re
from collections.abc import Callable
from functools import cached_property

from crowdjudge.agents.textuality.embedded.passage import Passage, read
from crowdjudge.agents.textuality.embedded.steps import split_steps
from crowdjudge.domain.campaign import Item

_SENTENCE = re.compile(r"[。！？；;\n]|[.!?](?:\s|$)")
_EXPECTATION = re.compile(r"should|expected|应该|应当|预期|期望", re.IGNORECASE)


def sentences(text: str) -> list[str]:
    return _SENTENCE.split(text)


class Draft:
    """Forms differ, so a part that has no column of its own is looked for where testers then put it."""

    def __init__(self, item: Item) -> None:
        self.item = item
        self.title = read(item.title or item.headline if item.description else item.title)
        self.precondition = read(item.precondition)
        self.expected = read(item.expected or item.criteria or self._expectation())
        self.result = (
            self.expected if item.kind == "case" else read(item.actual or item.description or item.title)
        )
        self.numbers, steps = split_steps(item.steps or self._narrative())
        self.steps = [step for step in map(read, steps) if step.given]

    @cached_property
    def prose(self) -> str:
        """All that is written in sentences, a field to a line."""
        item = self.item
        fields = item.title, item.description, item.precondition, item.steps, item.expected, item.actual
        return "\n".join(dict.fromkeys(fields))

    @cached_property
    def actions(self) -> list[Passage]:
        """The steps, and those that go on in the input column."""
        data = read(self.item.data)
        goes_on = self.steps and data.has("action") and data.text not in self.item.steps
        return [*self.steps, *map(read, split_steps(data.text)[1])] if goes_on else self.steps

    def _narrative(self) -> str:
        text = self.item.description
        told = self.item.kind == "defect" and read(text).has("action")
        return text if told or split_steps(text)[0] else ""

    def _expectation(self) -> str:
        return " ".join(filter(_EXPECTATION.search, sentences(f"{self.item.description}\n{self.item.steps}")))


Rule = Callable[[Draft], bool]
RULES: dict[str, Rule] = {}


def rule(function: Rule) -> Rule:
    """Make a function available to rubrics, under its own name."""
    RULES[function.__name__] = function
    return function
