"""Who wrote what: by folder, by file or, in an export, by its tester column."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from pathlib import PurePosixPath

from crowdjudge.domain.settings.reading import Reading
from crowdjudge.tools.readers.layout.entries import Entry
from crowdjudge.tools.readers.names import bare, folded, is_part, resembles
from crowdjudge.tools.readers.reports import Report, setting_for

_ASK = "say what names the tester in reading.tester_from, or map it in reading.testers"


class Testers:
    """Names every report, and notes on the report where that is in doubt."""

    def __init__(self, reports: list[Report], settings: Reading) -> None:
        self._settings = settings
        work = [report for report in reports if report.is_work]
        read = [_folders(report) for report in work if report.entries] or [
            _folders(report) for report in work
        ]
        depth = min(map(len, read), default=0)
        self._common = list(_shared([folders for each in work if len(folders := _folders(each)) >= depth]))
        self._authors = {report.file.name: _authors(report) for report in work}
        self._names = self._by_path(work)
        self._exports = self._find_exports(work)
        self._name_the_rest(work)
        spellings = [*sorted(self._names.values()), *self._column_names(work)]
        self._spelling = {folded(name): name for name in reversed(spellings)}
        # An export may call a tester what that tester's own files call them.
        for file, name in sorted(self._names.items()):
            if file not in self._exports and resembles(name, author := self._main_author(file)):
                self._spelling.setdefault(author, name)

    def of_file(self, report: Report) -> str:
        """Empty for an export, and where the path does not tell."""
        file = report.file.name
        if chosen := setting_for(self._settings.testers, file):
            return chosen
        if file in self._exports or self._settings.tester_from == "sheet":
            return ""
        return self._final(self._names[file] if file in self._names else "".join(self._steps(report)[:1]))

    def of_entries(self, report: Report) -> Iterator[tuple[str, Entry]]:
        owner, final, lost = self.of_file(report), cache(self._final), []
        for entry in report.entries:
            if self._settings.tester_from == "sheet":
                name = bare(entry.source.sheet) or PurePosixPath(report.file.name).stem
            else:
                name = entry.author
            if tester := owner or final(name):
                yield tester, entry
            else:
                lost.append(entry.source)
        for source in lost if len(lost) < len(report.entries) else []:
            report.note(
                "unreadable", "it names no tester; fill in the tester column", source.sheet, source.row
            )
        if lost and len(lost) == len(report.entries):
            report.note(
                "unreadable",
                "it names no tester; name the column in reading.columns, or the file in reading.testers",
            )

    def _final(self, name: str) -> str:
        name = self._spelling.setdefault(folded(name), name)
        return setting_for(self._settings.testers, name) or name

    def _main_author(self, file: str) -> str:
        authors = self._authors[file]
        return next((name for name, count in authors.items() if 2 * count > authors.total()), "")

    def _steps(self, report: Report) -> list[str]:
        """The folders and the stem that could name a tester, from the top down."""
        folders = _folders(report)
        below = folders[len(_shared([folders, self._common])) :]
        names = map(bare, [*below, PurePosixPath(report.file.name).stem])
        return [name for name in names if name and not is_part(name, "rounds")]

    def _by_path(self, work: list[Report]) -> dict[str, str]:
        stems = {report.file.name: PurePosixPath(report.file.name).stem for report in work}
        if self._settings.tester_from == "folder":
            below = {
                each.file.name: [*_folders(each)[len(self._common) :], *self._common[-1:]] for each in work
            }
            return {file: next(filter(bare, folders), folders[0]) for file, folders in below.items()}
        if self._settings.tester_from == "file":
            return {file: bare(stem) or stem for file, stem in stems.items()}
        steps = {report.file.name: self._steps(report) for report in work}
        tops = defaultdict(list)
        for report in work:
            tops[folded("".join(steps[report.file.name][:1]))].append(report)
        names, grouped = {}, {}
        in_folders = sum(bool(each[1:]) for each in steps.values())
        for reports in tops.values():
            is_group = self._is_group(reports, steps, alone=len(reports) == in_folders)
            for file in (report.file.name for report in reports):
                names[file] = "".join(steps[file][1:2] if is_group and steps[file][1:] else steps[file][:1])
                if is_group:
                    grouped[file] = steps[file][0]
        # Number 1 of one class is not number 1 of another.
        groups = Counter(name for name, _ in {(names[file], group) for file, group in grouped.items()})
        for file, group in grouped.items():
            if groups[names[file]] > 1 and is_part(group, "groups"):
                names[file] = f"{group}/{names[file]}"
        # A stem loses words such as "bugs" only in a campaign where that brings a tester's files together.
        by_stem = {file: stem for file, stem in stems.items() if names[file] and names[file] == bare(stem)}
        if len({folded(names[file]) for file in by_stem}) == len(set(map(folded, by_stem.values()))):
            names |= {file: stem for file, stem in by_stem.items() if len(steps[file]) == 1}
        return names

    def _is_group(self, reports: list[Report], steps: dict[str, list[str]], *, alone: bool) -> bool:
        """Whether a folder holds the files of several testers, and is not one tester's own."""
        inner = {each.file.name: steps[each.file.name][1] for each in reports if steps[each.file.name][1:]}
        if not inner:
            return False
        folder = steps[next(iter(inner))][0]
        authors = {file: author for file in inner if (author := self._main_author(file))}
        if any(resembles(folder, name) for name in (*authors.values(), *inner.values())):
            return False
        if is_part(folder, "groups") or any(resembles(inner[file], name) for file, name in authors.items()):
            return True
        several = len(set(inner.values()))
        if several > 1 and (len(set(authors.values())) >= several or (alone and several > 2 and not authors)):
            reports[0].note("unreadable", f'the files in "{folder}" were read as one tester\'s; {_ASK}')
        return False

    def _find_exports(self, work: list[Report]) -> set[str]:
        read = [report for report in work if report.entries]
        if self._settings.tester_from != "auto":
            return {report.file.name for report in work if self._settings.tester_from == "column"}
        names = {each.file.name: folded(bare(self._names[each.file.name])) for each in read}
        # Dragging a cell down numbers the author afresh in each row, which makes no crowd.
        crowds = {file for file in names if sum(count > 1 for count in self._authors[file].values()) > 2}
        is_alone = len(set(names.values()) - {""}) <= 1
        exports = set()
        for report in read:
            file = report.file.name
            if len(self._authors[file]) < 2 or resembles(names[file], self._main_author(file)):
                continue
            if not names[file] or is_alone or len(crowds) == len(read):
                exports.add(file)
            elif file in crowds and not setting_for(self._settings.testers, file):
                report.note("unreadable", f"it names several testers, but was read as one tester's; {_ASK}")
        shared = {names[file] for file in exports}
        return exports | {file for file, name in names.items() if exports and name in shared | {""}}

    def _name_the_rest(self, work: list[Report]) -> None:
        """Files such as `cases.xlsx`, whose paths name nobody."""
        rest = [each.file.name for each in work if not self._names[each.file.name]]
        known = {folded(name): name for name in self._names.values()}
        authors = {self._main_author(file) for file in rest} - {""}
        for file in rest:
            if self._exports or (len(rest) == len(work) and len(authors) > 1):
                self._exports.add(file)
            elif (
                len(rest) == len(work)
                and self._common
                and (rest[1:] or bare(PurePosixPath(file).parent.name))
            ):
                self._names[file] = self._common[-1]
            else:
                self._names[file] = known.get(self._main_author(file)) or PurePosixPath(file).stem
        self._names = {file: name for file, name in self._names.items() if file not in self._exports}

    def _column_names(self, work: list[Report]) -> list[str]:
        """The names in the exports, the commonest spelling first."""
        owned = {
            self._main_author(file)
            for file, name in self._names.items()
            if resembles(name, self._main_author(file))
        }
        names = Counter(
            entry.author for each in work if each.file.name in self._exports for entry in each.entries
        )
        return [
            name for name in sorted(names, key=lambda name: (-names[name], name)) if folded(name) not in owned
        ]


def _folders(report: Report) -> list[str]:
    path = report.file.root / report.file.name
    return [part[:-4] if part.lower().endswith(".zip") else part for part in path.parts[:-1]]


def _authors(report: Report) -> Counter[str]:
    return Counter(map(folded, filter(None, (entry.author for entry in report.entries))))


def _shared(paths: list[list[str]]) -> list[str]:
    return [parts[0] for parts in takewhile(lambda parts: len(set(parts)) == 1, zip(*paths, strict=False))]
