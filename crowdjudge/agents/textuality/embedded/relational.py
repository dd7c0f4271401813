"""Rules on the parts that an item must have: steps, environment, precondition, result and evidence."""

import re

from crowdjudge.agents.textuality.embedded.draft import Draft, rule
from crowdjudge.agents.textuality.embedded.passage import WORDS, read

_ASPECTS = "system", "device", "hardware", "tool", "setting"
_CLAUSE = re.compile(r"[,，;；。>→]|\. | and | then |然后|再")
_MINIMUM = re.compile(
    r"≥|>=|以上|至少|不低于|最低|at least|minimum|(?:or|and) (?:above|later|higher|newer|up)\b|\d\+(?![\w ]*\w)",
    re.I,
)
_EVIDENCE = re.compile(
    r"https?://|\.(?:png|jpe?g|gif|bmp|webp|heic|mp4|mov|webm|avi|mkv|log|txt|har|pdf|zip)\b", re.I
)
_OWN_DISK = re.compile(r"[a-z]:[\\/]|file:|~/|/(?:users|home)/", re.I)


@rule
def steps_given(draft: Draft) -> bool:
    return bool(draft.steps)


@rule
def numbered(draft: Draft) -> bool:
    return bool(draft.steps and draft.numbers)


@rule
def in_order(draft: Draft) -> bool:
    if not draft.numbers:
        return len(draft.steps) > 1
    return bool(draft.steps) and draft.numbers == list(range(1, len(draft.numbers) + 1))


@rule
def several_steps(draft: Draft) -> bool:
    return len({step.words for step in draft.actions}) > 1


@rule
def one_action_each(draft: Draft) -> bool:
    clauses = (_CLAUSE.split(step.unquoted) for step in draft.steps)
    crowded = (sum(read(one).has("action") for one in step) > 2 for step in clauses if len(step) > 2)
    return bool(draft.steps) and not any(crowded)


@rule
def names_platform(draft: Draft) -> bool:
    environment = read(draft.item.environment)
    return environment.given and (environment.figures or any(map(environment.has, _ASPECTS)))


@rule
def detailed_environment(draft: Draft) -> bool:
    return sum(map(read(draft.item.environment).has, _ASPECTS)) > 1


@rule
def exact_environment(draft: Draft) -> bool:
    environment = read(draft.item.environment)
    return environment.figures and not _MINIMUM.search(environment.text)


@rule
def precondition_given(draft: Draft) -> bool:
    return draft.precondition.given


@rule
def starting_state(draft: Draft) -> bool:
    text = draft.precondition
    return text.given and (text.has("screen") or text.has("state") or len(text.own - WORDS["action"]) > 1)


@rule
def expected_given(draft: Draft) -> bool:
    return draft.expected.given and draft.expected.text != draft.item.steps


@rule
def expected_checkable(draft: Draft) -> bool:
    expected, item = draft.expected, draft.item
    if not expected.given or len(expected.own) < 2:
        return False
    if expected.has("visible") or expected.figures:
        return True
    # "Add a note" answered by "note added successfully" leaves open how anyone would know.
    return not expected.has("approval") and len(expected.beyond(f"{item.title}\n{item.steps}")) > 1


@rule
def filed(draft: Draft) -> bool:
    item = draft.item
    return bool(item.id and (item.priority or item.severity))


@rule
def outcome_recorded(draft: Draft) -> bool:
    item = draft.item
    return (
        draft.result.given if item.kind == "defect" else read(item.outcome).given or read(item.actual).given
    )


@rule
def attached(draft: Draft) -> bool:
    return bool(draft.item.attachments)


@rule
def attachment_viewable(draft: Draft) -> bool:
    return any(one.image or _EVIDENCE.search(one.name) for one in draft.item.attachments)


@rule
def attachment_portable(draft: Draft) -> bool:
    return any(one.image or not _OWN_DISK.match(one.name) for one in draft.item.attachments)
