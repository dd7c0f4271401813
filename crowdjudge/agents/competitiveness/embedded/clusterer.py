"""Group defects by their words, and name each group."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from crowdjudge.domain.campaign import Item
from crowdjudge.domain.trees import Bug, Point
from crowdjudge.tools.similarity import nearest, vectors

ALIKE = 0.2


def _text(defect: Item) -> str:
    return " ".join((defect.title, defect.description, defect.module, defect.actual, defect.steps))


def _groups(matrix: csr_array, least: float, size: int) -> list[list[int]]:
    rows, values = nearest(matrix, matrix, 10)
    groups = [[row] for row in range(len(rows))]
    for flat in np.argsort(-values, axis=None, kind="stable"):
        row, rank = divmod(int(flat), rows.shape[1])
        a, b = groups[row], groups[rows[row, rank]]
        if a is not b and len(a) + len(b) <= size and (matrix[a] @ matrix[b].T).mean() >= least:
            a += b
            for member in b:
                groups[member] = a
    return [group for row, group in enumerate(groups) if group[0] == row]


def neighbourhoods(defects: Sequence[Item], points: Sequence[Point], size: int) -> list[list[Item]]:
    """A partition into groups of at most `size` that keeps likely duplicates together."""
    if len(defects) <= size:
        return [list(defects)] if defects else []
    return [[defects[row] for row in group] for group in _groups(vectors(map(_text, defects)), 0, size)]


class EmbeddedClusterer:
    name = "embedded"

    def cluster(self, defects: Sequence[Item], points: Sequence[Point]) -> list[Bug]:
        defects = sorted(defects, key=lambda defect: defect.key)
        return [
            Bug(
                id="",
                text=defects[group[0]].headline,
                path=("General", defects[group[0]].module or "General"),
                items=tuple(defects[row].key for row in group),
            )
            for group in _groups(vectors(map(_text, defects)), ALIKE, len(defects))
        ]
