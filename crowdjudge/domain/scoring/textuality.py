"""Textuality: the mean share of checkpoints that a tester's items pass, on 0 to 100."""

from math import fsum
from statistics import fmean, median_low

from crowdjudge.domain.campaign import Item
from crowdjudge.domain.evidence import Evidence
from crowdjudge.domain.findings import PASSED, Writing
from crowdjudge.domain.panel import UNKNOWN
from crowdjudge.domain.scoring.mark import Mark


def points(item: Item, writing: Writing) -> int | None:
    marks = writing.marks[item.key]
    return None if UNKNOWN in marks else marks.count(PASSED)


def mean_points(items: list[Item], writing: Writing) -> float | None:
    graded = [value for item in items if (value := points(item, writing)) is not None]
    return fmean(graded) if graded else None


def textuality(evidence: Evidence, writing: Writing, min_cases: int) -> dict[str, Mark]:
    screening, reports = evidence.screening, evidence.campaign.reports
    cases = {
        tester: len({screening.original(item.key) for item in items if _is_real_case(item, evidence)})
        for tester, items in reports.items()
    }
    # One polished case is no sample of a tester's writing, unless the whole campaign is that small.
    enough = min(min_cases, median_low([count for count in cases.values() if count] or [0]))
    return {
        tester: _mark(
            items, evidence, writing, missing=max(0, enough - cases[tester]) if cases[tester] else 0
        )
        for tester, items in reports.items()
    }


def _is_real_case(item: Item, evidence: Evidence) -> bool:
    return item.kind == "case" and evidence.counts(item)


def _mark(items: list[Item], evidence: Evidence, writing: Writing, missing: int) -> Mark:
    """Repeats count once, at their lowest; what was set aside can lower the mean but never raise it."""
    bug_of = clusters.bug_of if (clusters := evidence.clusters) else {}
    earning: dict[str, float] = {}
    aside: dict[str, float] = {}
    screening, ungraded = evidence.screening, 0
    for item in items:
        status = screening.status(key := item.key)
        # "No bugs found" is an honest way to hand in no defects, and that costs nothing.
        if status == "template" or (status == "junk" and item.kind == "defect"):
            continue
        if (passed := points(item, writing)) is None:
            ungraded += 1
            continue
        bug = bug_of.get(key)
        earns = status == "counted" and not (bug and bug.confirmed is False)
        shares, group = earning if earns else aside, bug.id if bug else screening.original(key)
        shares[group] = min(shares.get(group, 1.0), passed / len(writing.marks[key]))
    if not earning:
        return Mark(None if ungraded else 0.0, ungraded)
    total, count = fsum(earning.values()), len(earning) + missing
    for share in sorted(aside.values()):
        if share < total / count:
            total, count = total + share, count + 1
    return Mark(100 * total / count, ungraded)
