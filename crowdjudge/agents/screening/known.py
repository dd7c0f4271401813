"""Defects that report an issue which the organiser already knows."""

from collections.abc import Iterator, Sequence

from crowdjudge.agents.competitiveness.embedded import EmbeddedClusterer
from crowdjudge.agents.screening.words import Row, specific, words
from crowdjudge.domain.campaign import Item, keyed
from crowdjudge.domain.trees import Point

_SHARED = 0.7  # of an issue's words; a cluster alone is too loose a reason to take a bug away


def find_known(
    rows: Sequence[Row], known: Sequence[str], points: Sequence[Point]
) -> Iterator[tuple[Row, str]]:
    """The issues are clustered among the defects, so a known bug is set aside however it is worded."""
    defects = {row.item.key: row for row in rows if row.item.kind == "defect"} if known else {}
    if not defects:
        return
    issues = {
        item.key: item for item in keyed(Item(tester=text, kind="defect", title=text) for text in set(known))
    }
    by_words = {words(text): text for text in sorted(known)}
    for bug in EmbeddedClusterer().cluster(
        [*issues.values(), *(row.item for row in defects.values())], points
    ):
        joined = min((issues[key].title for key in bug.items if key in issues), default="")
        for row in (defects[key] for key in bug.items if key in defects):
            issue = by_words.get(words(row.item.headline), joined)
            about = specific(words(issue))
            if issue and len(about.intersection(row.story)) >= _SHARED * len(about):
                yield row, f'The row reports a known issue: "{issue[:200]}"'
