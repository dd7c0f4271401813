"""What an agent has to work with."""

from dataclasses import dataclass
from functools import cached_property

from crowdjudge.domain.campaign import Campaign, Item
from crowdjudge.domain.screening import Screening
from crowdjudge.domain.settings import Settings
from crowdjudge.domain.trees import Point
from crowdjudge.tools.gateway import Gateway
from crowdjudge.tools.vault import Vault


@dataclass(frozen=True)
class Desk:
    """A function agent gets it as its argument, and a graph agent as `runtime.context`."""

    campaign: Campaign
    points: list[Point]
    """Empty when the campaign has no requirements."""
    screening: Screening
    settings: Settings
    gateway: Gateway
    vault: Vault

    @cached_property
    def items(self) -> list[Item]:
        """Every item, without any words addressed to the judge."""
        return [self.screening.clean(item) for item in self.campaign.items]

    @cached_property
    def distinct(self) -> list[Item]:
        """Those of `items` that repeat no other."""
        return [item for item in self.items if item.key not in self.screening.repeats]

    @cached_property
    def reports(self) -> dict[str, list[Item]]:
        """Each tester's work that may earn: no repeats, junk, padding, suggestions or sample rows."""
        reports: dict[str, list[Item]] = {tester: [] for tester in self.campaign.testers}
        for item in self.distinct:
            if self.screening.status(item.key) == "counted":
                reports[item.tester].append(item)
        return reports
