"""Competitiveness: the rarity of a tester's distinct bugs, relative to the campaign's best."""

from math import fsum

from crowdjudge.domain.evidence import Evidence
from crowdjudge.domain.findings import Clusters
from crowdjudge.domain.scoring.mark import Mark
from crowdjudge.domain.settings.scoring import Rarity
from crowdjudge.domain.trees import Bug


def worth(bug: Bug, evidence: Evidence, rule: Rarity) -> float:
    """What each finder earns from a bug."""
    n = len(evidence.finders(bug) if rule.count == "testers" else evidence.reports_of(bug))
    weight = rule.severity.get(bug.severity, 1.0) if bug.severity else 1.0
    return rule.s_max * weight * rule.decay ** (n - 1) / n if n else 0.0


def rarity(evidence: Evidence, clusters: Clusters, rule: Rarity) -> dict[str, Mark]:
    """The raw sums."""
    earned: dict[str, list[float]] = {tester: [] for tester in evidence.campaign.testers}
    ungraded = dict.fromkeys(earned, 0)
    for bug in clusters.bugs:
        pending, value = clusters.pending(bug), worth(bug, evidence, rule)
        for tester in evidence.finders(bug):
            if pending:
                ungraded[tester] += 1
            else:
                earned[tester].append(value)
    return {
        tester: Mark(None if ungraded[tester] and not values else fsum(values), ungraded[tester])
        for tester, values in earned.items()
    }


def relative(sums: dict[str, Mark]) -> dict[str, Mark]:
    best = max((mark.value or 0 for mark in sums.values()), default=0) or 1
    return {
        tester: mark._replace(value=mark.value and 100 * mark.value / best) for tester, mark in sums.items()
    }
