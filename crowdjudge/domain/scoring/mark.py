from typing import NamedTuple


class Mark(NamedTuple):
    """A tester's score on one dimension. Unknown is not zero: with nothing judged, the value is None."""

    value: float | None
    ungraded: int = 0
