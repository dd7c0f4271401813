"""Average linkage over one block of defects, cut at a bar that adapts to the campaign."""

from collections.abc import Iterator
from math import exp, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from crowdjudge.agents.competitiveness.embedded.words import PRIOR
from crowdjudge.tools.similarity import unit

Square = NDArray[np.float32]

OWN_STYLE = 1.3  # one tester's reports sound alike whatever they say: their likeness is raised to this power
BASE, PER_BUG, PER_LONELY, PER_USUAL = 0.15, 0.06, 0.1, 0.75
MOST_USUAL = 0.1  # past this, the median pair is likelier to be one dominant bug than two unrelated ones
HIGHEST = 0.55
LOOSEST = 0.3  # the share of the bar that is left for a broad grouping
DOUBT = 0.07  # this far above the bar, the odds of one bug are e to 1


class Group(NamedTuple):
    """The rows of one bug, the most typical first, and the fields of `Bug` that say how sure that is."""

    rows: list[int]
    cohesion: float
    nearest: int | None
    closeness: float


class Merge(NamedTuple):
    likeness: float
    a: int
    b: int


def likeness(reports: csr_array, testers: NDArray[np.intp]) -> Square:
    """Cosines, with an allowance for a short report that a longer one contains."""
    directions, lengths = unit(reports), np.sqrt(reports.power(2).sum(axis=1)) + np.float32(1e-9)
    ratio = lengths[:, None] / lengths
    alike: Square = (directions @ directions.T).toarray() * np.sqrt(np.maximum(ratio, ratio.T).clip(max=2))
    alike = np.maximum(alike, alike.T).clip(max=1)
    alike[testers[:, None] == testers] **= OWN_STYLE
    np.fill_diagonal(alike, 0)
    return alike


def link(alike: Square, bar: float) -> list[Group]:
    """Merge groups for as long as their mean likeness reaches the bar."""
    members = {row: [row] for row in range(len(alike))}
    for merge in _merges(alike):
        if merge.likeness >= bar:
            members[merge.a] += members.pop(merge.b)
    return _describe(alike, list(members.values()), bar)


def find_bar(alike: Square, *, broad: bool) -> float:
    """The mean likeness that two groups need in order to be one bug.

    It is higher where there are many bugs to resemble by chance, where many defects are still alone (the next
    is then likely to be new too), and where unrelated reports sound alike. If `broad`, it then
    falls as far as the reports repeat each other.
    """
    size = len(alike)
    usual, high = np.quantile(alike, (0.5, 0.9)).tolist()
    # Where hardly any two reports sound alike, even a modest likeness is no accident.
    bar = ceiling = min(HIGHEST, BASE + 2 * high + PRIOR / size)
    floor, alone = BASE + PER_USUAL * min(usual, MOST_USUAL) * size / (size + PRIOR), set(range(size))
    for done, merge in enumerate(sorted(_merges(alike), reverse=True)):
        bar = min(ceiling, floor + PER_BUG * log(size - done) + PER_LONELY * len(alone) / size)
        if merge.likeness < bar:
            break
        alone -= {merge.a, merge.b}
    return bar * max(LOOSEST, ((len(alone) + PRIOR) / (size + PRIOR)) ** 2) if broad else bar


def _merges(alike: Square) -> Iterator[Merge]:
    """Every merge, found by chains of nearest neighbours. Group `b` joins `a` and is never named again."""
    between, sizes, chain = alike.copy(), [1] * len(alike), [0]
    np.fill_diagonal(between, -np.inf)
    for _ in range(len(alike) - 1):
        while len(chain) < 2 or between[chain[-1]].max() > between[chain[-1], chain[-2]]:
            chain.append(int(between[chain[-1]].argmax()))
        a, b = sorted((chain.pop(), chain.pop()))
        yield Merge(height := float(between[a, b]), a, b)
        mean = (sizes[a] * between[a] + sizes[b] * between[b]) / (sizes[a] + sizes[b])
        # Rounding must not lift a mean above its parts, or a merge could pass where one beneath it failed.
        between[a] = between[:, a] = np.minimum(mean, np.maximum(between[a], between[b]).clip(max=height))
        between[b] = between[:, b] = -np.inf
        sizes[a] += sizes[b]
        chain = chain or [a]


def _describe(alike: Square, bugs: list[list[int]], bar: float) -> list[Group]:
    sizes = np.array([len(rows) for rows in bugs])
    order, starts = np.concatenate(bugs), np.cumsum(sizes) - sizes
    toward = np.add.reduceat(alike[order], starts)  # each bug's summed likeness to each defect
    between = np.add.reduceat(toward[:, order], starts, axis=1) / sizes / sizes[:, None]
    np.fill_diagonal(between, -1)
    groups = []
    for bug, rows in enumerate(bugs):
        typical = sorted(rows, key=lambda row: (-toward[bug, row], row))
        cohesion = _sureness(toward[bug, typical[-1]] / (len(rows) - 1), bar) if len(rows) > 1 else 1.0
        if between[bug, other := between[bug].argmax()] > 0:
            nearest = bugs[other][toward[bug, bugs[other]].argmax()]
            groups.append(Group(typical, cohesion, nearest, _sureness(between[bug, other], bar)))
        else:
            groups.append(Group(typical, cohesion, None, 0.0))
    return groups


def _sureness(likeness: float, bar: float) -> float:
    return round(1 / (1 + exp((bar - likeness) / DOUBT)), 3)
