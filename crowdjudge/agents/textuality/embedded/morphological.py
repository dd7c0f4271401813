"""Rules on length, readability and punctuation."""

import re

from crowdjudge.agents.textuality.embedded.draft import SENTENCE_END, Draft, rule
from crowdjudge.agents.textuality.embedded.passage import read

LONGEST_SENTENCE = 30

# "1)" numbers a step, and closes nothing.
_LIST_MARK = re.compile(r"(?<![^\s。；;])\w{1,2}[)）]")
_STRAY = re.compile(r"[,，、;；。!！?？](?:[,，、;；。!！?？]|(?<=[,，、]) *(?:\n\n|\Z))")
_GAP = re.compile(r"[ \u3000](?<=[^\s.,;:!?。，；：！？、)].)[ \u3000]{3,}\S")


@rule
def title_length(draft: Draft) -> bool:
    return len(draft.title.words) >= 2 and draft.title.size <= 30


@rule
def steps_length(draft: Draft) -> bool:
    return 4 <= sum(map(len, {step.words for step in draft.actions})) <= 200


@rule
def result_length(draft: Draft) -> bool:
    return len(draft.result.words) >= 3 and draft.result.size <= 100


@rule
def plain_sentences(draft: Draft) -> bool:
    long = [part.text for part in draft.parts if part.size > LONGEST_SENTENCE]
    return all(read(one).size <= LONGEST_SENTENCE for text in long for one in SENTENCE_END.split(text))


@rule
def no_padding(draft: Draft) -> bool:
    item, description = draft.item, draft.description
    if (
        item.title
        and description.given
        and not description.has("claim")
        and not description.beyond(item.title + item.steps)
    ):
        return False
    looped = len(draft.steps) > 2 * len({step.words for step in draft.steps})
    return not looped and not [part for part in draft.parts if part.size > 3 * len(part.words)]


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
