"""An item as the rules read it, and the register of rules."""

import re
from collections.abc import Callable

from crowdjudge.agents.textuality.embedded.passage import PHRASES, Passage, read
from crowdjudge.agents.textuality.embedded.steps import split_steps
from crowdjudge.domain.campaign import Item

SENTENCE_END = re.compile(r"[。！？；;\n]|[.!?] ")


class Draft:
    """Forms differ, so a part that is not in its own column is looked for where testers then put it."""

    def __init__(self, item: Item) -> None:
        self.item = item
        self.title = read(item.title or item.description.partition("\n")[0])
        self.description = read(item.description)
        self.environment = read(item.environment)
        self.precondition = read(item.precondition)
        self.numbers, self.steps = split_steps(item.steps)
        if not self.steps:
            self.numbers, self.steps = split_steps(self._procedure_elsewhere())
        self.expected = self._expected()
        response = item.actual or item.description or item.title
        self.result = self.expected if item.kind == "case" else read(response)
        # The steps, and those that go on in the input column.
        self.actions = self.steps
        if self.steps and item.data not in item.steps and read(item.data).has("action"):
            self.actions += split_steps(item.data)[1]
        self.parts = self.title, self.description, self.precondition, self.result, *self.steps
        fields = item.title, item.description, item.precondition, item.steps, item.expected, item.actual
        self.prose = "\n\n".join(dict.fromkeys(fields))

    def _procedure_elsewhere(self) -> str:
        item = self.item
        for text in (item.description, item.data):
            if read(text).has("action") and (item.kind == "defect" or split_steps(text)[0]):
                return text
        return ""

    def _expected(self) -> Passage:
        """Less the lines that only retell a step, such as "Save is clicked successfully"."""
        item = self.item
        text = item.expected or item.criteria
        if not text:
            sentences = SENTENCE_END.split(f"{item.description}\n{item.steps}".lower())
            return read(" ".join(filter(PHRASES["expectation"].search, sentences)))
        if not (whole := read(text)).has("gesture"):
            return whole
        told, lines = f"{item.steps}\n{item.data}", map(read, text.splitlines())
        return read("\n".join(line.text for line in lines if not line.has("gesture") or line.beyond(told)))


Rule = Callable[[Draft], bool]
RULES: dict[str, Rule] = {}


def rule(function: Rule) -> Rule:
    """Make a function available to rubrics, under its own name."""
    RULES[function.__name__] = function
    return function
