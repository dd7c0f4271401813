"""Rules on what the words say about the interface, the user's actions and the app's response."""

import re

from crowdjudge.agents.textuality.embedded.draft import Draft, rule
from crowdjudge.agents.textuality.embedded.passage import WORDS, Passage, read
from crowdjudge.agents.textuality.embedded.steps import split_steps

# A capital within a sentence, or a menu path, marks a label as quotation marks do.
_LABEL = re.compile(r"[a-z] [A-Z]|[>→]")
_GOAL = re.compile(r"(?:^|[,，] ?)(?:use|test|try|使用|测试|尝试)(?![a-z])", re.IGNORECASE)
_VALUE = re.compile(r"[:：=] ?\S|@|\d")


@rule
def names_feature(draft: Draft) -> bool:
    return len(draft.title.own | read(draft.item.module).own) > 1


@rule
def names_screen(draft: Draft) -> bool:
    parts = draft.precondition, *draft.steps
    return bool(draft.steps) and (
        read(draft.item.module).given
        or draft.steps[0].has("launch")
        or any(part.has("screen") for part in parts)
    )


@rule
def names_target(draft: Draft) -> bool:
    return any(step.has("action") and (len(step.own) > 1 or step.quotes) for step in draft.actions)


@rule
def identifies_control(draft: Draft) -> bool:
    return any(step.has("control") or step.quotes or _LABEL.search(step.text) for step in draft.actions)


@rule
def result_on_screen(draft: Draft) -> bool:
    result = draft.result
    return len(result.own) > 1 and (result.has("visible") or result.has("screen") or result.quotes)


@rule
def has_action(draft: Draft) -> bool:
    return any(step.has("action") for step in draft.steps)


@rule
def concrete_actions(draft: Draft) -> bool:
    return bool(draft.steps) and all(map(_is_concrete, draft.actions))


@rule
def input_given(draft: Draft) -> bool:
    typed = [step for step in draft.actions if step.has("typing") and not step.has("screen")]
    if not typed:
        return bool(draft.steps)
    data = [read(line) for line in split_steps(draft.item.data)[1]]
    return any(map(_has_value, typed)) or any(line.given and not line.has("action") for line in data)


@rule
def self_contained(draft: Draft) -> bool:
    return bool(draft.steps) and draft.result.given and read(draft.item.environment).given


@rule
def states_purpose(draft: Draft) -> bool:
    description = read(draft.item.description)
    return len(draft.title.own | description.own) >= 3


@rule
def response_given(draft: Draft) -> bool:
    return draft.result.given and draft.result.text != draft.expected.text


@rule
def names_symptom(draft: Draft) -> bool:
    result = draft.result
    return (result.has("symptom") or draft.title.has("symptom")) and len(result.own) > 1


@rule
def response_detail(draft: Draft) -> bool:
    result = draft.result
    return result.quotes or result.figures or (result.has("visible") and len(result.own) > 3)


def _is_concrete(step: Passage) -> bool:
    vague = step.has("vague") and read(step.unquoted).has("vague")
    return (
        not vague
        and not _GOAL.search(step.text)
        and (step.has("action") or step.has("visible") or _has_value(step))
    )


def _has_value(passage: Passage) -> bool:
    return passage.quotes or bool(_VALUE.search(passage.text) or _LABEL.search(passage.text))
