"""Whether a table lists cases or defects."""

from collections import Counter
from functools import lru_cache

from crowdjudge.domain.campaign import Kind
from crowdjudge.tools.readers.headers import NAMES, STORY, WORDS, is_among, key, mentions
from crowdjudge.tools.readers.layout.columns import is_verdict, mostly
from crowdjudge.tools.readers.layout.table import Table, is_prose
from crowdjudge.tools.readers.names import kind_named

_SIGN = {"defect": 1, "case": -1, "": 0}
# Evidence of this weight is more than a hint.
CLEAR = 2


def own_evidence(table: Table) -> float:
    """What the headers and ids say: above zero for defects, and below for cases."""
    leads = {at: label for at, label in table.labels.items() if label.field in NAMES | {"id"}}
    if {"id", "title"} <= table.fields:  # Beside these, a column such as "Defects" holds references.
        leads = {at: label for at, label in leads.items() if label.field != "item" or not _refers(table, at)}
    most = max((len(table.values[at]) for at in leads), default=0) or 1
    weight = 0.0
    for at, label in leads.items():
        ids = table.values[at] if label.field == "id" else []
        about = label.about or next((kind for kind in _SIGN if _are_named(ids, kind)), "")
        # A defect often names its case, but few lists of cases have a defect in every row.
        weight += (2.5 if about == "defect" else 2) * _SIGN[about] * len(table.values[at]) / most
    return max(-4, min(4, weight))


def _refers(table: Table, at: int) -> bool:
    return not mostly(table.values[at], is_prose) and at > min(table.labels) + 1


def kind_of(table: Table, sheet: str, file: Kind | None) -> Kind | None:
    """`file` is what the file's path says. None means that nothing tells."""
    if (typed := type_column(table)) is not None:
        types = Counter(map(row_kind, table.values[typed]))
        if types["case"] or types["defect"]:
            return "case" if types["case"] >= types["defect"] else "defect"
    weight = own_evidence(table) + {"defect": 6, "case": -2, None: 0}[kind_named(sheet)]
    weight += {
        "defect": 5 if mentions(sheet or "sheet", ["sheet", "工作表"]) else 1.5,
        "case": -1.5,
        None: 0,
    }[file]
    outcomes, actual = table.under("outcome", "result"), table.under("actual")
    verdicts = list(filter(is_verdict, outcomes))
    passes = sum(
        is_among(text, "verdicts", "passed") for text in verdicts if text.lower() not in ("yes", "y", "是")
    )
    if 4 * passes > len(verdicts):
        weight -= 3
    elif file == "defect" and not kind_named(sheet) and not passes and 0 < len(verdicts) <= len(actual):
        weight += 3
    weight += 1.25 * _SIGN[kind_named(table.caption) or ""]
    texts = [label.text for at, label in table.labels.items() if table.values[at] and label.field != "tester"]
    weight += any(mentions(text, WORDS["signs"]["headers"]) for text in texts)
    weight += bool(actual and table.under("severity"))
    if not weight and actual:
        has_reporter = any(
            mentions(label.text, WORDS["signs"]["names" if label.field in NAMES else "headers"])
            for label in table.labels.values()
        )
        is_tracked = any(is_among(text, "signs", "statuses") for text in outcomes) or mostly(
            table.under("id"), lambda text: is_among(text, "signs", "ids")
        )
        is_run = (
            verdicts
            or set(actual) & set(table.under("expected"))
            or 2 * len(actual) < len(table.under("expected"))
        )
        weight = (
            -1
            if is_run
            else int(has_reporter or is_tracked or key(sheet) == "issue" or "expected" not in table.fields)
        )
    elif not weight:
        told = table.under("description", "steps")
        is_report = mostly(
            told, lambda text: any(word in text.lower() for word in ("actual", "reproduce", "实际"))
        )
        is_case = table.fields & STORY or verdicts
        weight = 1 if is_report else -1 if is_case else bool(table.under("severity") or key(sheet) == "issue")
    return None if not weight else "defect" if weight > 0 else "case"


def type_column(table: Table) -> int | None:
    """The column that tells cases from bugs row by row, as in a tracker's export."""
    for at, label in sorted(table.labels.items(), key=lambda pair: pair[1].field):
        if label.field not in ("kind", "type") or label.about:
            continue
        kinds = set(map(row_kind, set(table.values[at]))) - {""}
        # In a list of cases, "Bug" only says what the case found.
        if "case" not in kinds and own_evidence(table) <= -CLEAR:
            continue
        if kinds if label.field == "kind" else kinds - {"other"} and mostly(table.values[at], row_kind):
            return at
    return None


@lru_cache(1000)
def row_kind(text: str) -> str:
    return next((kind for kind in WORDS["kinds"] if is_among(text, "kinds", kind)), "")


def _are_named(ids: list[str], kind: str) -> bool:
    prefixes = tuple(WORDS["about"].get(kind, ()))
    return mostly(ids, lambda text: text.lower().startswith(prefixes))
