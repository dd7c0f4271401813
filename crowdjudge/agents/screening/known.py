"""Defects that report an issue which the organiser already knows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from crowdjudge.agents.screening.words import Row, words
from crowdjudge.tools.similarity import counts, idf, nearest, weigh

_ALIKE = 0.6  # cosine


def find_known(rows: Sequence[Row], known: Sequence[str]) -> Iterator[tuple[Row, str]]:
    """A known issue is one line, so it is compared with each line-like cell of a defect."""
    issues = sorted(set(known))
    defects = [row for row in rows if row.item.kind == "defect"] if issues else []
    cells = [
        (row, text)
        for row in defects
        for text in dict.fromkeys((row.item.headline, f"{row.item.headline} {row.item.actual}"))
    ]
    if not cells:
        return
    table = counts(map(_terms, [*issues, *(text for _, text in cells)]))
    vectors = weigh(table, idf(table))
    matches, cosines = nearest(vectors[len(issues) :], vectors[: len(issues)], 1)
    for (row, _), match, cosine in zip(cells, matches[:, 0], cosines[:, 0], strict=True):
        if cosine >= _ALIKE:
            yield row, f'The row reports a known issue: "{issues[match][:200]}"'


def _terms(text: str) -> list[str]:
    return [*words(text), *map(" ".join, pairwise(words(text)))]
