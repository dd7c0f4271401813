"""The judgement "check an item", and who makes it."""

from collections.abc import Sequence
from typing import Protocol

from crowdjudge.agents.panel.bench import Dispute
from crowdjudge.agents.textuality.embedded import EmbeddedChecker
from crowdjudge.domain.campaign import Item
from crowdjudge.domain.panel import Opinion, Ruling
from crowdjudge.domain.rubric import Rubric
from crowdjudge.tools.gateway import Gateway


class Checker(Protocol):
    name: str

    def check(self, items: Sequence[Item]) -> dict[str, Opinion]:
        """By key: a 1 or a 0 for each of `rubric.asked`. An item that is left out stays ungraded."""


class Arbiter(Protocol):
    name: str

    def rule(self, items: Sequence[Item], disputes: list[Dispute]) -> dict[str, dict[int, Ruling]]: ...


def checkers(gateway: Gateway, rubric: Rubric) -> list[Checker]:
    return [EmbeddedChecker(rubric)]


def arbiter(gateway: Gateway, rubric: Rubric) -> Arbiter | None:
    return None
