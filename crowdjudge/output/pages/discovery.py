"""Bugs found against testers added."""

from collections import Counter
from collections.abc import Iterable


def discovery(finders: Iterable[int], testers: int) -> list[float]:
    """How many bugs 0, 1, 2, ... testers find, as the mean over every order in which they could join.

    `finders` has each bug's number of finders.
    """
    found = [0.0] * (testers + 1)
    for count, bugs in Counter(finders).items():
        missed = 1.0
        for joined in range(testers):
            missed *= max(0.0, 1 - count / (testers - joined))
            found[joined + 1] += bugs * (1 - missed)
    return found
