"""The judgement "cluster defects", and who makes it."""

from collections.abc import Sequence
from typing import Protocol

from crowdjudge.agents.competitiveness.embedded import EmbeddedClusterer
from crowdjudge.agents.competitiveness.model import ModelClusterer
from crowdjudge.agents.desk import Desk
from crowdjudge.domain.campaign import Item
from crowdjudge.domain.trees import Bug, Point


class Clusterer(Protocol):
    name: str

    def cluster(self, defects: Sequence[Item], points: Sequence[Point]) -> list[Bug]:
        """Named bugs under an area and a feature; ids are given later. A defect left out is ungraded."""


def clusterer(desk: Desk) -> Clusterer:
    return ModelClusterer(desk, name) if (name := desk.gateway.model("analyst")) else EmbeddedClusterer()
