"""The tester that the path of each report names."""

from collections import Counter, defaultdict
from itertools import takewhile
from pathlib import PurePosixPath

from crowdjudge.tools.readers.names import bare, folded, is_part, resembles
from crowdjudge.tools.readers.reports import Report

ASK = "say what names the tester in reading.tester_from, or map it in reading.testers"


class Paths:
    """The folders that all the reports share name nobody. Below them, the first real name is the tester."""

    def __init__(self, reports: list[Report]) -> None:
        self._reports = reports
        # A stray file at the top must not make a tester of the folder that holds everyone.
        depth = min((len(_folders(report)) for report in reports if report.entries), default=0)
        self._common = _shared([path for report in reports if len(path := _folders(report)) >= depth])
        self.shared_folder = "".join(self._common[-1:])
        self._steps = {report.file.name: self._steps_of(report) for report in reports}

    def first(self, report: Report) -> str:
        return "".join(self._steps_of(report)[:1])

    def names(self, source: str) -> dict[str, str]:
        """By file; empty where the path names nobody. `source` is the setting `tester_from`."""
        stems = {report.file.name: PurePosixPath(report.file.name).stem for report in self._reports}
        if source == "file":
            return {file: bare(stem) or stem for file, stem in stems.items()}
        if source == "folder":
            below = {each.file.name: _folders(each)[len(self._common) :] for each in self._reports}
            return {file: next(filter(bare, folders), self.shared_folder) for file, folders in below.items()}
        names = self._by_steps(may_doubt=source == "auto")
        # A stem loses words such as "bugs" only in a campaign where that brings a tester's files together.
        by_stem = {file: stem for file, stem in stems.items() if self._steps[file] == [bare(stem)]}
        if len({folded(names[file]) for file in by_stem}) == len(set(map(folded, by_stem.values()))):
            names |= by_stem
        return names

    def _steps_of(self, report: Report) -> list[str]:
        """The folders and the stem that could name a tester, from the top down."""
        folders = _folders(report)
        below = folders[len(_shared([folders, self._common])) :]
        names = map(bare, [*below, PurePosixPath(report.file.name).stem])
        return [name for name in names if name and not is_part(name, "rounds")]

    def _by_steps(self, *, may_doubt: bool) -> dict[str, str]:
        names = {file: "".join(steps[:1]) for file, steps in self._steps.items()}
        folders = defaultdict(list)
        for report in self._reports:
            folders[names[report.file.name]].append(report)
        places = Counter(
            name for _, name in {tuple(steps[:2]) for steps in self._steps.values() if steps[1:]}
        )
        for folder, reports in folders.items():
            if not all(self._steps[report.file.name][1:] for report in reports):
                continue
            inner = [(self._steps[report.file.name][1], report) for report in reports]
            if _holds_testers(folder, inner):
                for name, report in inner:
                    # Number 1 of one class is not number 1 of another.
                    is_taken = places[name] > 1 and is_part(folder, "groups")
                    names[report.file.name] = f"{folder}/{name}" if is_taken else name
            elif may_doubt and _may_hold_testers(folder, inner, places):
                reports[0].note("unreadable", f'the files in "{folder}" were read as one tester\'s; {ASK}')
        return names


def _holds_testers(folder: str, inner: list[tuple[str, Report]]) -> bool:
    if _is_personal(folder, inner):
        return False
    signed = {name for name, report in inner if resembles(name, report.main_author)}
    return is_part(folder, "groups") or len(signed) > 1


def _may_hold_testers(folder: str, inner: list[tuple[str, Report]], places: Counter[str]) -> bool:
    """Files of one kind under several names could be one tester's features, or several testers."""
    authors = {report.main_author for _, report in inner} - {""}
    kinds = Counter(
        kind for _, kind in {(name, entry.kind) for name, report in inner for entry in report.entries}
    )
    if _is_personal(folder, inner) or max(kinds.values(), default=0) < 2 or len(authors) == 1:
        return False
    # A name that other folders use too is a feature's.
    return bool(authors) or all(places[name] == 1 for name, _ in inner)


def _is_personal(folder: str, inner: list[tuple[str, Report]]) -> bool:
    return any(
        resembles(folder, report.main_author) or (resembles(folder, name) and not name.isdigit())
        for name, report in inner
    )


def _folders(report: Report) -> list[str]:
    path = report.file.root / report.file.name
    return [part[:-4] if part.lower().endswith(".zip") else part for part in path.parts[:-1]]


def _shared(paths: list[list[str]]) -> list[str]:
    return [parts[0] for parts in takewhile(lambda parts: len(set(parts)) == 1, zip(*paths, strict=False))]
