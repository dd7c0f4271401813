"""A judge: a verdict for every checkpoint that code does not measure, and a reason for each indicator."""

import random
from collections.abc import Sequence
from itertools import groupby
from typing import Annotated, Any

from langchain_core.runnables.config import ContextThreadPoolExecutor
from pydantic import Field, create_model

from crowdjudge.agents.desk import Desk
from crowdjudge.agents.textuality.model.items import Items
from crowdjudge.domain.base import Model
from crowdjudge.domain.campaign import Item, Kind
from crowdjudge.domain.findings import FAILED, PASSED
from crowdjudge.domain.panel import Opinion
from crowdjudge.domain.rubric import Checkpoint, Rubric
from crowdjudge.domain.settings.models import RoleName
from crowdjudge.tools.gateway import Question, Subject

Checklist = dict[str, list[Checkpoint]]
"""The checkpoints to ask, by indicator."""

MARKS = str.maketrans("YN", PASSED + FAILED)
REASON_TOKENS = 20
SLIP = 0.042
"""An estimate has each judge depart this often from the other's view, which makes 8% disputes."""


class ModelChecker:
    def __init__(self, desk: Desk, rubric: Rubric, role: RoleName, name: str) -> None:
        self.name = name
        self._gateway, self._items, self._rubric, self._role = desk.gateway, Items(desk), rubric, role

    def check(self, items: Sequence[Item]) -> dict[str, Opinion]:
        # Side by side, so that the provider does not idle while the last cases come in.
        with ContextThreadPoolExecutor() as pool:
            parts = [
                pool.submit(self._check, kind, [item for item in items if item.kind == kind])
                for kind in self._rubric.asked
            ]
        return {key: opinion for part in parts for key, opinion in part.result().items()}

    def _check(self, kind: Kind, items: list[Item]) -> dict[str, Opinion]:
        rubric = self._rubric
        by_indicator = groupby(rubric.asked[kind], lambda checkpoint: rubric.indicator_of[checkpoint.id].id)
        checklist = {indicator: list(checkpoints) for indicator, checkpoints in by_indicator}
        if not (checklist and items):
            return {item.key: Opinion(answers="") for item in items}
        indicators = [(one, checklist[one.id]) for one in rubric.indicators if one.id in checklist]
        form = _form(checklist)
        question = Question(
            f"check {kind}s",
            self._gateway.render("check", kind=kind, indicators=indicators),
            form,
            answer_tokens=REASON_TOKENS * len(checklist),
            guess=lambda subject: form.model_validate(_guess(checklist, f"{self._role} {subject.key}")),
        )
        subjects = (Subject(item.key, self._items.shown(item), self._items.group(item)) for item in items)
        answers = self._gateway.ask_each(self._role, question, subjects)
        return {key: _opinion(answer.model_dump(by_alias=True), checklist) for key, answer in answers.items()}


def _form(checklist: Checklist) -> type[Model]:
    """For each indicator its reason, then exactly one letter a checkpoint."""
    fields: dict[str, Any] = {}
    for number, (indicator, checkpoints) in enumerate(checklist.items()):
        letters = f"^[YN]{{{len(checkpoints)}}}$"
        fields[f"why_{number}"] = Annotated[str, Field(alias=f"{indicator} why")]
        fields[f"met_{number}"] = Annotated[str, Field(alias=indicator, pattern=letters)]
    return create_model("Check", __base__=Model, **fields)


def _opinion(said: dict[str, str], checklist: Checklist) -> Opinion:
    return Opinion(
        answers="".join(said[indicator] for indicator in checklist).translate(MARKS),
        reasons={indicator: said[f"{indicator} why"].strip() for indicator in checklist},
    )


def _guess(checklist: Checklist, seed: str) -> dict[str, str]:
    chance, said = random.Random(seed), {}
    for indicator, checkpoints in checklist.items():
        said[f"{indicator} why"] = "." * 3 * REASON_TOKENS
        said[indicator] = "".join("N" if chance.random() < SLIP else "Y" for _ in checkpoints)
    return said
