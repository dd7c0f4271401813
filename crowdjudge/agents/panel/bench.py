"""Who sits on a panel."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from crowdjudge.domain.base import digest
from crowdjudge.domain.panel import Opinion, Ruling
from crowdjudge.tools.vault import Vault


class Dispute(NamedTuple):
    """All that the arbiter learns: the questions in dispute, and the two sides in shuffled order."""

    subject: str
    questions: list[int]
    sides: tuple[Opinion, Opinion]

    @classmethod
    def between(cls, subject: str, questions: list[int], first: Opinion, second: Opinion) -> "Dispute":
        # Arbiters favour one position. The coin is the subject's own, so that a rerun asks the same.
        swapped = int(digest(subject), 16) % 2
        return cls(subject, questions, (second, first) if swapped else (first, second))


class Bench(NamedTuple):
    """Opinions and rulings are by subject; one that is left out stays unknown."""

    judges: Sequence[Callable[[], dict[str, Opinion]]]
    arbiter: Callable[[list[Dispute]], dict[str, dict[int, Ruling]]] | None
    vault: Vault
