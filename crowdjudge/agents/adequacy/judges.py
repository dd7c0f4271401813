"""The judgements "build the requirement tree" and "map cases", and who makes them."""

from collections.abc import Sequence
from typing import Protocol

from crowdjudge.agents.adequacy.embedded import EmbeddedMapper, EmbeddedTreeBuilder
from crowdjudge.agents.adequacy.model import ModelMapper, ModelTreeBuilder
from crowdjudge.agents.desk import Desk
from crowdjudge.domain.campaign import Item
from crowdjudge.domain.rubric import Text
from crowdjudge.domain.trees import Point
from crowdjudge.tools.gateway import Gateway


class TreeBuilder(Protocol):
    def build(self, document: str) -> list[Point]:
        """The document's functional points in its own order, each with a unique id and its groups."""


class Mapper(Protocol):
    name: str

    def link(self, cases: Sequence[Item], points: Sequence[Point]) -> dict[str, tuple[str, ...]]:
        """By key: the ids of the points that a case tests, if any. A case that is left out is ungraded."""

    def suggest(self, points: Sequence[Point]) -> dict[str, Text]:
        """By id: a scenario that would cover the point."""


def tree_builder(gateway: Gateway) -> TreeBuilder:
    return ModelTreeBuilder(gateway) if gateway.model("analyst") else EmbeddedTreeBuilder()


def mapper(desk: Desk) -> Mapper:
    return ModelMapper(desk, name) if (name := desk.gateway.model("analyst")) else EmbeddedMapper()
