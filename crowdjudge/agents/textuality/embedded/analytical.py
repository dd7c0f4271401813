"""Rules on what the words say about the interface, the user's actions and the app's response."""

import re

from crowdjudge.agents.textuality.embedded.draft import Draft, rule
from crowdjudge.agents.textuality.embedded.passage import PHRASES, WORDS, Passage, read
from crowdjudge.agents.textuality.embedded.steps import split_steps

# A capital within a sentence, or a menu path, marks a label as quotation marks do.
_LABEL = re.compile(r" (?<=[a-z] )[A-Z]\w|>|→")
_VALUE = re.compile(r"[:：=] ?\S|@|\d")


@rule
def names_feature(draft: Draft) -> bool:
    return len(draft.title.own | read(draft.item.module).own) > 1 or draft.title.has("action")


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
    gestures = sum(step.has("action") for step in draft.steps)
    return 2 * gestures >= len(draft.steps) > 0 and not any(map(_is_vague, draft.actions))


@rule
def input_given(draft: Draft) -> bool:
    typed = [step for step in draft.actions if step.has("typing") and any(map(_types, step.clauses))]
    if not typed:
        return bool(draft.steps)
    data = split_steps(draft.item.data)[1]
    return any(map(_has_value, typed)) or any(not line.has("action") for line in data)


@rule
def self_contained(draft: Draft) -> bool:
    return bool(draft.steps) and draft.result.given and draft.environment.given


@rule
def states_purpose(draft: Draft) -> bool:
    parts = draft.title, draft.description
    telling = "claim" if draft.item.kind == "case" else "symptom"
    return any(len(part.own) > 3 or (part.own and part.has(telling)) for part in parts)


@rule
def response_given(draft: Draft) -> bool:
    return draft.result.given and draft.result.text != draft.expected.text


@rule
def names_symptom(draft: Draft) -> bool:
    result = draft.result
    return result.has("symptom") or draft.title.has("symptom") or len(result.own - WORDS["failure"]) >= 3


@rule
def response_detail(draft: Draft) -> bool:
    result = draft.result
    return result.quotes or result.figures or (result.has("visible") and len(result.own) > 3)


def _is_vague(step: Passage) -> bool:
    if step.has("vague") and read(step.unquoted).has("vague"):
        return True
    goal = PHRASES["goal"]
    return bool(goal.search(step.text.lower())) and any(
        goal.match(one.text.lower()) and not one.has("gesture") for one in step.clauses
    )


def _types(clause: Passage) -> bool:
    """Unlike "tap the input box" and "enter the home page"."""
    arrives = "enter" in clause.words and clause.has("screen") and not clause.has("control")
    return clause.has("typing") and not clause.has("gesture") and not arrives


def _has_value(passage: Passage) -> bool:
    return passage.quotes or bool(_VALUE.search(passage.text) or _LABEL.search(passage.text))
