"""Files whose names differ only as versions of one file do, such as `ana.csv` and `ana_v2.csv`."""

from collections import defaultdict

from crowdjudge.domain.campaign import Kind
from crowdjudge.tools.readers.names import folded, unversioned
from crowdjudge.tools.readers.reports import Report, setting_for


def join_versions(names: dict[str, str], work: list[Report], chosen: dict[str, str]) -> dict[str, str]:
    """The files that belong to a shorter name than their own, each with that name.

    Two such names that hold the same kind of item may be two versions or two people, which is noted.
    """
    families = defaultdict(list)
    for report in work:
        file = report.file.name
        if (root := unversioned(names.get(file, ""))) and setting_for(chosen, file) is None:
            families[root].append(report)
    joined = {}
    for family in families.values():
        family.sort(key=lambda report: len(folded(names[report.file.name])))
        base = names[family[0].file.name]
        holders: dict[Kind, str] = {}
        for report in family:
            file, name = report.file.name, names[report.file.name]
            is_base = folded(name) == folded(base)
            if not is_base and setting_for(chosen, name) is not None:
                continue
            others = [holders.setdefault(kind, file) for kind in sorted({e.kind for e in report.entries})]
            if rival := next((other for other in others if folded(names[other]) != folded(name)), None):
                report.note(
                    "unreadable",
                    f"it may be another version of {rival}; ignore one in reading.kinds, "
                    f'or say who "{name}" is in reading.testers',
                )
            elif not is_base:
                joined[file] = base
    return joined
