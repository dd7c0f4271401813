"""The product on every labelled set: `python -m benchmarks.agreement`."""

from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    data: str
    value: float
    target: float
    interval: tuple[float, float] | None = None
    """95%, by bootstrap."""
    paper: float | None = None
    prototype: float | None = None
    lower_is_better: bool = False

    @property
    def reached(self) -> bool:
        return self.value <= self.target if self.lower_is_better else self.value >= self.target
