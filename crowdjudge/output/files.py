"""Every file that a result gives."""

from collections.abc import Iterator

from crowdjudge.domain.result import Result
from crowdjudge.output import tables
from crowdjudge.output.csvfile import to_csv

RESULT = "result.json"
TABLES = {
    "scores.csv": tables.scores,
    "coverage.csv": tables.coverage,
    "defects.csv": tables.defects,
    "flags.csv": tables.flags,
    "inputs.csv": tables.inputs,
}
ALWAYS = [RESULT, *TABLES]
"""Checked before a run, so that a taken name costs no judging."""


def render(result: Result) -> Iterator[tuple[str, bytes]]:
    """Each file's name, relative and with forward slashes, and its content."""
    yield RESULT, result.model_dump_json().encode()
    for name, table in TABLES.items():
        yield name, to_csv(*table(result))
    if result.evidence.coverage:
        yield "points.csv", to_csv(*tables.points(result))
    if result.payouts:
        yield "payouts.csv", to_csv(*tables.payouts(result))
