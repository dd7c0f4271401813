"""What goes back for a request, with or without a fault."""

import json
import re
from typing import NamedTuple

from benchmarks.provider.answerers import answer
from benchmarks.provider.behaviour import Behaviour
from benchmarks.provider.request import Json, Request

WRAPS = {
    "": "{}",
    "fence": "Here you are:\n```json\n{}\n```",
    "think": '<think>Say {{"1": 0}}? No.</think>\n{}',
}


class Reply(NamedTuple):
    status: int
    body: Json
    tokens: int = 0


def error(status: int, message: str, code: str | None = None) -> Reply:
    return Reply(status, {"error": {"message": message, "code": code}})


def reply(request: Request, behaviour: Behaviour, fault: str) -> Reply:
    used = {*request.body, request.body.get("response_format", {}).get("type")}
    read = tokens(json.dumps(request.body["messages"], ensure_ascii=False))
    if refused := used & set(behaviour.refuse.split(",")):
        return error(400, f"This model does not support {min(refused)}.")
    if behaviour.context and read > behaviour.context:
        return error(400, "The maximum context length is exceeded.", "context_length_exceeded")
    if fault == "quota":
        return error(429, "You exceeded your current quota.", "insufficient_quota")
    if fault in ("429", "500"):
        return error(int(fault), "Simulated fault.")
    text = WRAPS[behaviour.wrap].format(_spoil(list(answer(request).items()), fault))
    written = tokens(text)
    choice = {
        "index": 0,
        "message": {"role": "assistant", "content": text},
        "finish_reason": "length" if fault == "cut-off" else "stop",
    }
    usage = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
    head = {"id": "simulated", "object": "chat.completion", "created": 0, "model": request.model}
    return Reply(200, head | {"choices": [choice], "usage": usage}, written)


def tokens(text: str) -> int:
    """A token is four characters, or one and a half of Chinese."""
    han = len(re.findall(r"[\u3000-\u9fff]", text))
    return round(han / 1.5 + (len(text) - han) / 4)


def _spoil(answers: list[tuple[str, Json]], fault: str) -> str:
    answers = {
        "missing-id": answers[:-1],
        "repeated-id": [*answers, answers[0]],
        "invented-id": [*answers, ("999", answers[0][1])],
    }.get(fault, answers)
    pairs = (f'"{name}": {json.dumps(one, ensure_ascii=False)}' for name, one in answers)
    text = f"{{{', '.join(pairs)}}}"
    return {"cut-off": text[: len(text) * 2 // 3], "empty": ""}.get(fault, text)
