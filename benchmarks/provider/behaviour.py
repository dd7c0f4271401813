"""How the simulated provider behaves."""

from dataclasses import dataclass, field
from typing import Any

FAULTS = ("429", "500", "hang", "cut-off", "empty", "missing-id", "repeated-id", "invented-id", "quota")


def _setting(default: Any, about: str, *choices: str) -> Any:
    return field(default=default, metadata={"help": about, "choices": choices or None})


@dataclass(frozen=True)
class Behaviour:
    latency: float = _setting(0.0, "seconds before a reply starts")
    token_latency: float = _setting(0.0, "seconds for each token of a reply")
    disagreement: float = _setting(0.08, "share of verdicts on which two models differ (default: 0.08)")
    fault: str = _setting("", "what goes wrong", *FAULTS)
    every: int = _setting(7, "the fault hits one request in this many; 1 makes it persist (default: 7)")
    only: str = _setting("", "the fault hits only requests whose data holds this text")
    retry_after: float = _setting(1.0, "seconds that a 429 asks for (default: 1)")
    refuse: str = _setting("", "answer 400 to these, such as json_schema,json_object,temperature")
    wrap: str = _setting("", "what surrounds the answer", "fence", "think")
    context: int = _setting(0, "refuse prompts of more tokens than this")
    key: str = _setting("", "demand this key")

    def __post_init__(self) -> None:
        if not 0 <= self.disagreement <= 0.5 or self.every < 1 or self.fault not in ("", *FAULTS):
            raise ValueError("disagreement must be from 0 to 0.5, every at least 1, and fault a known one")
