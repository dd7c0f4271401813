"""The tables of the workbook."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from crowdjudge.domain.campaign import Item
from crowdjudge.domain.findings import FAILED, Coverage
from crowdjudge.domain.result import Result
from crowdjudge.domain.scoring.textuality import points
from crowdjudge.output import tables
from crowdjudge.output.buglist import Entry
from crowdjudge.output.tables import Row, Table

_TESTERS = 16_380  # Excel has no more columns.


def sheets(result: Result, entries: Sequence[Entry]) -> dict[str, Table]:
    coverage = result.evidence.coverage
    every = {
        "Leaderboard": tables.scores(result),
        "Provisional": result.problems and Table(["cause"], zip(result.problems)),
        "Traceability": coverage and _traceability(result, coverage),
        "Bugs": entries and Table(_BUG, map(_bug, entries)),
        "Items": _items(result),
        "Pay": result.payouts and tables.payouts(result),
        "Changes": result.earlier and tables.changes(result, result.earlier),
    }
    return {name: table for name, table in every.items() if isinstance(table, Table)}


def _traceability(result: Result, coverage: Coverage) -> Table:
    """Points down, testers across, and in each cell the number of cases."""
    testers = result.evidence.campaign.testers
    cases: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for tester in testers:
        for point, linked in result.evidence.covered(tester).items():
            cases[point][tester] = len(linked)
    shown = testers if len(testers) <= _TESTERS else []
    rows = (
        (one.id, one.text, " > ".join(one.path), len(cases[one.id]), *map(cases[one.id].get, shown))
        for one in coverage.points
    )
    return Table(["point", "text", "group", "testers", *shown], rows)


_BUG = [
    *("bug", "title", "status", "severity", "severity_source", "type", "finders", "worth", "found_by"),
    *("area", "requirement", "steps", "expected", "actual", "environments", "screenshots", "best_report"),
]


def _bug(entry: Entry) -> Row:
    best = entry.reports[0]
    return (
        *(entry.bug.id, entry.bug.text, entry.status, entry.severity, entry.severity_from, entry.type),
        *(len(entry.finders), entry.worth, ", ".join(entry.finders), " > ".join(entry.bug.path)),
        *(entry.requirement, best.steps or best.description, best.expected, best.actual),
        "; ".join(entry.environments),
        "; ".join(one.name for one in entry.screenshots),
        f"{best.tester}: {best.source}",
    )


def _items(result: Result) -> Table:
    evidence, writing = result.evidence, result.evidence.writing
    links = evidence.coverage.links if evidence.coverage else {}
    bug_of = evidence.clusters.bug_of if evidence.clusters else {}

    def graded(item: Item) -> Row:
        if not writing:
            return None, None
        marks = zip(writing.rubric.checkpoints[item.kind], writing.marks[item.key], strict=True)
        return points(item, writing), " ".join([one.id for one, mark in marks if mark == FAILED])

    def rows() -> Iterator[Row]:
        for item in tables.in_file_order(evidence.campaign.items):
            linked = bug.id if (bug := bug_of.get(item.key)) else ", ".join(links.get(item.key, ()))
            named = item.kind, item.id, item.headline, evidence.status(item)
            yield item.tester, *named, *graded(item), linked, str(item.source)

    header = ["tester", "kind", "id", "title", "status", "points", "missed", "linked", "source"]
    return Table(header, rows())
