"""What reviewers decided. Decisions name items by key, so they outlive reruns; verdicts stay as given."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal

from pydantic import Field

from crowdjudge.domain.base import Model
from crowdjudge.domain.evidence import Evidence


class Decision(Model):
    action: Literal["exclude"]
    author: str
    time: datetime = Field(default_factory=lambda: datetime.now(UTC))
    reason: str = ""
    tester: str = ""


def settle(evidence: Evidence, decisions: Sequence[Decision]) -> tuple[Evidence, list[Decision]]:
    """The evidence with the decisions applied, and those that no longer match anything."""
    known = set(evidence.campaign.testers)
    excluded = {one.tester: one.reason for one in decisions if one.tester in known}
    stale = [one for one in decisions if one.tester not in known]
    return evidence.model_copy(update={"excluded": excluded}), stale
