"""One question about many subjects: reuse what is stored, batch the rest, and halve a batch that fails."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from queue import SimpleQueue
from typing import Generic, NamedTuple

from crowdjudge.domain.usage import Usage
from crowdjudge.tools import progress
from crowdjudge.tools.gateway import reply
from crowdjudge.tools.gateway.answers import Answers
from crowdjudge.tools.gateway.client import Client, NoReply
from crowdjudge.tools.gateway.meter import GiveUp
from crowdjudge.tools.gateway.prompt import FRAME, compose, dumps, schema
from crowdjudge.tools.gateway.question import A, Question, Subject
from crowdjudge.tools.logs import log

TRIES_ALONE = 4
HOPELESS = 60
"""Failed requests in a row, after which the rest are not sent."""


class Task(NamedTuple):
    keys: list[str]
    tries: int = 0
    complaint: str = ""


@dataclass
class Inquiry(Generic[A]):
    """Subjects go by their storage key here, so that equal ones are asked once."""

    question: Question[A]
    client: Client
    store: Answers
    answers: dict[str, A] = field(default_factory=dict)
    causes: dict[str, str] = field(default_factory=dict)
    _subjects: dict[str, Subject] = field(default_factory=dict)

    def recall(self, subjects: Iterable[Subject]) -> dict[str, str]:
        """Load the stored answers. Gives each subject's storage key."""
        asked = self.question
        fixed = [self.client.seat.identity, FRAME, asked.name, asked.instructions, asked.history]
        prefix = _hash([*fixed, dict(asked.reference), schema(asked.answer, 1)])
        keys = {}
        for subject in subjects:
            keys[subject.key] = key = _hash(
                [prefix, subject.group, dict(subject.data), dict(subject.reference)]
            )
            self._subjects[key] = subject
        for key, value in self.store.get(list(self._subjects)).items():
            with suppress(reply.BadReply):
                self.answers[key] = reply.accept(value, asked, self._subjects[key])
        return keys

    def batches(self, most: int, characters: int) -> list[list[str]]:
        """Made from content alone, so the order of rows has no say. Like subjects go together."""
        groups: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for key, subject in self._subjects.items():
            if key not in self.answers:
                groups[subject.group].append((dumps(dict(subject.data)), key))
        batches = [
            batch for group in groups.values() for batch in self._pack(sorted(group), most, characters)
        ]
        # The longest go first, so that all slots end together. The key mixes the groups, so that one
        # group's failures do not look like an outage.
        return sorted(batches, key=lambda batch: (-len(batch), batch[0]))

    def estimate(self, batches: list[list[str]]) -> Usage:
        usage, asked = Usage(), self.question
        for batch in batches:
            prompt = compose(asked, [self._subjects[key] for key in batch])
            usage += self.client.likely(prompt, asked.answer_tokens * len(batch))
            self.answers |= {key: asked.guess(self._subjects[key]) for key in batch if asked.guess}
        return usage

    def run(self, batches: list[list[str]], stage: str) -> None:
        finished: SimpleQueue[Future[list[Task]]] = SimpleQueue()
        pool = ThreadPoolExecutor(self.client.seat.provider.concurrency)
        tasks, running = [Task(batch) for batch in batches], 0
        try:
            while True:
                progress.report(stage, len(self.answers) + len(self.causes), len(self._subjects))
                for task in tasks:
                    pool.submit(self._attempt, task).add_done_callback(finished.put)
                if not (running := running + len(tasks)):
                    return
                tasks, running = finished.get().result(), running - 1
        finally:
            pool.shutdown(cancel_futures=True)

    def _attempt(self, task: Task) -> list[Task]:
        """Gives what must be asked next."""
        if cause := self.client.given_up.get(self.question.name):
            return self._leave(task, cause)
        subjects = [self._subjects[key] for key in task.keys]
        try:
            prompt = compose(self.question, subjects, task.complaint)
            self.client.send(prompt, self.question.answer_tokens * len(subjects), partial(self._keep, task))
        except GiveUp as error:
            self.client.given_up[self.question.name] = str(error)
            return self._leave(task, str(error))
        except (reply.BadReply, NoReply) as error:
            return self._again(task, error)
        return []

    def _keep(self, task: Task, text: str) -> None:
        valid = reply.read(text, self.question, [self._subjects[key] for key in task.keys])
        answers = dict(zip(task.keys, valid, strict=True))
        self.store.put({key: one.model_dump(mode="json", by_alias=True) for key, one in answers.items()})
        self.answers.update(answers)
        self.client.failures[self.question.name] = 0

    def _again(self, task: Task, error: reply.BadReply | NoReply) -> list[Task]:
        log().info("no valid answer", model=self.client.seat.name, task=self.question.name, cause=str(error))
        self.client.failures[self.question.name] += error.attempts if isinstance(error, NoReply) else 1
        if self.client.failures[self.question.name] >= HOPELESS:
            self.client.given_up[self.question.name] = str(error)
        elif half := len(task.keys) // 2:
            return [Task(task.keys[:half]), Task(task.keys[half:])]
        elif isinstance(error, reply.BadReply) and task.tries + 1 < TRIES_ALONE:
            return [Task(task.keys, task.tries + 1, f"{error.detail} (try {task.tries + 1})")]
        return self._leave(task, str(error))

    def _leave(self, task: Task, cause: str) -> list[Task]:
        self.causes.update(dict.fromkeys(task.keys, cause))
        return []

    def _pack(self, group: list[tuple[str, str]], most: int, characters: int) -> Iterator[list[str]]:
        batch: list[str] = []
        length = 0
        for text, key in group:
            own = len(text) + len(dumps(dict(self._subjects[key].reference)))
            if batch and (len(batch) == most or length + own > characters):
                yield batch
                batch, length = [], 0
            batch.append(key)
            length += own
        yield batch


def _hash(value: object) -> str:
    return hashlib.sha256(dumps(value).encode(errors="replace")).hexdigest()
