"""Decide what each row may earn, before any agent judges it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import get_args

from crowdjudge.agents.screening.copies import find_copies
from crowdjudge.agents.screening.corpus import Corpus
from crowdjudge.agents.screening.instructions import without_instructions
from crowdjudge.agents.screening.junk import find_junk
from crowdjudge.agents.screening.known import find_known
from crowdjudge.agents.screening.padding import find_padding
from crowdjudge.agents.screening.repeats import find_repeats
from crowdjudge.agents.screening.suggestions import find_suggestions
from crowdjudge.agents.screening.templates import find_templates
from crowdjudge.agents.screening.words import Row
from crowdjudge.domain.campaign import Campaign, Item
from crowdjudge.domain.screening import Flag, FlagKind, Screening, Status
from crowdjudge.domain.trees import Point


def screen(
    campaign: Campaign, points: Sequence[Point], *, form: Sequence[Item] = (), known: Sequence[str] = ()
) -> Screening:
    cleaned = {item.key: fields for item in campaign.items if (fields := without_instructions(item))}
    rows = list(map(Row.of, map(Screening(cleaned=cleaned).clean, campaign.items)))
    repeats = find_repeats(rows)
    # From here on only distinct rows count, so filing one twice sways no statistic.
    distinct = [row for row in rows if row.item.key not in repeats]
    corpus = Corpus(distinct, points)
    findings = {}
    for status, found in (
        ("template", find_templates(corpus, form, len(points))),
        ("junk", find_junk(corpus)),
        ("padding", find_padding(distinct, points)),
        ("known", find_known(distinct, known)),
        ("suggestion", find_suggestions(distinct)),
    ):
        for row, reason in found:
            findings.setdefault(row.item.key, (status, reason))
    explained = {key for key, (status, _) in findings.items() if status in ("template", "junk", "padding")}

    statuses: dict[str, Status] = {}
    flags = []
    for item in campaign.items:
        original = repeats.get(item.key, item.key)
        if item.key in cleaned:
            flags.append(_flag("instruction", item, _removed(item, cleaned[item.key])))
        if original in findings:
            statuses[item.key], reason = findings[original]
            flags.append(_flag(findings[original][0], item, reason))
        if original != item.key:
            reason = f'The row repeats "{campaign.by_key[original].headline}", and counts once.'
            flags.append(_flag("repeat", item, reason, original))
    flags.sort(key=lambda flag: get_args(FlagKind).index(flag.kind))
    return Screening(
        statuses=statuses, repeats=repeats, cleaned=cleaned, flags=[*find_copies(corpus, explained), *flags]
    )


def _flag(kind: FlagKind, item: Item, evidence: str, *matches: str) -> Flag:
    return Flag(kind=kind, tester=item.tester, items=(item.key,), other_items=matches, evidence=evidence)


def _removed(item: Item, fields: dict[str, str]) -> str:
    name, kept = next(iter(fields.items()))
    text = getattr(item, name)
    start = next((at for at, (a, b) in enumerate(zip(text, kept, strict=False)) if a != b), len(kept))
    quote = " ".join(text[start : start + min(200, len(text) - len(kept))].split())
    return f'Words to the judge in {", ".join(fields)} were left out before grading: "{quote}"'
