"""The rules, by the name that a rubric gives them."""

import re
from collections.abc import Callable

from crowdjudge.agents.textuality.embedded.draft import Draft, given, has, size

RULES: dict[str, Callable[[Draft], object]] = {
    "title_length": lambda d: 2 <= size(d.item.headline) <= 40,
    "steps_length": lambda d: 4 <= size(d.item.steps) <= 300,
    "result_length": lambda d: 3 <= size(d.result) <= 150,
    "plain_sentences": lambda d: all(size(part) <= 40 for part in re.split(r"[.。;；\n]", d.text)),
    "no_padding": lambda d: d.item.steps not in (d.item.data, d.item.description, d.item.expected),
    "paired_marks": lambda d: all(d.text.count(a) == d.text.count(b) for a, b in ("()", "（）", "【】")),
    "no_stray_marks": lambda d: not re.search(r"[,，。!！]{2}", d.text),
    "separated": lambda d: "    " not in d.text,
    "steps_given": lambda d: given(d.item.steps),
    "numbered": lambda d: d.numbers,
    "in_order": lambda d: d.numbers and d.numbers == list(range(1, len(d.numbers) + 1)),
    "several_steps": lambda d: len(d.steps) > 1 or len(d.numbers) > 1,
    "one_action_each": lambda d: d.steps and max(map(size, d.steps)) <= 25,
    "names_system": lambda d: has(d.item.environment, "system"),
    "names_device": lambda d: has(d.item.environment, "device"),
    "exact_environment": lambda d: re.search(r"\d", d.item.environment) and "≥" not in d.item.environment,
    "precondition_given": lambda d: given(d.item.precondition),
    "starting_state": lambda d: size(d.item.precondition) >= 4,
    "expected_given": lambda d: given(d.item.expected),
    "expected_checkable": lambda d: size(d.item.expected) >= 5,
    "filed": lambda d: d.item.id and (d.item.priority or d.item.severity),
    "outcome_recorded": lambda d: d.item.actual or d.item.outcome,
    "attached": lambda d: d.item.attachments,
    "attachment_viewable": lambda d: any(one.image or "." in one.name for one in d.item.attachments),
    "attachment_portable": lambda d: any(one.image or ":\\" not in one.name for one in d.item.attachments),
    "names_feature": lambda d: given(d.item.title) or given(d.item.description),
    "names_screen": lambda d: has(d.item.precondition + d.text, "screen"),
    "names_target": lambda d: size(d.item.steps) >= 2,
    "identifies_control": lambda d: re.search(r'[【\["“]', d.item.steps),
    "result_on_screen": lambda d: has(d.result, "shown"),
    "has_action": lambda d: has(d.item.steps, "action"),
    "concrete_actions": lambda d: d.steps and all(has(step, "action") for step in d.steps),
    "input_given": lambda d: given(d.item.data) or not re.search("输入|[Ee]nter", d.item.steps),
    "whole_path": lambda d: size(d.item.steps) >= 8,
    "states_purpose": lambda d: size(d.item.title + " " + d.item.description) >= 6,
    "response_given": lambda d: given(d.response),
    "names_symptom": lambda d: size(d.response) >= 5,
    "response_detail": lambda d: has(d.response, "shown") or has(d.response, "screen"),
}
