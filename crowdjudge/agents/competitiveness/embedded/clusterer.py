"""read the words → link reports into bugs → name them"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from crowdjudge.agents.competitiveness.embedded import names
from crowdjudge.agents.competitiveness.embedded.blocks import blocks
from crowdjudge.agents.competitiveness.embedded.linkage import Group, link
from crowdjudge.agents.competitiveness.embedded.words import vectors
from crowdjudge.domain.campaign import Item
from crowdjudge.domain.trees import Bug, Point

BLOCK = 1000  # defects compared each with each
SETTLED = 0.8  # another round is not worth its time if this share of the rows would be left in it


class EmbeddedClusterer:
    name = "embedded"

    def cluster(self, defects: Sequence[Item], points: Sequence[Point]) -> list[Bug]:
        if not defects:
            return []
        defects = sorted(defects, key=lambda defect: defect.key)
        reports, required = vectors(defects, points)
        groups = _groups(reports, _testers(defects))
        bugs = [[defects[row] for row in group.rows] for group in groups]
        rows = names.concerned(reports, required, [group.rows for group in groups])
        about = [None if row is None else points[row] for row in rows]
        return [
            Bug(
                id="",
                text=names.name(bug),
                path=path,
                items=tuple(defect.key for defect in bug),
                point=point.id if point else "",
                cohesion=group.cohesion,
                nearest="" if group.nearest is None else defects[group.nearest].key,
                closeness=group.closeness,
            )
            for group, bug, point, path in zip(
                groups, bugs, about, names.paths(bugs, about, points), strict=True
            )
        ]


def neighbourhoods(defects: Sequence[Item], points: Sequence[Point], size: int) -> list[list[Item]]:
    """A partition into groups of at most `size` that keeps likely duplicates together."""
    defects = sorted(defects, key=lambda defect: defect.key)
    if len(defects) <= size:
        return [defects] if defects else []
    reports, _ = vectors(defects, points)
    bugs = [group.rows for group in _groups(reports, _testers(defects))]
    return [[defects[row] for row in block] for block in blocks(reports, size, bugs)]


def _testers(defects: Sequence[Item]) -> NDArray[np.intp]:
    return np.unique([defect.tester for defect in defects], return_inverse=True)[1]


def _groups(reports: csr_array, testers: NDArray[np.intp]) -> list[Group]:
    """Past one block, merge what is plain within each, then go on with one typical report of every group."""
    if len(testers) <= BLOCK:
        return link(reports, testers, final=True)
    tight: list[Group] = []
    for block in blocks(reports, BLOCK):
        singles = [Group([row], 1.0, None, 0.0) for row in block]
        tight += (_lift(group, singles) for group in link(reports[block], testers[block], final=False))
    if len(tight) > max(BLOCK, SETTLED * len(testers)):
        return tight
    typical = [group.rows[0] for group in tight]
    return [_lift(group, tight) for group in _groups(reports[typical], testers[typical])]


def _lift(group: Group, parts: Sequence[Group]) -> Group:
    """A group of parts, as a group of the parts' rows."""
    return Group(
        [row for part in group.rows for row in parts[part].rows],
        min(group.cohesion, *(parts[part].cohesion for part in group.rows)),
        None if group.nearest is None else parts[group.nearest].rows[0],
        group.closeness,
    )
