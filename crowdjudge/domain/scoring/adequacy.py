"""Adequacy: the share of functional points that a tester's cases cover, on 0 to 100."""

from crowdjudge.domain.evidence import Evidence
from crowdjudge.domain.findings import Coverage
from crowdjudge.domain.scoring.mark import Mark


def adequacy(evidence: Evidence, coverage: Coverage) -> dict[str, Mark]:
    marks = {}
    for tester, items in evidence.campaign.reports.items():
        cases = [item for item in items if item.kind == "case" and evidence.counts(item)]
        ungraded = sum(case.key not in coverage.links for case in cases)
        value = 100 * len(evidence.covered(tester)) / len(coverage.points)
        marks[tester] = Mark(None if cases and ungraded == len(cases) else value, ungraded)
    return marks
