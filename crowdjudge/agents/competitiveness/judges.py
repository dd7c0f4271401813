"""The judgement "cluster defects", and who makes it."""

from collections.abc import Sequence
from typing import Protocol

from crowdjudge.agents.competitiveness.embedded import EmbeddedClusterer
from crowdjudge.domain.campaign import Item
from crowdjudge.domain.trees import Bug, Point
from crowdjudge.tools.gateway import Gateway


class Clusterer(Protocol):
    name: str

    def cluster(self, defects: Sequence[Item], points: Sequence[Point]) -> list[Bug]:
        """Named bugs under an area and a feature; ids are given later. A defect left out is ungraded."""


def clusterer(gateway: Gateway) -> Clusterer:
    return EmbeddedClusterer()
