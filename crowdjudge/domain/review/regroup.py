"""The bug list, as reviewers reshape it."""

from collections.abc import Collection
from itertools import count
from typing import Any

from crowdjudge.domain.campaign import Campaign
from crowdjudge.domain.findings import Clusters
from crowdjudge.domain.trees import Bug


class Regrouping:
    def __init__(self, clusters: Clusters, campaign: Campaign) -> None:
        self.clusters, self.campaign = clusters, campaign
        self.bugs = {bug.id: bug for bug in clusters.bugs}
        self.home = {key: bug.id for bug in clusters.bugs for key in bug.items}
        self.judged: set[str] = set()

    def label(self, keys: Collection[str], **words: Any) -> None:
        """A word on some reports holds for their whole bug, and so for late testers' reports too."""
        for bug in self._holding(keys):
            self._put(bug.model_copy(update=words))

    def reject(self, keys: Collection[str]) -> None:
        # A rerun may put a rejected report among many that the reviewer never saw; those must not fall.
        for bug in self._holding(keys):
            if 2 * len(named := [key for key in bug.items if key in keys]) < len(bug.items):
                self.split(named)
        self.label(keys, confirmed=False)

    def merge(self, keys: Collection[str]) -> None:
        bugs = sorted(self._holding(keys), key=lambda bug: (bug.confirmed is False, -len(bug.items)))
        for bug in bugs[1:]:
            del self.bugs[bug.id]
        merged = {
            "items": tuple(key for bug in bugs for key in bug.items),
            "confirmed": any(bug.confirmed for bug in bugs) or bugs[0].confirmed,
            "severity": next((bug.severity for bug in bugs if bug.severity), None),
            "cohesion": 1.0,
        }
        self._put(bugs[0].model_copy(update=merged))
        self.judged.update(keys)

    def split(self, keys: Collection[str]) -> None:
        """The named reports leave together, as one new bug."""
        sources = self._holding(keys)
        if len(sources) == 1 and len(keys) == len(sources[0].items):
            return
        names = {self.campaign.by_key[key].headline for key in keys}
        for bug in sources:
            if rest := tuple(key for key in bug.items if key not in keys):
                text = self.campaign.by_key[rest[0]].headline if bug.text in names else bug.text
                self._put(bug.model_copy(update={"items": rest, "text": text}))
            else:
                del self.bugs[bug.id]
        source, first = sources[0], self.campaign.by_key[next(iter(keys))]
        name = next(name for number in count(2) if (name := f"{source.id}.{number}") not in self.bugs)
        self._put(Bug(id=name, text=first.headline, path=source.path, items=tuple(keys), point=source.point))

    def result(self) -> Clusters:
        unjudged = [key for key in self.clusters.unjudged if key not in self.judged]
        return Clusters(judge=self.clusters.judge, bugs=list(self.bugs.values()), unjudged=unjudged)

    def _holding(self, keys: Collection[str]) -> list[Bug]:
        return [self.bugs[name] for name in dict.fromkeys(self.home[key] for key in keys)]

    def _put(self, bug: Bug) -> None:
        self.bugs[bug.id] = bug
        self.home.update(dict.fromkeys(bug.items, bug.id))
