"""The interface of a dimension, for the built-in agents and custom ones alike."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from langgraph.pregel import Pregel
from pydantic import BaseModel

from crowdjudge.agents.desk import Desk
from crowdjudge.domain.findings import Findings, Score

Report: TypeAlias = Mapping[str, float | Score] | Findings | None
"""Scores by tester on 0 to 100, or verdicts; None if the dimension does not apply to the campaign."""

Agent: TypeAlias = Callable[[Desk], Report] | type | Pregel[Any, Any, Any, Any]
"""A function of the desk, a class whose instances are, or a compiled graph that ends with `scores` or as
`Filed`. The dimension takes its `name`, or else its `__name__`."""


class Filed(BaseModel):
    """The output of a graph agent whose findings are too bulky for state: their key in the vault."""

    findings: str | None = None
