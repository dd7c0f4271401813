"""Rules on length, readability and punctuation."""

import re

from crowdjudge.agents.textuality.embedded.draft import Draft, rule, sentences
from crowdjudge.agents.textuality.embedded.passage import read

LONGEST_SENTENCE = 30

# "1)" numbers a step, and 5" is inches.
_LIST_MARK = re.compile(r"(?<![^\s。；;])\w{1,2}[)）]")
_STRAY = re.compile(r"[,，、;；。!！?？]{2}|[,，、] *(?:\n\n|\Z)")
_GAP = re.compile(r"[^\s.,;:!?。，；：！？、)][ \u3000]{4,}\S")


@rule
def title_length(draft: Draft) -> bool:
    return len(draft.title.words) >= 2 and draft.title.size <= 30


@rule
def steps_length(draft: Draft) -> bool:
    return 4 <= sum(len(step.words) for step in draft.actions) <= 200


@rule
def result_length(draft: Draft) -> bool:
    return len(draft.result.words) >= 3 and draft.result.size <= 100


@rule
def plain_sentences(draft: Draft) -> bool:
    long = (line for line in draft.prose.splitlines() if len(line) > LONGEST_SENTENCE)
    return all(read(sentence).size <= LONGEST_SENTENCE for line in long for sentence in sentences(line))


@rule
def no_padding(draft: Draft) -> bool:
    item = draft.item
    description = read(item.description)
    echoes = item.title and description.given and not description.beyond(f"{item.title}\n{item.steps}")
    parts = draft.title, description, draft.precondition, draft.result, *draft.steps
    return not echoes and all(part.size <= 3 * len(part.words) for part in parts)


@rule
def paired_marks(draft: Draft) -> bool:
    text = draft.prose
    count = text.count
    unopened = count(")") + count("）") - count("(") - count("（")
    return (
        (unopened == 0 or 0 < unopened <= len(_LIST_MARK.findall(text)))
        and count("[") + count("【") == count("]") + count("】")
        and (count('"') + count("“") + count("”")) % 2 == 0
    )


@rule
def no_stray_marks(draft: Draft) -> bool:
    return not _STRAY.search(draft.prose)


@rule
def separated(draft: Draft) -> bool:
    return not _GAP.search(draft.prose)
