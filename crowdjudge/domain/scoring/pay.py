"""Pay: the pool, split in proportion to the overall score."""

from decimal import Decimal
from fractions import Fraction

from pydantic import Field

from crowdjudge.domain.base import Model
from crowdjudge.domain.evidence import Evidence
from crowdjudge.domain.findings import Clusters
from crowdjudge.domain.scoring.ranking import DIGITS, Standing, overall, rank
from crowdjudge.domain.settings.scoring import Pay, Scoring


class Payout(Model):
    tester: str
    overall: float = Field(description="The overall score without the bugs that await confirmation.")
    amount: Decimal
    unconfirmed: int = Field(description="Bugs that only this tester found, and no reviewer has confirmed.")
    at_stake: Decimal = Field(description="What the tester would gain if those, and only those, were.")


def payouts(evidence: Evidence, scoring: Scoring, pay: Pay) -> list[Payout]:
    """For a complete ranking only. Nobody is paid if nobody scored."""
    hoped = _by_tester(evidence, scoring)
    sure = _by_tester(without_unconfirmed(evidence), scoring)
    shares = {tester: standing.overall or 0.0 for tester, standing in sure.items()}
    units = split(int(pay.pool.scaleb(pay.decimals)), shares)
    lone = dict.fromkeys(sure, 0)
    for bug in evidence.clusters.bugs if evidence.clusters else ():
        if evidence.awaits_confirmation(bug):
            lone[evidence.finders(bug).pop()] += 1
    stakes = _Stakes(evidence, scoring, sure)

    def payout(tester: str) -> Payout:
        gain = stakes.share_if(hoped[tester]) * sum(units.values()) - units[tester] if lone[tester] else 0
        return Payout(
            tester=tester,
            overall=shares[tester],
            amount=Decimal(units[tester]).scaleb(-pay.decimals),
            unconfirmed=lone[tester],
            at_stake=Decimal(max(0, round(gain))).scaleb(-pay.decimals),
        )

    return list(map(payout, sure))


def without_unconfirmed(evidence: Evidence) -> Evidence:
    """The evidence as if every bug that awaits confirmation had been rejected."""
    findings = dict(evidence.findings)
    for name, one in findings.items():
        if isinstance(one, Clusters):
            bugs = [
                bug.model_copy(update={"confirmed": False}) if evidence.awaits_confirmation(bug) else bug
                for bug in one.bugs
            ]
            findings[name] = Clusters(judge=one.judge, bugs=bugs, unjudged=one.unjudged)
    return evidence.model_copy(update={"findings": findings})


def split(units: int, shares: dict[str, float]) -> dict[str, int]:
    """Whole units that sum exactly: the largest remainders get the odd ones, ties in the given order."""
    weights = {name: round(share * 10**DIGITS) for name, share in shares.items()}
    if not (total := sum(weights.values())):
        return dict.fromkeys(shares, 0)
    exact = {name: Fraction(units * weight, total) for name, weight in weights.items()}
    whole = {name: int(value) for name, value in exact.items()}
    for name in sorted(exact, key=lambda name: whole[name] - exact[name])[: units - sum(whole.values())]:
        whole[name] += 1
    return whole


def _by_tester(evidence: Evidence, scoring: Scoring) -> dict[str, Standing]:
    return {one.tester: one for one in rank(evidence, scoring).standings if one.status != "excluded"}


class _Stakes:
    """One tester's share of the pool with their own bugs confirmed, without ranking everyone again."""

    def __init__(self, evidence: Evidence, scoring: Scoring, sure: dict[str, Standing]) -> None:
        self.scoring, self.sure = scoring, sure
        self.name = next((name for name, one in evidence.findings.items() if isinstance(one, Clusters)), "")
        self.best = max((one.rarity or 0 for one in sure.values()), default=0)

    def share_if(self, hoped: Standing) -> float:
        best = max(self.best, hoped.rarity or 0) or 1
        totals = {
            tester: overall({**one.dimensions, self.name: 100 * (one.rarity or 0) / best}, self.scoring) or 0
            for tester, one in {**self.sure, hoped.tester: hoped}.items()
        }
        return totals[hoped.tester] / (sum(totals.values()) or 1)
