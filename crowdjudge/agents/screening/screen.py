"""Decide what each row may earn, before any agent judges it."""

from collections.abc import Sequence

from crowdjudge.domain.campaign import Campaign, Item
from crowdjudge.domain.screening import Flag, Screening, Status
from crowdjudge.domain.trees import Point


def screen(
    campaign: Campaign, points: Sequence[Point], *, form: Sequence[Item] = (), known: Sequence[str] = ()
) -> Screening:
    statuses: dict[str, Status] = {}
    repeats, flags = {}, []
    for item in campaign.items:
        if (original := item.key.partition("-")[0]) != item.key:
            repeats[item.key] = original
        if not (item.title or item.description or item.steps or item.expected or item.actual):
            statuses[item.key] = "junk"
            flags.append(
                Flag(kind="junk", tester=item.tester, items=(item.key,), evidence="The row is empty.")
            )
    return Screening(statuses=statuses, repeats=repeats, flags=flags)
