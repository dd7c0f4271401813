"""Which points a case tests."""

from collections.abc import Sequence

from crowdjudge.domain.campaign import Item
from crowdjudge.domain.rubric import Text
from crowdjudge.domain.trees import Point
from crowdjudge.tools.similarity import nearest, vectors


def shortlist(cases: Sequence[Item], points: Sequence[Point], k: int) -> dict[str, list[str]]:
    """By key: the ids of the `k` points that a case most likely tests, best first."""
    texts = [" ".join((case.title, case.description, case.steps, case.expected)) for case in cases]
    matrix = vectors([*(point.text for point in points), *texts])
    rows, _ = nearest(matrix[len(points) :], matrix[: len(points)], k)
    return {case.key: [points[row].id for row in best] for case, best in zip(cases, rows, strict=True)}


class EmbeddedMapper:
    name = "embedded"

    def link(self, cases: Sequence[Item], points: Sequence[Point]) -> dict[str, tuple[str, ...]]:
        return {key: tuple(ids) for key, ids in shortlist(cases, points, 1).items()}

    def suggest(self, points: Sequence[Point]) -> dict[str, Text]:
        return {point.id: Text(en=f"Test: {point.text}", zh=f"测试：{point.text}") for point in points}
