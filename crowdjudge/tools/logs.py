"""The log, for code that may run inside someone else's program."""

import logging
from typing import Any

import structlog

# The richer formatter prints local variables, and so might print a key.
_PLAIN = structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback)


def log() -> Any:
    """Unconfigured, structlog prints every level to stdout, so `logging` then decides what is shown."""
    if structlog.is_configured():
        return structlog.get_logger()
    return structlog.wrap_logger(logging.getLogger("crowdjudge"), processors=[_PLAIN])
