"""A request, understood from its HTTP body alone."""

import json
import math
import random
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

Json = dict[str, Any]

_FENCE = re.compile(r'<data task="(.*?)">\n(.*)\n</data>', re.DOTALL)


@dataclass(frozen=True)
class Request:
    body: Json
    disagreement: float = 0.0

    @property
    def model(self) -> str:
        return str(self.body["model"])

    @property
    def instructions(self) -> str:
        return str(self.body["messages"][0]["content"])

    @property
    def text(self) -> str:
        return str(self.body["messages"][-1]["content"])

    @cached_property
    def size(self) -> int:
        """Bytes of messages plus response format, as compact JSON in UTF-8."""
        parts = filter(None, (self.body["messages"], self.body.get("response_format")))
        return sum(
            len(json.dumps(part, ensure_ascii=False, separators=(",", ":")).encode()) for part in parts
        )

    @property
    def task(self) -> str:
        return self._fenced[0]

    @property
    def reference(self) -> Json:
        return dict(self._fenced[1].get("reference", {}))

    @cached_property
    def items(self) -> dict[str, Json]:
        """By id, each with the shared fields, so that no answer depends on the batch."""
        data = self._fenced[1]
        return {name: data.get("shared", {}) | item for name, item in data["items"].items()}

    @cached_property
    def types(self) -> Json:
        """The JSON Schema of an answer is `types["A"]`."""
        if given := self.body.get("response_format", {}).get("json_schema"):
            return dict(given["schema"]["$defs"])
        return dict(json.loads(self.instructions.rpartition("JSON Schema: ")[2])["$defs"])

    def slips(self, *about: Any) -> bool:
        """Whether this model departs from the common view. Two do so independently, at the set rate."""
        return dice(self.model, *about).random() < (1 - math.sqrt(1 - 2 * self.disagreement)) / 2

    @cached_property
    def _fenced(self) -> tuple[str, Json]:
        if not (found := _FENCE.search(self.text)):
            raise ValueError("this provider answers only crowdjudge's prompts")
        return found[1], json.loads(found[2])


def dice(*seed: Any) -> random.Random:
    return random.Random(json.dumps(seed, sort_keys=True))
