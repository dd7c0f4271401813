"""feedback/TESTER.html. The template is handed only what that tester may see.

Bug names and areas, flags, problems, file and sheet names, and reviewers' reasons can all hold another
tester's name or words, so none of them is passed on.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from statistics import median
from typing import Any, NamedTuple

from markupsafe import Markup

from crowdjudge import prompts
from crowdjudge.domain.base import Language
from crowdjudge.domain.campaign import Item
from crowdjudge.domain.findings import FAILED, Coverage, Scores, Writing
from crowdjudge.domain.result import Result
from crowdjudge.domain.scoring.ranking import Standing
from crowdjudge.domain.scoring.textuality import points
from crowdjudge.domain.verdicts import explain
from crowdjudge.output.buglist import Entry
from crowdjudge.output.filenames import feedback_files
from crowdjudge.output.pages import advice, page

GAPS, EXAMPLES, EXCERPT = 100, 2, 400


class Own(NamedTuple):
    """An item as its author sees it."""

    kind: str
    row: int | None
    id: str
    headline: str
    status: str
    points: int | None
    out_of: int
    weak: str
    """The indicators on which it lost points."""
    reasons: dict[str, str]
    """Models' own words on the checkpoints that it missed."""


def feedback(result: Result, entries: Sequence[Entry]) -> Iterator[tuple[str, bytes]]:
    writer, files = _Writer(result, entries), feedback_files(result.evidence.campaign.testers)
    for standing in result.standings:
        yield files[standing.tester], page.render("feedback.html", ["feedback.css"], **writer.view(standing))


class _Writer:
    def __init__(self, result: Result, entries: Sequence[Entry]) -> None:
        self.result, self.evidence, self.writing = result, result.evidence, result.evidence.writing
        self.changes = advice.changes(result)
        self.spans = advice.spans(self.writing) if self.writing else {}
        self.entry_of = {key: entry for entry in entries for key in entry.bug.items}
        self.pay = {one.tester: one for one in result.payouts}
        self.ranked = sum(one.rank is not None for one in result.standings)
        self.medians = {
            name: median(known)
            for name in self.evidence.findings
            if (known := [value for one in result.standings if (value := one.dimensions[name]) is not None])
        }
        # Words that recur from page to page are put together once.
        self.gap, self.lost = cache(self._gap), cache(self._lost)

    def view(self, standing: Standing) -> dict[str, Any]:
        tester, evidence = standing.tester, self.evidence
        language = evidence.campaign.languages[tester]
        items = sorted(evidence.campaign.reports[tester], key=lambda one: (one.kind, one.source.row or 0))
        own = {item.key: self._own(item, language) for item in items}
        return {
            "language": language,
            "say": prompts.data("words/feedback")[language],
            "standing": standing,
            "ranked": self.ranked,
            "provisional": self.result.provisional,
            "dimensions": [self._dimension(standing, name) for name in evidence.findings],
            "pay": self.pay.get(tester),
            "currency": self.result.scoring.pay.currency if self.result.scoring.pay else "",
            "changes": [self._change(change, own, language) for change in self.changes[tester]],
            "coverage": self._coverage(standing, own, language),
            "bugs": self._bugs(items, own),
            "checklist": self._checklist(items, language),
            "items": list(own.values()),
        }

    def _dimension(self, standing: Standing, name: str) -> dict[str, Any]:
        findings = self.evidence.findings[name]
        given = findings.scores.get(standing.tester) if isinstance(findings, Scores) else None
        return {
            "name": name,
            "type": findings.type,
            "value": standing.dimensions[name],
            "median": self.medians.get(name),
            "feedback": given.feedback if given else "",
        }

    def _own(self, item: Item, language: Language) -> Own:
        filed = item.kind, item.source.row, item.id, item.headline, self.evidence.status(item)
        if not (writing := self.writing):
            return Own(*filed, None, 0, "", {})
        marks, spans = writing.marks[item.key], self.spans[item.kind]
        weak = [self.lost(one, marks[span], language) for one, span in spans.items() if FAILED in marks[span]]
        reasons = _models_reasons(item, writing, language)
        return Own(*filed, points(item, writing), len(marks), " · ".join(weak), reasons)

    def _lost(self, indicator: str, marks: str, language: Language) -> str:
        assert self.writing
        name = next(one.name for one in self.writing.rubric.indicators if one.id == indicator)
        return f"{name.say(language)} −{marks.count(FAILED)}"

    def _change(self, change: advice.Change, own: dict[str, Own], language: Language) -> dict[str, Any]:
        def example(item: Item) -> tuple[Own, list[str], dict[str, str]]:
            assert self.writing
            marks = self.writing.marks[item.key][self.spans[item.kind][change.indicator.id]]
            reasons = [
                own[item.key].reasons.get(checkpoint.id) or checkpoint.unmet.say(language)
                for checkpoint, mark in zip(change.indicator.checkpoints, marks, strict=True)
                if mark == FAILED
            ]
            excerpt = {
                name: text[:EXCERPT] + "…" * (len(text) > EXCERPT) for name, text in item.content.items()
            }
            return own[item.key], list(dict.fromkeys(reasons)), excerpt

        return {
            "name": change.indicator.name.say(language),
            "fixes": [one.fix.say(language) for one in change.checkpoints],
            "count": len(change.items),
            "gain": change.gain,
            "examples": list(map(example, change.items[:EXAMPLES])),
        }

    def _coverage(self, standing: Standing, own: dict[str, Own], language: Language) -> dict[str, Any] | None:
        for name, found in self.evidence.findings.items():
            if isinstance(found, Coverage) and standing.dimensions[name] is not None:
                covered = self.evidence.covered(standing.tester)
                gaps = [number for number, point in enumerate(found.points) if point.id not in covered]
                return {
                    "total": len(found.points),
                    "covered": [
                        (point.text, _rows(covered[point.id]))
                        for point in found.points
                        if point.id in covered
                    ],
                    "gaps": Markup("".join([self.gap(number, language) for number in gaps[:GAPS]])),
                    "unlisted": max(0, len(gaps) - GAPS),
                    "gain": advice.gain(self.result, standing, name, 100),
                }
        return None

    def _gap(self, number: int, language: Language) -> str:
        coverage = self.evidence.coverage
        assert coverage
        point = coverage.points[number]
        scenario = coverage.scenarios[point.id].say(language) if point.id in coverage.scenarios else ""
        return page.templates.get_template("gap.html").render(point=point, scenario=scenario)

    def _bugs(self, items: list[Item], own: dict[str, Own]) -> list[dict[str, Any]]:
        """Each bug once, under the tester's own titles, the rarest first."""
        filings: defaultdict[str, list[Item]] = defaultdict(list)
        for item in items:
            if entry := self.entry_of.get(item.key):
                earns = entry.shelf == "bug" and self.evidence.counts(item)
                filings[entry.bug.id if earns else item.key].append(item)
        bugs = []
        for name, (first, *others) in filings.items():
            entry, earns = self.entry_of[first.key], name != first.key
            bugs.append(
                {
                    "filings": [own[item.key] for item in (first, *others)],
                    "status": entry.status if earns else own[first.key].status,
                    "finders": len(entry.finders) if earns and entry.worth is not None else None,
                    "worth": entry.worth if earns else 0,
                }
            )
        return sorted(bugs, key=lambda bug: -(bug["worth"] or 0))

    def _checklist(self, items: list[Item], language: Language) -> list[tuple[str, str, int]]:
        """Each checkpoint that was missed: its indicator, its fix and how often."""
        if not (writing := self.writing):
            return []
        missed = advice.missed(items, writing)
        return [
            (indicator.name.say(language), checkpoint.fix.say(language), missed[checkpoint.id])
            for indicator in writing.rubric.indicators
            for checkpoint in indicator.checkpoints
            if missed[checkpoint.id]
        ]


def _models_reasons(item: Item, writing: Writing, language: Language) -> dict[str, str]:
    """A grading prompt holds one tester's items only, so these may be shown; a reviewer's may not."""
    if item.key not in writing.hearings:
        return {}
    overruled = writing.overruled.get(item.key, {})
    return {
        one.checkpoint.id: one.reason
        for one in explain(item, writing, language)
        if one.passed is False and one.checkpoint.id not in overruled and not one.checkpoint.measured
    }


def _rows(items: list[Item]) -> str:
    return ", ".join(str(row) for row in sorted(item.source.row for item in items if item.source.row))
