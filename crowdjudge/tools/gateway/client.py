"""One request to one model: within the provider's limits and the budget, with retries."""

import random
import re
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from crowdjudge.domain.errors import ProviderError
from crowdjudge.domain.usage import Usage
from crowdjudge.tools.gateway.endpoint import lane
from crowdjudge.tools.gateway.faults import Fault, classify
from crowdjudge.tools.gateway.meter import GiveUp, Meter
from crowdjudge.tools.gateway.prompt import Prompt, size, tokens
from crowdjudge.tools.gateway.reply import BadReply
from crowdjudge.tools.gateway.seats import Seat
from crowdjudge.tools.logs import log

if TYPE_CHECKING:
    from langchain_core.messages import AIMessage

FORMATS = ("json_schema", "json_object", None)
PLAIN = len(FORMATS) - 1
LONGEST_WAIT = 600
CUT_OFF = ("length", "max_tokens", "content_filter")


class NoReply(Exception):
    """The provider gave nothing, even after retries."""

    def __init__(self, cause: str, attempts: int) -> None:
        super().__init__(cause)
        self.attempts = attempts


class Client:
    def __init__(self, seat: Seat, meter: Meter) -> None:
        self.seat, self._meter = seat, meter
        self.failures: Counter[str] = Counter()
        """By question: how many requests in a row have failed."""
        self.given_up: dict[str, str] = {}
        """By question: why it is asked no more."""
        self._lane = lane(seat.endpoint, seat.provider)
        # What the provider has been found to accept. A chat model from Python is called as it was set up.
        self._format = 0 if seat.endpoint else PLAIN
        self._sampling = bool(seat.sampling)

    def likely(self, prompt: Prompt, reply_tokens: int) -> Usage:
        return self._usage(size(*prompt.in_format(FORMATS[self._format])), None, reply_tokens)

    def send(self, prompt: Prompt, reply_tokens: int, keep: Callable[[str], None]) -> None:
        """`keep` gets the reply before the slot is freed, so a crash loses no more than was in flight."""
        provider, failures, stripped = self.seat.provider, 0, 0
        while True:
            with self._lane.slot(self._meter.wait), self._meter.reserve(self.likely(prompt, reply_tokens)):
                form, sampling = PLAIN if stripped else self._format, self._sampling and stripped < 2
                outcome = self._post(prompt, form, sampling)
                if not isinstance(outcome, Fault):
                    if stripped:
                        self._format, self._sampling = form, sampling
                    return keep(_text(outcome))
                self._heed(outcome)
                if self._adapt(outcome, form, sampling):
                    continue
            if outcome.kind == "refused" and (form < PLAIN or sampling):
                # It did not say what it dislikes. The sampling goes last, since it steadies the verdicts.
                stripped = 1 if form < PLAIN else 2
            elif outcome.kind != "passing" or failures == provider.retries:
                raise NoReply(outcome.summary, failures + 1)
            else:
                if outcome.retry_after is None:
                    self._meter.wait(min(30, provider.backoff * 2**failures) * random.uniform(0.75, 1.25))
                failures += 1

    def _adapt(self, fault: Fault, form: int, sampling: bool) -> bool:
        """Whether the provider named something that requests can do without from now on."""
        if fault.dislikes == "format" and form < PLAIN:
            self._format = max(self._format, form + 1)
        elif fault.dislikes == "sampling" and sampling:
            self._sampling = False
        else:
            return False
        return True

    def _post(self, prompt: Prompt, form: int, sampling: bool) -> "AIMessage | Fault":
        """The client's error may quote the key, so it ends here: no other exception may chain to it."""
        try:
            chat = self.seat.connect()
        except ProviderError as error:
            raise self._meter.stop(str(error)) from None
        messages, response_format = prompt.in_format(FORMATS[form])
        # In the body itself, since ChatOpenAI would rename or drop some of these and parse the reply its way.
        body = (self.seat.sampling if sampling else {}) | self.seat.options
        body |= {"response_format": response_format} if response_format else {}
        extra: dict[str, Any] = {"extra_body": body} if self.seat.endpoint else {}
        sent = size(messages, response_format)
        self._meter.wait(0)
        try:
            reply = chat.invoke(messages, **extra)
        except Exception as error:
            self._meter.add(Usage(requests=1, prompt_bytes=sent, unpriced=not self.seat.price))
            return classify(error)
        metered = reply.usage_metadata
        if metered and metered["input_tokens"]:
            self._meter.add(self._usage(sent, metered["input_tokens"], metered["output_tokens"]))
        else:
            self._meter.add(self._usage(sent, None, tokens(size(reply.text))))
        return reply

    def _heed(self, fault: Fault) -> None:
        """While the slot is still held, so that no other request slips out first."""
        endpoint = self.seat.endpoint
        who = f"{self.seat.name} at {endpoint.url}" if endpoint else self.seat.name
        if fault.kind == "key" and endpoint:
            source = endpoint.key_env or "key_env for this provider"
            raise self._meter.stop(f"{who}: {fault.summary}; {'check' if endpoint.key else 'set'} {source}")
        if fault.kind in ("key", "quota", "address"):
            raise self._meter.stop(f"{who}: {fault.summary}")
        said = fault.said.replace(endpoint.key, "[key]") if endpoint and endpoint.key else fault.said
        said = re.sub(r"sk-\S+", "[key]", said)[:300]
        log().info("request failed", model=who, cause=fault.summary, said=said)
        if fault.retry_after is not None:
            if fault.retry_after > LONGEST_WAIT:
                raise GiveUp(f"{fault.summary}, and asks for a wait of {fault.retry_after:,.0f} s")
            self._lane.pause(fault.retry_after)

    def _usage(self, sent: int, input_tokens: int | None, output_tokens: int) -> Usage:
        price, read = self.seat.price, input_tokens or tokens(sent)
        return Usage(
            requests=1,
            prompt_bytes=sent,
            input_tokens=read,
            output_tokens=output_tokens,
            money=(read * price.input + output_tokens * price.output) / 1e6 if price else 0,
            unmetered=input_tokens is None,
            unpriced=not price,
        )


def _text(reply: "AIMessage") -> str:
    metadata = reply.response_metadata
    if (metadata.get("finish_reason") or metadata.get("stop_reason")) in CUT_OFF:
        raise BadReply("the reply was cut off")
    return str(reply.text)
