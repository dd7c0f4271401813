"""What a failed request means. Clients differ in their exceptions, but share the status and the message."""

import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Literal, NamedTuple

_QUOTA = re.compile(
    r"insufficient[ _](quota|balance|credit)|exceeded_current_quota|billing_hard_limit|credit balance"
)
_TOO_LONG = re.compile(r"context[ _](length|size|window)|too (long|large)|token limit")
_MODERATED = re.compile(r"moderation|content[ _](filter|policy|management)")
_FORMAT = re.compile(r"response[ _.]format|schema|json_object|json mode|grammar")
_SAMPLING = re.compile(r"temperature|top_p")

Kind = Literal["key", "quota", "address", "format", "sampling", "too long", "moderated", "refused", "passing"]


class Fault(NamedTuple):
    kind: Kind
    summary: str
    """Free of anything that the provider or a tester wrote, so it may go into results."""
    retry_after: float | None = None


def classify(error: Exception) -> Fault:
    response = getattr(error, "response", None)
    status = getattr(error, "status_code", None) or getattr(response, "status_code", None)
    if not isinstance(status, int):
        names = " ".join(kind.__name__ for kind in type(error).__mro__)
        if "Timeout" in names:
            return Fault("passing", "no reply came within the timeout")
        return Fault(
            "passing",
            "the connection failed" if "Connect" in names else f"{type(error).__name__} from the client",
        )
    said, http = f"{error} {getattr(error, 'body', '')}".casefold(), f"HTTP {status}"
    wait = _retry_after((getattr(response, "headers", None) or {}).get("retry-after"))
    if status == 402 or _QUOTA.search(said) or (status == 429 and wait is None and "current quota" in said):
        return Fault("quota", f"the quota is exhausted ({http})")
    if status < 500 and _MODERATED.search(said):  # About one text, so no reason to stop the run.
        return Fault("moderated", f"the provider's content filter refused it ({http})")
    if status in (401, 403) or (status == 400 and re.search("api[ _]key", said)):
        return Fault("key", f"the key was refused ({http})")
    if status in (404, 405) or "model_not_found" in said or "model not exist" in said:
        return Fault("address", f"there is no such model or address ({http})")
    if status in (408, 409, 429):
        return Fault("passing", f"the provider is busy ({http})", wait)
    if _SAMPLING.search(said):
        return Fault("sampling", f"the sampling settings were refused ({http})")
    if _FORMAT.search(said):
        return Fault("format", f"the response format was refused ({http})")
    if status == 413 or _TOO_LONG.search(said):
        return Fault("too long", f"the request is too long for the model ({http})")
    if status >= 500:
        return Fault("passing", f"the provider failed ({http})", wait)
    return Fault("refused", f"the request was refused ({http})")


def _retry_after(header: str | None) -> float | None:
    """Seconds, or a date."""
    with suppress(TypeError, ValueError):
        return max(0.0, float(header or ""))
    with suppress(TypeError, ValueError):
        return max(0.0, parsedate_to_datetime(header or "").timestamp() - time.time())
    return None
