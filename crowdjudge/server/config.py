"""`langgraph.json` for an installed package, which has no checkout to read it from."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

INSTALLED = Path(__file__).parent.as_posix()
ENV = {"LANGGRAPH_NO_VERSION_CHECK": "true", "LANGGRAPH_STRICT_MSGPACK": "true", "LANGSMITH_TRACING": "false"}


def config(folder: str = INSTALLED, keep_minutes: int = 30 * 24 * 60) -> dict[str, Any]:
    return {
        "dependencies": ["."],
        "graphs": {name: f"{folder}/graphs.py:{name}" for name in ("assess", "label")},
        "auth": {"path": f"{folder}/auth.py:auth", "disable_studio_auth": True},
        "http": {
            "app": f"{folder}/app.py:app",
            **{f"disable_{what}": True for what in ("a2a", "mcp", "ui", "webhooks")},
        },
        "checkpointer": {"ttl": {"strategy": "delete", "default_ttl": keep_minutes}},
        "store": {"ttl": {"sweep_interval_minutes": 60}},
        "env": ENV,
    }


@contextmanager
def written(content: dict[str, Any]) -> Iterator[Path]:
    with TemporaryDirectory(prefix="crowdjudge-") as scratch:
        (path := Path(scratch, "langgraph.json")).write_text(json.dumps(content), encoding="utf-8")
        yield path
