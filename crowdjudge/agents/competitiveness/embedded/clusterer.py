"""read the words → compare → link reports into bugs → name them"""

from collections.abc import Sequence

from crowdjudge.agents.competitiveness.embedded import names
from crowdjudge.agents.competitiveness.embedded.blocks import blocks
from crowdjudge.agents.competitiveness.embedded.likeness import agreement, likeness, products
from crowdjudge.agents.competitiveness.embedded.linkage import Group, find_bar, link
from crowdjudge.agents.competitiveness.embedded.words import Reports, means, vectors
from crowdjudge.domain.campaign import Item
from crowdjudge.domain.trees import Bug, Point

BLOCK = 1000  # defects compared each with each


class EmbeddedClusterer:
    name = "embedded"

    def cluster(self, defects: Sequence[Item], points: Sequence[Point]) -> list[Bug]:
        if not defects:
            return []
        defects = sorted(defects, key=lambda defect: defect.key)
        reports, required = vectors(defects, points)
        groups = _groups(reports)
        bugs = [[defects[row] for row in group.rows] for group in groups]
        rows = names.concerned(reports.said, required, [group.rows for group in groups])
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
    groups = sorted(_groups(reports), key=lambda group: -group.closeness)
    together = [group.rows for group in groups]
    together += ([group.rows[0], group.nearest] for group in groups if group.nearest is not None)
    return [[defects[row] for row in block] for block in blocks(reports.said, size, together)]


def _groups(reports: Reports) -> list[Group]:
    size = reports.said.shape[0]
    # Rows are in the order of their keys, which are digests, so the first block is a fair sample.
    sample = reports.take(range(min(size, BLOCK)))
    alike = likeness(sample)
    bar = find_bar(alike, sample.said)
    if size <= BLOCK:
        return link(alike, bar)
    groups: list[Group] = []
    for block in blocks(reports.said, BLOCK):
        singles = [Group([row], 1.0, None, 0.0) for row in block]
        groups += (_lift(group, singles) for group in link(likeness(reports.take(block)), bar))
    return _rejoin(reports, sorted(groups, key=lambda group: -len(group.rows)), bar)


def _rejoin(reports: Reports, groups: list[Group], bar: float) -> list[Group]:
    """The largest groups meet once more, since a much-reported bug may have filled several blocks."""
    large = groups[:BLOCK]
    centres = means(reports.said, [group.rows for group in large])
    typical = reports.take([group.rows[0] for group in large])
    joined = link(products(centres) * agreement(typical), bar)
    return [_lift(one, large) if len(one.rows) > 1 else large[one.rows[0]] for one in joined] + groups[BLOCK:]


def _lift(group: Group, parts: Sequence[Group]) -> Group:
    """A group of parts, as a group of the parts' rows."""
    return Group(
        [row for part in group.rows for row in parts[part].rows],
        min(group.cohesion, *(parts[part].cohesion for part in group.rows)),
        None if group.nearest is None else parts[group.nearest].rows[0],
        group.closeness,
    )
