"""The arbiter: it hears only what the judges dispute, and thinks before it rules."""

from collections.abc import Sequence

from crowdjudge.agents.desk import Desk
from crowdjudge.agents.panel.bench import Dispute
from crowdjudge.agents.textuality.model.items import Items
from crowdjudge.domain.base import Model
from crowdjudge.domain.campaign import Item
from crowdjudge.domain.findings import FAILED, PASSED
from crowdjudge.domain.panel import Opinion, Ruling
from crowdjudge.domain.rubric import Rubric
from crowdjudge.tools.gateway import Question, Subject


class Ruled(Model):
    checkpoint: str
    thinking: str
    met: bool
    why: str


class Rulings(Model):
    rulings: list[Ruled]


class ModelArbiter:
    def __init__(self, desk: Desk, rubric: Rubric, name: str) -> None:
        self.name = name
        self._gateway, self._items, self._rubric = desk.gateway, Items(desk), rubric

    def rule(self, items: Sequence[Item], disputes: list[Dispute]) -> dict[str, dict[int, Ruling]]:
        by_key = {item.key: item for item in items}
        question = Question(
            "arbitrate", self._gateway.render("arbitrate"), Rulings, _check, answer_tokens=150
        )
        subjects = (self._subject(by_key[dispute.subject], dispute) for dispute in disputes)
        rulings = {}
        for key, answer in self._gateway.ask_each("arbiter", question, subjects).items():
            asked = [checkpoint.id for checkpoint in self._rubric.asked[by_key[key].kind]]
            rulings[key] = {
                asked.index(one.checkpoint): Ruling(answer=PASSED if one.met else FAILED, reason=one.why)
                for one in answer.rulings
            }
        return rulings

    def _subject(self, item: Item, dispute: Dispute) -> Subject:
        asked = self._rubric.asked[item.kind]
        sides = {
            asked[position].id: [self._side(item, position, opinion) for opinion in dispute.sides]
            for position in dispute.questions
        }
        questions = {asked[position].id: asked[position].question.en for position in dispute.questions}
        data = {**self._items.shown(item), "kind": item.kind, "disputed": sides}
        return Subject(item.key, data, self._items.group(item), questions)

    def _side(self, item: Item, position: int, opinion: Opinion) -> str:
        """The embedded judge has no words of its own, so the rubric's speak for it."""
        checkpoint, met = self._rubric.asked[item.kind][position], opinion.answers[position] == PASSED
        reason = opinion.reasons.get(self._rubric.indicator_of[checkpoint.id].id)
        return f"{'yes' if met else 'no'}: {reason or (checkpoint.met if met else checkpoint.unmet).en}"


def _check(subject: Subject, answer: Rulings) -> None:
    if sorted(one.checkpoint for one in answer.rulings) != sorted(subject.reference):
        raise ValueError(f"rule exactly once on each of {', '.join(subject.reference)}")
