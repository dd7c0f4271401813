"""Rules on the parts that an item must have: steps, environment, precondition, result and evidence."""

import re

from crowdjudge.agents.textuality.embedded.draft import Draft, rule
from crowdjudge.agents.textuality.embedded.passage import PHRASES, read

MOST_ACTIONS = 2

_EVIDENCE = re.compile(
    r"https?://|\.(?:png|jpe?g|gif|bmp|webp|heic|mp4|mov|webm|avi|mkv|log|txt|har|pdf|zip)\b", re.I
)
_OWN_DISK = re.compile(r"[a-z]:[\\/]|file:|~/|/(?:users|home)/", re.I)


@rule
def whole_procedure(draft: Draft) -> bool:
    rest = draft.actions[len(draft.steps) :]
    return bool(draft.steps) and not any(
        step.has("gesture") and step.beyond(draft.item.steps) for step in rest
    )


@rule
def numbered(draft: Draft) -> bool:
    return bool(draft.steps and draft.numbers)


@rule
def in_order(draft: Draft) -> bool:
    if not draft.numbers:
        return len(draft.steps) > 1 or any(PHRASES["sequence"].search(step.unquoted) for step in draft.steps)
    return bool(draft.steps) and draft.numbers == tuple(range(1, len(draft.numbers) + 1))


@rule
def several_steps(draft: Draft) -> bool:
    return len({step.words for step in draft.actions}) > 1


@rule
def one_action_each(draft: Draft) -> bool:
    divided = [
        step.clauses for step in draft.steps if len(PHRASES["clause_end"].findall(step.text)) >= MOST_ACTIONS
    ]
    return bool(draft.steps) and all(
        sum(one.has("action") for one in step) <= MOST_ACTIONS for step in divided
    )


@rule
def names_system(draft: Draft) -> bool:
    return draft.environment.has("system")


@rule
def names_device(draft: Draft) -> bool:
    return draft.environment.has("device")


@rule
def exact_environment(draft: Draft) -> bool:
    environment = draft.environment
    versioned = environment.given and environment.figures and len(environment.words) > 1
    return versioned and not PHRASES["minimum"].search(environment.text.lower())


@rule
def precondition_given(draft: Draft) -> bool:
    return draft.precondition.given


@rule
def starting_state(draft: Draft) -> bool:
    text = draft.precondition
    # Opening the app is no state, however long the app's name.
    described = not (text.has("gesture") or text.has("launch")) and len(text.own) > 1
    return text.given and (text.has("screen") or text.has("state") or described)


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
    return not expected.has("approval") and bool(expected.beyond(f"{item.title}\n{item.steps}"))


@rule
def filed(draft: Draft) -> bool:
    item = draft.item
    return bool(item.id and (item.priority or item.severity))


@rule
def outcome_recorded(draft: Draft) -> bool:
    item = draft.item
    records = (item.actual,) if item.kind == "case" else (item.type, item.case, item.date)
    return any(read(text).given for text in (item.outcome, *records))


@rule
def attached(draft: Draft) -> bool:
    return bool(draft.item.attachments)


@rule
def attachment_viewable(draft: Draft) -> bool:
    return any(one.image or _EVIDENCE.search(one.name) for one in draft.item.attachments)


@rule
def attachment_portable(draft: Draft) -> bool:
    return any(one.image or not _OWN_DISK.match(one.name) for one in draft.item.attachments)
